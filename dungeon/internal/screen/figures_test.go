package screen

import (
	"slices"
	"testing"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Whole screens are tested with the whole game, in package dungeon.

func TestInitialsAreTwoCellsInAnyScript(t *testing.T) {
	for name, want := range map[string]string{
		"Ann": "An", "Ann Lee": "AL", "Ann 2": "A2", "Computer 12": "12", "X": "X ", "Émile Zola": "ÉZ", "李 明": "李", "A李": "A ", "": "??",
	} {
		if got := initials(name); got != want {
			t.Errorf("the initials of %q are %q, want %q", name, got, want)
		}
	}
}

func TestNoTwoThingsDifferByColourAlone(t *testing.T) {
	all := []figure{sealedStairs, lootFigure, markFigure, youFigure}
	for _, f := range items {
		all = append(all, f)
	}
	for tile, f := range grounds {
		if tile != terrain.Hallway { // which its walls tell from a room's floor
			all = append(all, f)
		}
	}
	for i, f := range all {
		twin := slices.IndexFunc(all[:i], func(other figure) bool { return other.box == f.box || other.letter == f.letter })
		if twin >= 0 || game.Width(f.box) != 2 || len(f.letter) != 2 {
			t.Errorf("%s is not two cells of its own: %q and %q", f.name, f.box, f.letter)
		}
	}
}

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

func TestNoTwoHeroesHaveTheSameInitials(t *testing.T) {
	heroes := []wire.Hero{{Name: "Bob 2"}, {Seat: 1, Name: "Bot 2"}}
	for seat := game.Seat(2); seat < 128; seat++ {
		heroes = append(heroes, wire.Hero{Seat: seat, Name: []string{"李", "Ann"}[seat%2]})
	}
	var all initialsBySeat
	all.update(heroes)
	seen := map[string]bool{}
	for _, h := range heroes {
		letters := all.of[h.Seat]
		if seen[letters] || game.Width(letters) != 2 {
			t.Fatalf("%s in seat %d is %q", h.Name, h.Seat, letters)
		}
		seen[letters] = true
	}
	if all.of[0] != "B2" || all.of[1] != "Bo" {
		t.Errorf("the first two are %q and %q", all.of[0], all.of[1])
	}
}
