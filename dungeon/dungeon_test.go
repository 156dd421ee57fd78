package dungeon

import (
	"testing"

	"github.com/universe/universe/dungeon/internal/rules"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/gametest"
)

func TestRandomPlay(t *testing.T) {
	gametest.Check(t, Game, gametest.Trial[rules.State, wire.Move, wire.View]{Seeds: 3})
	gametest.Check(t, Game, gametest.Trial[rules.State, wire.Move, wire.View]{Seeds: 3, Settings: []string{"map=grid"}})
}
