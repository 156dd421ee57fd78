package universe

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

const (
	// lobbyGap is the least time between two updates of the lobby.
	lobbyGap = 200 * time.Millisecond
	// bestFew is how many players are listed for each game, by wins and again by score.
	bestFew = 10
)

// lobby keeps the worlds that asked for it up to date. It shows only what is committed.
type lobby struct {
	u       *Universe
	changed chan struct{}

	mu sync.Mutex
	// lines has the tables where somebody is, and the most recent others, by id.
	lines map[int64]store.Table
	// sorted is made from lines when it is needed, and best from the store.
	sorted      []store.Table
	best        []protocol.HighScore
	bestIsFresh bool
	readers     map[*world]*reader
}

// reader is what the lobby adds for one player.
type reader struct {
	tables []store.Table
	scores []protocol.HighScore
}

func newLobby(u *Universe, recent []store.Table) *lobby {
	l := &lobby{u: u, changed: make(chan struct{}, 1), lines: map[int64]store.Table{}, readers: map[*world]*reader{}}
	for _, line := range recent {
		l.lines[line.ID] = line
	}
	return l
}

// list takes a table's new line.
func (l *lobby) list(line store.Table) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines[line.ID], l.sorted = line, nil
	l.bestIsFresh = l.bestIsFresh && line.Status != protocol.Over
	nudge(l.changed)
}

// refresh has the lobby sent again, as something that it shows has changed elsewhere.
func (l *lobby) refresh() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bestIsFresh = false
	nudge(l.changed)
}

// subscribe sends a world the lobby now, and whenever it changes while the world is there.
func (l *lobby) subscribe(w *world) error {
	scores, err := l.u.store.ScoresOf(w.player.Load().ID)
	if err != nil {
		return refusal(err, protocol.NotSaved)
	}
	recent, err := l.u.store.Tables(store.Filter{Player: w.player.Load().ID, Limit: listedTables})
	if err != nil {
		return refusal(err, protocol.NotSaved)
	}
	finished := slices.DeleteFunc(recent, func(t store.Table) bool { return !isFinished(t) })
	r := &reader{tables: append(w.ownTables(), finished...), scores: scores}
	l.mu.Lock()
	l.readers[w] = r
	l.mu.Unlock()
	l.readBest()
	l.send(w)
	return nil
}

// welcomeBack brings a world that returns from a table up to date, if it had asked.
func (l *lobby) welcomeBack(w *world) {
	l.mu.Lock()
	_, asked := l.readers[w]
	l.mu.Unlock()
	if asked {
		_ = l.subscribe(w) // it keeps the lobby that it had
	}
}

func (l *lobby) unsubscribe(w *world) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.readers, w)
}

func (l *lobby) run() {
	for {
		select {
		case <-l.u.closing:
			return
		case <-l.changed:
		}
		started := time.Now()
		l.mu.Lock()
		l.sortLocked()
		readers := slices.Collect(maps.Keys(l.readers))
		l.mu.Unlock()
		readers = slices.DeleteFunc(readers, func(w *world) bool { return w.out.place() != nil })
		if len(readers) > 0 {
			l.readBest()
		}
		for _, w := range readers {
			l.send(w)
		}
		// However many look on, the lobby gets only a small share of the time.
		l.u.pause(max(lobbyGap, 20*time.Since(started), time.Duration(len(readers))*time.Millisecond))
	}
}

// readBest reads the high scores again if a game has ended since.
func (l *lobby) readBest() {
	l.mu.Lock()
	wasFresh := l.bestIsFresh
	l.bestIsFresh = true
	l.mu.Unlock()
	if wasFresh {
		return
	}
	best, err := l.u.store.BestScores(bestFew)
	if err != nil {
		l.u.log.Error("cannot read the high scores", "error", err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.best = best
}

// sortLocked puts the tables where somebody is first, oldest first so that they keep
// their places, then the most recent others. It forgets those that nobody would see.
func (l *lobby) sortLocked() {
	if l.sorted != nil {
		return
	}
	l.sorted = slices.SortedFunc(maps.Values(l.lines), func(a, b store.Table) int {
		switch {
		case isLively(a) && isLively(b):
			return cmp.Compare(a.ID, b.ID)
		case isLively(a):
			return -1
		case isLively(b):
			return 1
		}
		return cmp.Or(cmp.Compare(b.Updated, a.Updated), cmp.Compare(b.ID, a.ID))
	})
	for last := len(l.sorted) - 1; last >= listedTables && !isLively(l.sorted[last]); last-- {
		delete(l.lines, l.sorted[last].ID)
		l.sorted = l.sorted[:last]
	}
}

func isLively(line store.Table) bool { return line.Present+line.Watching > 0 }

// send posts a world the lobby as its player sees it. Posting under the lock keeps an
// older lobby from overtaking a newer one.
func (l *lobby) send(w *world) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r, ok := l.readers[w]
	if !ok {
		return
	}
	l.sortLocked()
	message := protocol.Tables{Tables: []protocol.Table{}, More: max(len(l.sorted)-listedTables, 0), Scores: slices.Clip(l.best)}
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
	w.send(message)
}

func (l *lobby) appendLine(tables []protocol.Table, line store.Table) []protocol.Table {
	if line.Closed {
		return tables
	}
	line.Status = l.u.withPause(line.Status, line.Paused)
	return append(tables, line.Table)
}

// all returns every table that the lobby knows of.
func (l *lobby) all() []protocol.Table {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sortLocked()
	var tables []protocol.Table
	for _, line := range l.sorted {
		tables = l.appendLine(tables, line)
	}
	return tables
}
