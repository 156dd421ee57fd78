package lobby

import (
	"cmp"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

const (
	// updateGap is the least time between two updates of the lobby.
	updateGap = 200 * time.Millisecond
	// listedTables is how many of other people's tables are listed.
	listedTables = 100
	// bestFew is how many players are listed for each game, by wins and again by score.
	bestFew = 10
)

// listing keeps the list of tables, and sends it to the worlds that asked for it. It shows
// only what is committed.
type listing struct {
	store      *store.Store
	log        *slog.Logger
	classEnded *atomic.Bool
	packed     func() []protocol.Packed
	changed    chan struct{}

	mu sync.Mutex
	// lines has the tables where somebody is, and the most recent others, by id.
	lines map[int64]store.Table
	// sorted is made from lines when it is needed, and best from the store.
	sorted      []store.Table
	best        []protocol.HighScore
	bestIsFresh bool
	subscribers map[*session.Session]*subscriber
}

// subscriber is what the listing adds for one player.
type subscriber struct {
	tables []store.Table
	scores []protocol.HighScore
	// arrivals is how many tables the world had joined when these were read.
	arrivals int
}

func newListing(s *store.Store, log *slog.Logger, classEnded *atomic.Bool, recent []store.Table) *listing {
	l := &listing{
		store: s, log: log, classEnded: classEnded, changed: make(chan struct{}, 1),
		lines: map[int64]store.Table{}, subscribers: map[*session.Session]*subscriber{},
	}
	for _, line := range recent {
		l.lines[line.ID] = line
	}
	return l
}

// update takes a table's new line.
func (l *listing) update(line store.Table) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines[line.ID], l.sorted = line, nil
	l.bestIsFresh = l.bestIsFresh && line.Status != protocol.Over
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
	recent, errRecent := l.store.Tables(store.Filter{Player: s.Player().ID, Limit: listedTables})
	finished := slices.DeleteFunc(recent, func(t store.Table) bool { return !t.IsFinished() })
	return &subscriber{append(unfinished, finished...), scores, arrivals}, cmp.Or(errOwn, errScores, errRecent)
}

func (l *listing) unsubscribe(s *session.Session) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.subscribers, s)
}

// run is the goroutine that sends updates.
func (l *listing) run(closing <-chan struct{}) {
	for {
		select {
		case <-closing:
			return
		case <-l.changed:
		}
		started := time.Now()
		l.mu.Lock()
		l.sortLocked()
		sessions := slices.Collect(maps.Keys(l.subscribers))
		l.mu.Unlock()
		sessions = slices.DeleteFunc(sessions, func(s *session.Session) bool { return s.Place() != nil })
		for _, s := range sessions {
			l.send(s)
		}
		// However many look on, the list gets only a small share of the time.
		select {
		case <-closing:
		case <-time.After(max(updateGap, 20*time.Since(started), time.Duration(len(sessions))*time.Millisecond)):
		}
	}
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
	best, err := l.store.BestScores(bestFew)
	if err != nil {
		l.log.Error("cannot read the high scores", "error", err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.best = best
}

// sortLocked puts the tables where somebody is first, oldest first so that they keep
// their places, then the most recent others. It forgets those that nobody would see.
func (l *listing) sortLocked() {
	if l.sorted != nil {
		return
	}
	l.sorted = slices.SortedFunc(maps.Values(l.lines), func(a, b store.Table) int {
		switch {
		case isOccupied(a) && isOccupied(b):
			return cmp.Compare(a.ID, b.ID)
		case isOccupied(a):
			return -1
		case isOccupied(b):
			return 1
		}
		return cmp.Or(cmp.Compare(b.Updated, a.Updated), cmp.Compare(b.ID, a.ID))
	})
	for last := len(l.sorted) - 1; last >= listedTables && !isOccupied(l.sorted[last]); last-- {
		delete(l.lines, l.sorted[last].ID)
		l.sorted = l.sorted[:last]
	}
}

func isOccupied(line store.Table) bool { return line.Present+line.Watching > 0 }

// send sends a world the list as its player sees it, if it has asked for that.
func (l *listing) send(s *session.Session) {
	l.mu.Lock()
	r := l.subscribers[s]
	l.mu.Unlock()
	if r == nil {
		return
	}
	if r.arrivals != s.Arrivals() { // the player's own tables may have changed
		if fresh, err := l.readSubscriber(s); err == nil {
			r = fresh
		}
	}
	l.readBest()
	// Sending under the lock keeps an older list from overtaking a newer one.
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.subscribers[s] == nil {
		return
	}
	l.subscribers[s] = r
	l.sortLocked()
	message := protocol.Tables{Tables: []protocol.Table{}, More: max(len(l.sorted)-listedTables, 0), Scores: slices.Clip(l.best)}
	message.Packed = l.packed()
	own := make(map[int64]bool, len(r.tables))
	for _, mine := range r.tables {
		line, ok := l.lines[mine.ID]
		if !ok {
			line = mine
		}
		line.Seat, own[mine.ID] = mine.Seat, true
		message.Tables = l.appendLine(message.Tables, line)
	}
	for _, line := range l.sorted[:min(len(l.sorted), listedTables)] {
		if !own[line.ID] {
			message.Tables = l.appendLine(message.Tables, line)
		}
	}
	for _, mine := range r.scores {
		if !slices.ContainsFunc(l.best, func(s protocol.HighScore) bool { return s.Game == mine.Game && s.Name == mine.Name }) {
			message.Scores = append(message.Scores, mine)
		}
	}
	s.Send(message)
}

func (l *listing) appendLine(tables []protocol.Table, line store.Table) []protocol.Table {
	if line.Closed {
		return tables
	}
	line.Status = table.WithPause(line.Status, line.Paused || l.classEnded.Load())
	return append(tables, line.Table)
}

// all returns every table that the lobby knows of.
func (l *listing) all() []protocol.Table {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sortLocked()
	var tables []protocol.Table
	for _, line := range l.sorted {
		tables = l.appendLine(tables, line)
	}
	return tables
}
