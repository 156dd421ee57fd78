package screen

import (
	"slices"
	"testing"

	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Whole screens are tested with the whole game, in package dungeon.

func TestProgressPutsTheTeamFirst(t *testing.T) {
	got := Progress(wire.View{
		Level: 2, Levels: 5, FullHealth: 10, Goal: wire.Goal{Killed: 3, Monsters: 4},
		Heroes: []wire.Hero{{Name: "Ann", Health: 6}, {Name: "Bob", Health: 2, Score: 50}},
	})
	want := []game.Gauge{
		{Label: "Level", Colour: game.Blue, Done: 2, Of: 5}, {Label: "Monsters", Colour: game.Red, Done: 3, Of: 7},
		{Label: "Bob", Colour: game.Green, Done: 2, Of: 10}, {Label: "Ann", Colour: game.Green, Done: 6, Of: 10},
	}
	if !slices.Equal(got, want) {
		t.Errorf("the gauges are %v", got)
	}
}
