package lobby

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/catalogue"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// directory has the tables that are in memory, and makes sure that each is there only once.
//
// It never holds its lock while it reads the store. It reads first, and starts again if the
// directory has changed meanwhile in a way that could make the answer wrong.
type directory struct {
	games   *catalogue.Catalogue
	config  *table.Config
	build   string
	running sync.WaitGroup

	mu sync.Mutex
	// Both are by [store.Key]. A table that is unavailable is set aside, or being imported.
	loaded      map[string]*table.Table
	unavailable map[string]error
	// callers counts those who have found a table and are on their way to it.
	callers map[*table.Table]int
	// removals counts the names that have left the two maps.
	removals int
	lastID   int64
}

// plan is a table that could be opened.
type plan struct {
	table.Plan
	// opener is the player who asks, or 0 for the teacher. follows is the id of the table
	// whose successor this would be, or 0.
	opener, follows int64
	private         bool
	// invited are the people who played at that table.
	invited []store.Person
	// permit is asked, under the directory's lock, if the table is really opened. It may be nil.
	permit func() error
}

func (d *directory) plan(gameName string, given map[string]string) (*plan, error) {
	g, err := d.games.Find(gameName)
	if err != nil {
		return nil, refusal.From(err, protocol.NoGame)
	}
	resolved, err := settings.Resolve(g.Settings, given)
	if err != nil {
		return nil, refusal.From(err, protocol.BadSettings)
	}
	return &plan{Plan: table.Plan{Game: g, Settings: resolved, Changed: settings.Changed(g.Settings, resolved)}}, nil
}

// opened reports whether a table was opened from this plan, which may be nil.
func (p *plan) opened(t *table.Table) bool { return p != nil && t.Plan == &p.Plan }

// withTable uses the table with a name, opening it from a plan if need be and there is one.
func (d *directory) withTable(name string, orOpen *plan, use func(*table.Table) error) error {
	return d.using(func() (*table.Table, error) { return d.find(name, orOpen) }, orOpen, use)
}

// withNewTable opens a public table, with a name like ludo-7, and uses it.
func (d *directory) withNewTable(p *plan, use func(*table.Table) error) error {
	p.Public = true
	return d.using(func() (*table.Table, error) { return d.findOrOpen(p, func() *table.Table { return nil }) }, p, use)
}

// using finds a table and uses it. If the table has stopped meanwhile it looks again, unless
// the table could not be opened from this very plan, which would only fail again.
func (d *directory) using(find func() (*table.Table, error), p *plan, use func(*table.Table) error) error {
	for {
		t, err := find()
		if err != nil {
			return err
		}
		err = use(t)
		d.release(t)
		if failure := t.OpenFailure(); failure != nil && p.opened(t) {
			return failure
		}
		if !errors.Is(err, table.ErrStopped) {
			return err
		}
	}
}

func (d *directory) release(t *table.Table) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.callers[t]--; d.callers[t] == 0 {
		delete(d.callers, t)
	}
}

// unlocked reads a table from the store with the lock let go.
func (d *directory) unlocked(name string) (store.Table, error) {
	d.mu.Unlock()
	defer d.mu.Lock()
	return d.config.Store.Table(name)
}

// savedTable is a table in the store, and its game or why that cannot be had.
type savedTable struct {
	store.Table
	game   *runner.Game
	noGame error
}

// unlockedWithGame also loads the table's version of its game, which may take seconds.
func (d *directory) unlockedWithGame(name string) (saved savedTable, err error) {
	d.mu.Unlock()
	defer d.mu.Lock()
	if saved.Table, err = d.config.Store.Table(name); err == nil {
		saved.game, saved.noGame = d.games.Games().Version(saved.Game, saved.Digest, nil)
	}
	return saved, err
}

