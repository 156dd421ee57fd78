package lobby

import (
	"sync/atomic"

	"github.com/universe/universe/internal/universe/store"
)

// classPause is a [store.ClassPause] that any goroutine may use.
type classPause struct{ value atomic.Int64 }

func (p *classPause) get() store.ClassPause      { return store.ClassPause(p.value.Load()) }
func (p *classPause) set(pause store.ClassPause) { p.value.Store(int64(pause)) }

// ClassEnded reports whether every table is paused by [Orders.EndClass].
func (t *Orders) ClassEnded() bool { return t.pause.get() == store.AllPaused }

// EarlierTablesPaused reports whether the class goes on after [Orders.AllowNewTables].
func (t *Orders) EarlierTablesPaused() bool {
	return !t.ClassEnded() && t.pause.get() != store.NothingPaused
}

// EndClass pauses every table, across restarts, or resumes them.
func (t *Orders) EndClass(ended bool) error {
	if ended {
		return t.setPause(store.AllPaused)
	}
	return t.setPause(store.NothingPaused)
}

// AllowNewTables lets a class that was ended play at new tables. Those that exist stay paused.
func (t *Orders) AllowNewTables() error {
	if !t.ClassEnded() {
		return nil
	}
	t.directory.mu.Lock()
	last := t.directory.lastID
	t.directory.mu.Unlock()
	return t.setPause(store.ClassPause(last))
}

func (t *Orders) setPause(pause store.ClassPause) error {
	if err := t.journal.Save(pause.Change()); err != nil {
		return err
	}
	t.pause.set(pause)
	t.listing.refresh()
	for _, at := range t.directory.tables() {
		// One that is slow must not hold up the rest, and one that has stopped will see the
		// pause when it is loaded.
		go func() { _ = at.Refresh() }()
	}
	return nil
}
