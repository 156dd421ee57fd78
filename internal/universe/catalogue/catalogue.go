// Package catalogue knows which games a universe offers: those built in, those in the
// teacher's folder, and those that students have handed in and the teacher has accepted.
//
// A name leads to the version that is offered now. A digest leads to one version for good,
// so a table finishes on the version that it began with. A packed game is loaded only when
// somebody needs it. This package knows no player, table or socket.
package catalogue

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Loader is how packed files are run. The zero value refuses them all.
type Loader struct {
	Load func(file []byte) (*runner.Game, error)
	// Check plays a game for a moment, and says what went wrong.
	Check func(*runner.Game) error
}

// Config is what a catalogue is made from.
type Config struct {
	BuiltIn runner.List
	Loader  Loader
	Store   *store.Store
	Save    func(store.Change) error
	Log     *slog.Logger
	// Changed hears that the games on offer may have changed.
	Changed func()
}

// Catalogue is a universe's games. Any goroutine may use it.
type Catalogue struct {
	config  Config
	cache   versions.Cache
	faults  faults
	uploads uploads
	// checking is held during a self-check, so that hand-ins take one core between them.
	checking sync.Mutex

	// packed is replaced whole, so that reading it never waits for the disk.
	packed atomic.Pointer[[]store.Game]
	// unreadable has the files in the teacher's folder that are not games, each with why.
	unreadable atomic.Pointer[map[string]string]

	// changing is held from reading packed until the change is saved.
	changing sync.Mutex
	// offeredBefore has each digest that was on offer since the start. A table of it may be
	// opening, which the store does not know yet, so its file is kept.
	offeredBefore map[string]bool
}

// New reads the list of packed games, and loads none of them.
func New(config Config) (*Catalogue, error) {
	packed, err := config.Store.Games()
	if err != nil {
		return nil, err
	}
	c := &Catalogue{config: config, offeredBefore: map[string]bool{}}
	c.cache.Load, c.cache.Read = config.Loader.Load, config.Store.GameFile
	if c.cache.Load == nil {
		c.cache.Load = func([]byte) (*runner.Game, error) { return nil, errors.New("this universe cannot run packed games") }
	}
	c.packed.Store(&packed)
	c.unreadable.Store(new(map[string]string))
	return c, nil
}

// Games returns the built-in games, and a way to every version that the store keeps.
func (c *Catalogue) Games() runner.Games {
	return runner.Games{List: c.config.BuiltIn, Packed: func(digest string, _ []byte) (*runner.Game, error) {
		g, err := c.cache.Get(digest, nil)
		if err != nil {
			return nil, err
		}
		return g.OnFault(func(f *runner.Fault) { c.faults.add(digest, f) }), nil
	}}
}

// Find returns the game that is offered under a name, as somebody typed it. Loading it may
// take some seconds.
func (c *Catalogue) Find(name string) (*runner.Game, error) {
	builtIn, err := c.config.BuiltIn.Find(name)
	if err == nil && builtIn != runner.Conversation() {
		return builtIn, nil
	}
	for _, offer := range c.Offers() {
		if strings.EqualFold(offer.Name, strings.TrimSpace(name)) {
			g, err := c.Games().Version(offer.Name, offer.Digest, nil)
			if err == nil {
				g.Title = offer.Title
			}
			return g, err
		}
	}
	if err == nil {
		return nil, conversation.ErrNotOffered
	}
	return nil, fmt.Errorf("there is no game %.40q here; choose from %s", name, strings.Join(c.Names(), ", "))
}

// Names returns those of all the games on offer.
func (c *Catalogue) Names() []string {
	names := c.config.BuiltIn.Names()
	for _, offer := range c.Offers() {
		names = append(names, offer.Name)
	}
	return names
}

// Offers returns the packed games on offer, the oldest first. No two games share a title.
func (c *Catalogue) Offers() (offers []protocol.Packed) {
	titles := map[string]bool{}
	for _, g := range c.config.BuiltIn {
		titles[store.Skeleton(g.Title)] = true
	}
	for _, g := range *c.packed.Load() {
		// A later release may have a built-in game of that name.
		if v := g.Offered; v != nil && !slices.Contains(c.config.BuiltIn.Names(), g.Name) {
			title := v.Title
			if titles[store.Skeleton(title)] {
				title += " (" + g.Name + ")"
			}
			titles[store.Skeleton(title)] = true
			offers = append(offers, protocol.Packed{Name: g.Name, Title: title, Summary: v.Summary, Digest: v.Digest})
		}
	}
	return offers
}

// Entry is a packed game, as the teacher sees it.
type Entry struct {
	store.Game
	// Faults are the latest in the code of either version, the newest last.
	Faults []Fault
	// Unreadable says why its file in the teacher's folder is not a game. There may then be no version.
	Unreadable string
}

// Newest returns the version that came last, or nil if there is none.
func (e Entry) Newest() *store.Version { return cmp.Or(e.Waiting, e.Offered) }

// Entries returns every packed game, the oldest first. It never waits.
func (c *Catalogue) Entries() (entries []Entry) {
	unreadable := *c.unreadable.Load()
	for _, g := range *c.packed.Load() {
		entries = append(entries, Entry{Game: g, Faults: c.faults.of(digests(g)), Unreadable: unreadable[g.File]})
	}
	listed := len(entries)
	for file, why := range unreadable {
		if !slices.ContainsFunc(entries, func(e Entry) bool { return e.File == file }) {
			entries = append(entries, Entry{Game: store.Game{Name: file, File: file}, Unreadable: why})
		}
	}
	slices.SortFunc(entries[listed:], func(a, b Entry) int { return cmp.Compare(a.File, b.File) })
	return entries
}

func digests(g store.Game) (all []string) {
	for _, v := range []*store.Version{g.Offered, g.Waiting} {
		if v != nil {
			all = append(all, v.Digest)
		}
	}
	return all
}
