package lobby

import (
	"cmp"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/table/roster"
	"github.com/universe/universe/internal/universe/table/summary"

	"golang.org/x/time/rate"

	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

const (
	// updateGap is the least time between two updates of the lobby.
	updateGap = 200 * time.Millisecond
	// listedTables is how many of other people's tables are listed.
	listedTables = 100
	// ListedBytes is how much their lines may take together.
	ListedBytes = 32 << 10
	// UpdateBytesPerSecond is how fast a world is sent updates of those lines and the high scores,
	// after a burst. A long list is updated less often.
	UpdateBytesPerSecond = 8 << 10
	updateBurst          = 128 << 10
	// fairShare is how many of one player's empty tables are listed before other people's.
	fairShare = 10
	// listedIdle is how many of other people's idle tables are listed.
	listedIdle = 5
	// listedRounds is how many of a player's own finished games in tournaments are listed.
	listedRounds = 5
	// bestFew is how many players are listed for each game, by wins and again by score.
	bestFew = 10
)

// listing keeps the list of tables, and sends it to the worlds that asked for it. It shows
// only what is committed.
type listing struct {
	store   *store.Store
	log     *slog.Logger
	pause   *classPause
	packed  func() []protocol.Packed
	renames func() *renames.List
	changed chan struct{}

	mu sync.Mutex
	// lines has the tables where somebody is, and the most recent others, by id.
	lines map[int64]*line
	// sorted is made from lines when it is needed, and best from the store.
	sorted         []*line
	best, bestBots []protocol.HighScore
	bestSize       int
	bestIsFresh    bool
	// updated is when the subscribers were last sent an update.
	updated     time.Time
	subscribers map[*session.Session]*subscriber
}

// subscriber is what the listing adds for one player.
type subscriber struct {
	player *store.Player
	tables []*line
	scores []protocol.HighScore
	// arrivals is how many tables the world had joined when these were read.
	arrivals int
}

func newListing(s *store.Store, log *slog.Logger, pause *classPause, recent []store.Table) *listing {
	l := &listing{
		store: s, log: log, pause: pause, changed: make(chan struct{}, 1),
		lines: map[int64]*line{}, subscribers: map[*session.Session]*subscriber{},
	}
	for _, saved := range recent {
		l.lines[saved.ID] = &line{Table: saved}
	}
	return l
}

// update takes a table's new line.
func (l *listing) update(saved store.Table) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines[saved.ID], l.sorted = &line{Table: saved}, nil
	if saved.IsPastRound() && saved.Present+saved.Watching == 0 {
		delete(l.lines, saved.ID)
	}
	l.bestIsFresh = l.bestIsFresh && saved.Status != protocol.Over
	l.wakeUp()
}

// refresh has the list sent again, as something that it shows has changed elsewhere.
func (l *listing) refresh() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bestIsFresh = false
	l.wakeUp()
}

func (l *listing) wakeUp() {
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

// subscribe sends a world the list now, and whenever it changes while the world is in the lobby.
func (l *listing) subscribe(s *session.Session) error {
	own, err := l.readSubscriber(s)
	if err != nil {
		return refusal.From(err, protocol.NotSaved)
	}
	l.mu.Lock()
	l.subscribers[s] = own
	l.mu.Unlock()
	l.send(s)
	return nil
}

func (l *listing) readSubscriber(s *session.Session) (*subscriber, error) {
	arrivals := s.Arrivals()
	unfinished, errOwn := ownTables(l.store, s)
	scores, errScores := l.store.ScoresOf(s.Player().ID)
	recent, errRecent := l.store.Tables(store.Filter{Player: s.Player().ID, NoPastRounds: true, Limit: listedTables})
	latest, errLatest := l.store.Tables(store.Filter{Player: s.Player().ID, Limit: listedRounds})
	recent = append(slices.DeleteFunc(latest, func(t store.Table) bool { return !t.IsPastRound() }), recent...)
	s.Allowance.ChargeReading(len(recent))
	finished := slices.DeleteFunc(recent, func(t store.Table) bool { return !t.IsFinished() })
	own := &subscriber{player: s.Player(), scores: scores, arrivals: arrivals}
	for _, saved := range append(unfinished, finished...) {
		own.tables = append(own.tables, &line{Table: saved})
	}
	return own, cmp.Or(errOwn, errScores, errRecent, errLatest)
}

func (l *listing) unsubscribe(s *session.Session) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.subscribers, s)
}

// run is the goroutine that sends updates.
func (l *listing) run(closing <-chan struct{}) {
	bandwidth := rate.NewLimiter(UpdateBytesPerSecond, updateBurst)
	for {
		select {
		case <-closing:
			return
		case <-l.changed:
		case <-l.nextRoom():
		}
		started := time.Now()
		l.mu.Lock()
		l.updated = started
		l.sortLocked()
		sessions := slices.Collect(maps.Keys(l.subscribers))
		l.mu.Unlock()
		sessions = slices.DeleteFunc(sessions, func(s *session.Session) bool { return s.Place() != nil })
		size := 0
		for _, s := range sessions {
			size = max(size, l.send(s))
		}
		rest := bandwidth.ReserveN(time.Now(), min(size, updateBurst)).Delay()
		// However many look on, the list gets only a small share of the time.
		select {
		case <-closing:
		case <-time.After(max(updateGap, rest, 20*time.Since(started), time.Duration(len(sessions))*time.Millisecond)):
		}
	}
}

