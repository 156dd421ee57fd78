package universe

import (
	"errors"
	"fmt"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// plan is a table that could be opened: a game with checked settings.
type plan struct {
	game     *runner.Game
	settings game.Settings
	// changed are the settings that are not defaults. Tables with the same are alike.
	changed map[string]string
	public  bool
	// follows is the key of the finished table that this would succeed, and asked is when.
	follows string
	asked   time.Time
	// allow is asked before the table is really opened. It may be nil.
	allow func() bool
}

func (u *Universe) plan(gameName string, given map[string]string) (*plan, error) {
	g, err := u.config.Games.Find(gameName)
	if err != nil {
		return nil, refusal(err, protocol.NoGame)
	}
	resolved, err := settings.Resolve(g.Settings, given)
	if err != nil {
		return nil, refusal(err, protocol.BadSettings)
	}
	return &plan{game: g, settings: resolved, changed: settings.Changed(g.Settings, resolved)}, nil
}

// find returns the table with a name, loading it, or opening it from a plan if there is
// one. The caller must release it.
func (u *Universe) find(name string, orOpen *plan) (*table, error) {
	// The store is read under the lock, so that a table cannot be opened, used and
	// unloaded in between, and then be opened a second time.
	u.mu.Lock()
	defer u.mu.Unlock()
	if refused, ok := u.broken[store.Key(name)]; ok {
		return nil, refused
	}
	if t, ok := u.tables[store.Key(name)]; ok {
		t.callers++
		return t, nil
	}
	saved, err := u.store.Table(name)
	switch {
	case errors.Is(err, store.ErrNotFound) && orOpen != nil:
		return u.openLocked(name, orOpen)
	case errors.Is(err, store.ErrNotFound):
		return nil, refuse(protocol.NoTable, "there is no table %.50q; choose one from the lobby, or name a game to open it", name)
	case err != nil:
		return nil, refuse(protocol.NotSaved, "the table %s cannot be read just now (%v); try again", name, err)
	case saved.Game == "":
		return nil, brokenTable(name, saved.Problem)
	}
	g, err := u.config.Games.Find(saved.Game)
	if err != nil {
		return nil, refuse(protocol.NoGame, "the table %s is for %s, which this universe does not have", name, saved.Game)
	}
	return u.startLocked(g, saved, nil)
}

// openLocked starts a new table, with a name like ludo-7 if it is given none. Nothing
// is stored until its first request succeeds.
func (u *Universe) openLocked(name string, p *plan) (*table, error) {
	if p.allow != nil && !p.allow() {
		return nil, refuse(protocol.TooFast, "you are opening tables too fast; wait a moment")
	}
	saved, err := u.newTableLocked(name, p.game.Name)
	if err != nil {
		return nil, err
	}
	saved.Settings, saved.Public = p.changed, p.public
	return u.startLocked(p.game, saved, p)
}

// newTableLocked gives a table its id, and a name if it has none.
func (u *Universe) newTableLocked(name, gameName string) (store.Table, error) {
	for {
		u.lastTable++
		saved := store.Table{ID: u.lastTable, Table: protocol.Table{Table: name, Game: gameName, Updated: time.Now().Unix()}}
		if name != "" {
			return saved, nil
		}
		saved.Table.Table = fmt.Sprintf("%s-%d", gameName, u.lastTable)
		switch _, err := u.store.Table(saved.Name()); {
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return store.Table{}, err
		case err != nil && u.tables[saved.Name()] == nil:
			return saved, nil
		}
	}
}

func (u *Universe) startLocked(g *runner.Game, saved store.Table, origin *plan) (*table, error) {
	if u.isClosing() {
		return nil, errClosing
	}
	t := &table{
		u: u, name: saved.Name(), game: g, id: saved.ID, public: saved.Public, terms: settings.Format(saved.Settings),
		origin: origin, inbox: make(chan request, 8), gone: make(chan struct{}),
		callers: 1, outlook: outlook{inPlay: !isFinished(saved) && !saved.Paused, room: saved.Room || origin != nil},
		details: saved, unborn: origin != nil, timer: time.NewTimer(unloadAfter), lane: newLane(), lastActive: time.Now(),
	}
	u.tables[store.Key(t.name)] = t
	u.tableRuns.Go(t.run)
	return t, nil
}

func (t *table) release() {
	t.u.mu.Lock()
	defer t.u.mu.Unlock()
	t.callers--
}

// at does some work in the goroutine of the table with a name.
func (u *Universe) at(name string, work func(*table) error) error {
	return u.withTable(name, nil, func(t *table) error {
		return t.call(func() error { return work(t) })
	})
}

// withTable uses the table with a name, opening it from a plan if need be and there is one.
func (u *Universe) withTable(name string, orOpen *plan, use func(*table) error) error {
	return using(func() (*table, error) { return u.find(name, orOpen) }, orOpen, use)
}

// using finds a table, uses it and releases it. If that gives errGone it looks again,
// unless the table could not be opened from this very plan, which would only fail again.
func using(find func() (*table, error), p *plan, use func(*table) error) error {
	for {
		t, err := find()
		if err != nil {
			return err
		}
		err = use(t)
		t.release()
		if refused := t.stillborn.Load(); refused != nil && t.origin == p {
			return *refused
		}
		if !errors.Is(err, errGone) {
			return err
		}
	}
}
