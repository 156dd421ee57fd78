package catalogue

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/versions"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Accept offers the version of a game that is waiting. The digest is the one that the teacher
// was shown, so that a team cannot slip in another at the last moment.
func (c *Catalogue) Accept(name, digest string) error {
	return c.edit(name, func(g *store.Game) error {
		switch {
		case g.Offered != nil && g.Offered.Digest == digest:
		case g.Waiting == nil || g.Waiting.Digest != digest:
			return fmt.Errorf("a newer version of %s has just been handed in; look at that one", name)
		default:
			g.Offered, g.Waiting = g.Waiting, nil
		}
		return nil
	})
}

// Withdraw stops offering a game, which can be accepted again. Its running tables go on.
func (c *Catalogue) Withdraw(name string) error {
	return c.edit(name, func(g *store.Game) error {
		g.Offered, g.Waiting = nil, cmp.Or(g.Waiting, g.Offered)
		return nil
	})
}

// Discard forgets the version of a game that is waiting, and the game too if none is offered.
func (c *Catalogue) Discard(name string) error {
	return c.edit(name, func(g *store.Game) error {
		if g.File != "" {
			return fmt.Errorf("take %s out of the games folder instead", g.File)
		}
		g.Waiting = nil
		return nil
	})
}

func (c *Catalogue) edit(name string, change func(*store.Game) error) error {
	return c.change(nil, func(all []store.Game) (store.Game, error) {
		i := slices.IndexFunc(all, func(g store.Game) bool { return g.Name == name })
		if i < 0 {
			return store.Game{}, fmt.Errorf("there is no packed game %.40q", name)
		}
		g := all[i]
		err := change(&g)
		return g, err
	})
}

// change is the one place where the catalogue changes. It saves the game that decide returns,
// with its file if that is new, and only then lets anybody see it.
func (c *Catalogue) change(file *store.GameFile, decide func(all []store.Game) (store.Game, error)) error {
	c.changing.Lock()
	defer c.changing.Unlock()
	all := slices.Clone(*c.packed.Load())
	changed, err := decide(all)
	if err != nil {
		return err
	}
	for _, offer := range c.Offers() {
		c.offeredBefore[offer.Digest] = true
	}
	if i := slices.IndexFunc(all, func(g store.Game) bool { return g.Name == changed.Name }); i >= 0 {
		all[i] = changed
	} else {
		all = append(all, changed)
	}
	all = slices.DeleteFunc(all, func(g store.Game) bool { return len(digests(g)) == 0 })
	keep := slices.AppendSeq([]string{}, maps.Keys(c.offeredBefore))
	for _, g := range all {
		keep = append(keep, digests(g)...)
	}
	if err := c.config.Save(store.Change{Games: &store.GameChange{Game: &changed, File: file, Keep: keep}}); err != nil {
		return err
	}
	c.packed.Store(&all)
	c.config.Changed()
	return nil
}

// freeName returns the name that a game declares or, if that is taken, one like pong2. A
// hyphen would make it look like the name of a table.
func (c *Catalogue) freeName(all []store.Game, declared string) string {
	taken := c.config.BuiltIn.Names()
	for _, g := range all {
		taken = append(taken, g.Name)
	}
	name, stem := declared, declared
	if strings.TrimRight(declared, "0123456789") != declared {
		stem += "_" // or a second connect4 would be connect42
	}
	for number := 2; slices.Contains(taken, name); number++ {
		name = fmt.Sprint(stem, number)
	}
	return name
}

// How much of a game's own text is kept, in characters.
const (
	longestTitle   = 40
	longestSummary = 200
	longestProblem = 2000
	longestNote    = 32_000
)

// inspect loads a file and runs its self-check. It returns the name that the game declares.
// An error means that the file is not a game at all.
func (c *Catalogue) inspect(compressed []byte) (declared string, v *store.Version, err error) {
	c.checking.Lock()
	defer c.checking.Unlock()
	file, err := versions.Expand(compressed)
	var g *runner.Game
	if err == nil {
		g, err = c.cache.Load(file) // not through the cache, where players would wait behind it
	}
	if err != nil {
		return "", nil, refusal.From(err, protocol.NoGame)
	}
	v = &store.Version{
		Digest: g.Digest, Title: cmp.Or(shorten(g.Title, longestTitle), g.Name), Summary: shorten(g.Summary, longestSummary),
		Note: plaintext.Lines(fmt.Sprintf("%.*s", longestNote, g.Note)), Received: time.Now().Unix(),
	}
	if problem := c.config.Loader.Check(g); problem != nil {
		v.Problem = shorten(problem.Error(), longestProblem)
	}
	return g.Name, v, nil
}

func shorten(text string, longest int) string {
	return game.Fit(fmt.Sprintf("%.*s", 2*longest, plaintext.Tidy(text)), longest)
}