// nextRoom fires when somebody will have been away so long that a full table has room.
func (l *listing) nextRoom() <-chan time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	var first int64
	for _, line := range l.lines {
		if line.RoomAt > l.updated.Unix() && (first == 0 || line.RoomAt < first) {
			first = line.RoomAt
		}
	}
	if first == 0 {
		return nil
	}
	return time.After(time.Until(time.Unix(first, 0)))
}

// readBest reads the high scores again if a game has ended since.
func (l *listing) readBest() {
	l.mu.Lock()
	wasFresh := l.bestIsFresh
	l.bestIsFresh = true
	l.mu.Unlock()
	if wasFresh {
		return
	}
	best, bots := l.bestScores(false), l.bestScores(true)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.best, l.bestBots, l.bestSize = best, bots, jsonSize(best)+jsonSize(bots)
}

func (l *listing) bestScores(bots bool) []protocol.HighScore {
	best, err := l.store.BestScores(bestFew, bots)
	if err != nil {
		l.log.Error("cannot read the high scores", "error", err)
	}
	for i := range best {
		best[i].Name = shorten(best[i].Name, longestListedName)
	}
	return best
}

// sortLocked puts the tables where somebody is first, oldest first so that they keep
// their places, then the most recent others. It forgets those that nobody would see.
func (l *listing) sortLocked() {
	if l.sorted != nil {
		return
	}
	l.sorted = slices.SortedFunc(maps.Values(l.lines), func(a, b *line) int {
		switch {
		case a.isOccupied() && b.isOccupied():
			return cmp.Compare(a.ID, b.ID)
		case a.isOccupied():
			return -1
		case b.isOccupied():
			return 1
		}
		return cmp.Or(cmp.Compare(b.Updated, a.Updated), cmp.Compare(b.ID, a.ID))
	})
	// One player's many empty tables must not push everybody else's off the list.
	var fair, surplus []*line
	opened := map[int64]int{}
	for _, line := range l.sorted {
		if opened[line.Opener]++; line.Opener != 0 && opened[line.Opener] > fairShare && !line.isOccupied() {
			surplus = append(surplus, line)
		} else {
			fair = append(fair, line)
		}
	}
	l.sorted = slices.Concat(fair, surplus)
	for last := len(l.sorted) - 1; last >= listedTables && !l.sorted[last].isOccupied(); last-- {
		delete(l.lines, l.sorted[last].ID)
		l.sorted = l.sorted[:last]
	}
}

// send sends a world the list as its player sees it, if it has asked for that. It returns
// the size of the part that is not the player's own.
func (l *listing) send(s *session.Session) int {
	l.mu.Lock()
	r := l.subscribers[s]
	l.mu.Unlock()
	if r == nil {
		return 0
	}
	if r.arrivals != s.Arrivals() || r.player != s.Player() { // the player's own tables or name may have changed
		if fresh, err := l.readSubscriber(s); err == nil {
			r = fresh
		}
	}
	l.readBest()
	// Sending under the lock keeps an older list from overtaking a newer one.
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.subscribers[s] == nil {
		return 0
	}
	l.subscribers[s] = r
	message, size := l.messageLocked(r)
	s.Send(message)
	return size
}

func (l *listing) messageLocked(r *subscriber) (message protocol.Tables, size int) {
	l.sortLocked()
	message = protocol.Tables{Tables: []protocol.Table{}, Scores: slices.Clip(l.best), BotScores: slices.Clip(l.bestBots)}
	message.Packed = l.packed()
	own := make(map[int64]bool, len(r.tables))
	for _, mine := range r.tables {
		line := cmp.Or(l.lines[mine.ID], mine)
		brief, _ := line.abridged(l.renames())
		brief.Seat, own[mine.ID] = mine.Seat, true
		message.Tables = l.appendLine(message.Tables, line, brief)
	}
	listed, idle := 0, 0
	for _, line := range l.sorted {
		invited := line.Status == protocol.Waiting && line.Invites(r.player.ID)
		if own[line.ID] || line.Closed || line.Private && !invited {
			continue
		}
		if line.isIdle() {
			if idle++; idle > listedIdle {
				continue
			}
		}
		if listed++; listed > listedTables {
			message.More++
		} else if brief, length := line.abridged(l.renames()); size+length > ListedBytes {
			message.More++
		} else {
			brief.Room = brief.Room || invited
			message.Tables, size = l.appendLine(message.Tables, line, brief), size+length
		}
	}
	scores := &message.Scores
	if r.player.Bot {
		scores = &message.BotScores
	}
	for _, mine := range r.scores {
		mine.Name = shorten(mine.Name, longestListedName)
		if !slices.ContainsFunc(*scores, func(s protocol.HighScore) bool { return s.Game == mine.Game && s.Name == mine.Name }) {
			*scores = append(*scores, mine)
		}
	}
	return message, size + l.bestSize
}

// appendLine adds a line as it is to be shown, with what has changed since it was stored.
func (l *listing) appendLine(tables []protocol.Table, line *line, shown protocol.Table) []protocol.Table {
	if line.Closed {
		return tables
	}
	shown.Status = summary.WithPause(line.Status, line.Paused || l.pause.get().Holds(&line.Table))
	if shown.Status != protocol.Paused && line.isIdle() {
		shown.Status = protocol.Idle
	}
	shown.Room = shown.Room || roster.IsDue(line.RoomAt) && !line.IsFinished()
	return append(tables, shown)
}

// all returns every table that the lobby knows of, with nothing cut short.
func (l *listing) all() []protocol.Table {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sortLocked()
	var tables []protocol.Table
	for _, line := range l.sorted {
		tables = l.appendLine(tables, line, l.renames().Line(line.Table.Table))
	}
	return tables
}
