package world_test

import (
	"testing"

	"github.com/universe/universe/examples/tictactoe"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/internal/world/home"
)

func TestAWorldSaysIfItsGameIsNotTheUniverses(t *testing.T) {
	build := func(draft string, version int) runner.List {
		g := tictactoe.Game
		g.Rules.Draft, g.Rules.Version = draft, version
		return runner.List{runner.Compiled(g)}
	}
	inRoom(t, func(r *room, _ *universe.Universe) {
		r.plug("lab-4", universetest.Start(r.t, universe.Config{Games: build("new", 2)}))
		join := func(name string, own runner.List) *person {
			return r.world(name, joining("lab-4", world.Start{Name: name, Game: "tictactoe"}), func(c *home.Config) { c.Games = own })
		}
		join("Ann", build("new", 2)).sees("Waiting room").seesNo("wrongly")
		join("Bob", build("old", 2)).sees("differs from the universe's")
		join("Cy", build("new", 1)).sees("has older rules")
	})
}
