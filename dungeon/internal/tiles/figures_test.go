package tiles

import (
	"slices"
	"testing"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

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
	all := []Figure{SealedStairs, Loot, Mark, You}
	for _, f := range Items {
		all = append(all, f)
	}
	for tile, f := range Grounds {
		if tile != terrain.Hallway { // which its walls tell from a room's floor
			all = append(all, f)
		}
	}
	for i, f := range all {
		twin := slices.IndexFunc(all[:i], func(other Figure) bool { return other.Box == f.Box || other.Letter == f.Letter })
		if twin >= 0 || game.Width(f.Box) != 2 || len(f.Letter) != 2 {
			t.Errorf("%s is not two cells of its own: %q and %q", f.Name, f.Box, f.Letter)
		}
	}
}

func TestNoTwoHeroesHaveTheSameInitials(t *testing.T) {
	heroes := []wire.Hero{{Name: "Bob 2"}, {Seat: 1, Name: "Bot 2"}}
	for seat := game.Seat(2); seat < 128; seat++ {
		heroes = append(heroes, wire.Hero{Seat: seat, Name: []string{"李", "Ann"}[seat%2]})
	}
	var all Initials
	all.Update(heroes)
	seen := map[string]bool{}
	for _, h := range heroes {
		letters := all.Of[h.Seat]
		if seen[letters] || game.Width(letters) != 2 {
			t.Fatalf("%s in seat %d is %q", h.Name, h.Seat, letters)
		}
		seen[letters] = true
	}
	if all.Of[0] != "B2" || all.Of[1] != "Bo" {
		t.Errorf("the first two are %q and %q", all.Of[0], all.Of[1])
	}
}
