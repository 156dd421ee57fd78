package strategy

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
)

type pawns = [engine.PawnsEach]board.Position

func TestEachStrategyHasItsCharacter(t *testing.T) {
	// Green's position p is red's p+13.
	for _, test := range []struct {
		strategy, why string
		red, green    pawns
		die           int
		want          []int
	}{
		{"random", "counts each pawn in the yard", pawns{10}, pawns{}, 6, []int{1, 2, 3, 4}},
		{"aggressive", "captures", pawns{15, 30, 40}, pawns{4}, 2, []int{1}},
		{"cautious", "does anything but capture", pawns{15, 30, 40}, pawns{4}, 2, []int{2, 3}},
		{"defensive", "stays out of reach", pawns{15, 30}, pawns{3}, 2, []int{2}},
		{"defensive", "prefers a safe field", pawns{30, 33}, pawns{}, 2, []int{2}},
		{"move-first", "moves the leader", pawns{15, 40, 30}, pawns{}, 2, []int{2}},
		{"move-last", "moves the hindmost", pawns{40, 15, 30}, pawns{}, 2, []int{2}},
		{"heuristic", "captures before it enters", pawns{0, 11}, pawns{4}, 6, []int{2}},
		{"heuristic", "enters before it flees", pawns{18, 0}, pawns{4}, 6, []int{2}},
		{"heuristic", "flees before it goes home", pawns{53, 18}, pawns{4}, 4, []int{2}},
		{"heuristic", "goes home before it shelters", pawns{31, 53}, pawns{}, 4, []int{2}},
		{"heuristic", "shelters before it strolls", pawns{41, 31}, pawns{}, 4, []int{2}},
		{"heuristic", "strolls before it climbs", pawns{52, 30}, pawns{}, 2, []int{2}},
		{"heuristic", "climbs before it takes a risk", pawns{15, 52}, pawns{3}, 2, []int{2}},
		{"heuristic", "breaks a tie by progress, then number", pawns{2, 30, 30}, pawns{}, 2, []int{2}},
		{"expert", "captures a pawn that is nearly home", pawns{7, 30}, pawns{49, 57, 57, 57}, 3, []int{1}},
		{"expert", "saves a pawn that is nearly home", pawns{2, 50}, pawns{34, 35}, 3, []int{2}},
	} {
		g := engine.New(engine.Rules{}, []board.Colour{board.Red, board.Green})
		g.Pawns[board.Red], g.Pawns[board.Green] = test.red, test.green
		g.Roll(test.die)
		s, err := Find(test.strategy)
		if err != nil {
			t.Fatal(err)
		}
		var chosen engine.PawnSet
		before, r := g, rand.New(rand.NewPCG(1, 1))
		for range 50 {
			chosen = chosen.With(s.Choose(&g, r))
		}
		if !slices.Equal(chosen.Numbers(), test.want) || g != before {
			t.Errorf("%s %s: it chose %v, want %v", test.strategy, test.why, chosen.Numbers(), test.want)
		}
	}
}

func TestStrategiesAreFoundAsPeopleTypeThem(t *testing.T) {
	if s, err := Find(" Move_First "); s.Name != "move-first" || err != nil {
		t.Errorf("found %q, %v", s.Name, err)
	}
	if _, err := Find("clever"); err == nil {
		t.Error("an unknown strategy was found")
	}
}
