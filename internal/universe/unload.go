package universe

import (
	"time"

	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// unloadIfIdle frees a table that nobody has wanted for a while.
func (t *table) unloadIfIdle() bool {
	if len(t.visits) > 0 || time.Since(t.lastActive) < unloadAfter || len(t.lane.ahead) > 0 {
		return false
	}
	t.u.mu.Lock()
	defer t.u.mu.Unlock()
	if t.callers > 0 {
		return false
	}
	t.removeLocked()
	return true
}

// retire takes the table out of memory once its parcels are delivered. Anybody still
// there is sent to the lobby with the reason, if there is one.
func (t *table) retire(reason string) {
	t.lane.drain()
	if reason != "" {
		t.u.evict(t, reason)
	}
	t.u.mu.Lock()
	defer t.u.mu.Unlock()
	t.removeLocked()
}

func (t *table) removeLocked() {
	delete(t.u.tables, store.Key(t.name))
	close(t.gone)
}

// evict sends everybody at a table to the lobby. It looks through the worlds, not the
// table's visits, so that it also works when the table's goroutine hangs.
func (u *Universe) evict(t *table, reason string) {
	for _, w := range u.allWorlds() {
		if at := w.out.place(); at != nil && at.table == t {
			w.out.post(letter{message: protocol.Left{Table: t.name, Reason: reason}, from: at})
			u.lobby.welcomeBack(w)
		}
	}
}