// find returns the table with a name. The caller must release it.
func (d *directory) find(name string, orOpen *plan) (*table.Table, error) {
	key := store.Key(name)
	d.mu.Lock()
	defer d.mu.Unlock()
	var saved savedTable
	var err error
	for readAt := -1; ; saved, err = d.unlockedWithGame(name) {
		if refused := d.unavailable[key]; refused != nil {
			return nil, refused
		}
		if t := d.loaded[key]; t != nil {
			d.callers[t]++
			return t, nil
		}
		if readAt == d.removals {
			break
		}
		readAt = d.removals
	}
	switch {
	case errors.Is(err, store.ErrNotFound) && orOpen != nil:
		return d.openLocked(name, orOpen)
	case errors.Is(err, store.ErrNotFound):
		return nil, refusal.New(protocol.NoTable, "there is no table %.50q; choose one from the lobby, or name a game to open it", name)
	case err != nil:
		return nil, refusal.New(protocol.NotSaved, "the table %s cannot be read just now (%v); try again", name, err)
	case saved.Game == "", saved.CrashedBuild != "" && saved.CrashedBuild == d.build:
		return nil, table.Broken(name, saved.Problem)
	case saved.noGame != nil && saved.Digest != "":
		return nil, refusal.From(saved.noGame, protocol.NoGame)
	case saved.noGame != nil:
		return nil, refusal.New(protocol.NoGame, "the table %s is for %s, which this universe does not have", name, saved.Game)
	}
	return d.startLocked(saved.game, saved.Table, nil)
}

// findOrOpen returns the table that choose picks, under the lock, or else opens one with a
// name like ludo-7. The caller must release it.
func (d *directory) findOrOpen(p *plan, choose func() *table.Table) (*table.Table, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	t := choose()
	if t == nil {
		name, err := d.freeNameLocked(p.Game.Name)
		if err != nil {
			return nil, err
		}
		// Somebody may have opened a table while the store was read.
		if t = choose(); t == nil {
			return d.openLocked(name, p)
		}
	}
	d.callers[t]++
	return t, nil
}

// freeNameLocked returns a name for the table with the next id. It lets go of the lock meanwhile.
func (d *directory) freeNameLocked(gameName string) (string, error) {
	for {
		lastID, removals := d.lastID, d.removals
		name := fmt.Sprintf("%s-%d", gameName, lastID+1)
		switch _, err := d.unlocked(name); {
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return "", refusal.From(err, protocol.NotSaved)
		case d.lastID != lastID || d.removals != removals:
		case err != nil && d.loaded[name] == nil:
			return name, nil
		default:
			d.lastID++ // somebody has chosen that name themselves
		}
	}
}

func (d *directory) newTableLocked(name, gameName string) store.Table {
	d.lastID++
	return store.Table{ID: d.lastID, Table: protocol.Table{Table: name, Game: gameName, Updated: time.Now().Unix()}}
}

func (d *directory) openLocked(name string, p *plan) (*table.Table, error) {
	if p.permit != nil {
		if err := p.permit(); err != nil {
			return nil, err
		}
	}
	details := d.newTableLocked(name, p.Game.Name)
	details.Settings, details.Public, details.Digest = p.Changed, p.Public, p.Game.Digest
	details.Opener, details.Follows = p.opener, p.follows
	details.Private, details.Invited = p.private, p.invited
	p.Settings = nil // the table keeps its plan, but needs only what is changed
	return d.startLocked(p.Game, details, &p.Plan)
}

func (d *directory) startLocked(g *runner.Game, details store.Table, p *table.Plan) (*table.Table, error) {
	select {
	case <-d.config.Closing:
		return nil, link.ErrShuttingDown
	default:
	}
	t := table.New(d.config, g, details, p)
	d.loaded[store.Key(t.Name)], d.callers[t] = t, 1
	d.running.Go(t.Run)
	return t, nil
}

// reserve returns the details of a table that the caller will store without running it.
// Nobody else can use its name until done is called.
func (d *directory) reserve(gameName string) (details store.Table, done func(), err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	name, err := d.freeNameLocked(gameName)
	if err != nil {
		return details, nil, err
	}
	d.unavailable[name] = refusal.New(protocol.TooFast, "the table %s is being imported; try again in a moment", name)
	return d.newTableLocked(name, gameName), func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.unavailable, name)
		d.removals++
	}, nil
}

// remove takes out a table that has stopped.
func (d *directory) remove(t *table.Table, setAside error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.loaded, store.Key(t.Name))
	d.removals++
	if setAside != nil {
		d.unavailable[store.Key(t.Name)] = setAside
	}
}

func (d *directory) isLoaded(name string) bool {
	key := store.Key(name)
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.loaded[key] != nil
}

func (d *directory) tables() []*table.Table {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Values(d.loaded))
}

func (d *directory) wait() {
	// Whoever takes the lock after this sees that the universe is closing, and starts no table.
	for _, t := range d.tables() {
		t.Wake()
	}
	d.running.Wait()
}
