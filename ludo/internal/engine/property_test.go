package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/universe/universe/ludo/internal/board"
)

// everyRules lists each combination of the rules that settings can make.
func everyRules() []Rules {
	var all []Rules
	for bits := range 1 << 8 {
		on := func(bit int) bool { return bits>>bit&1 == 1 }
		for amounts := range (PawnsEach + 1) * (PawnsEach + 1) {
			all = append(all, Rules{
				ConsoleBoard: on(0), EnterInOrder: on(0), JoiningOrder: on(0), Quirks: on(1), NothingSafe: on(2),
				Blockades: on(3), CaptureBonus: on(4), HomeBonus: on(5), UnlimitedSixes: on(6), Teams: on(7),
				Quick: amounts / (PawnsEach + 1), HeadStart: amounts % (PawnsEach + 1),
			})
		}
	}
	return all
}

func TestEveryGameEndsAndConservesItsPawns(t *testing.T) {
	for seed, rules := range everyRules() {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		joined := slices.Clone(board.Colours[:])
		r.Shuffle(len(joined), func(i, j int) { joined[i], joined[j] = joined[j], joined[i] })
		if !rules.Teams {
			joined = joined[:2+r.IntN(3)]
		}
		if err := playOut(New(rules, joined), r); err != nil {
			t.Fatalf("seed %d, %v under %+v: %v", seed, joined, rules, err)
		}
	}
}

func playOut(g Game, r *rand.Rand) error {
	for rolls := 0; !g.Over(); rolls++ {
		if rolls > 20_000 || g.Finished(g.Turn) {
			return fmt.Errorf("after %d rolls it is %s's turn at %v", rolls, g.Turn, g.Pawns)
		}
		if g.Roll(1 + r.IntN(Six)); g.Due == 0 {
			continue
		}
		before, mover, due := g.Layout, g.Turn, g.Due.Numbers()
		pawn := Pawn(due[r.IntN(len(due))] - 1)
		if g.Play(pawn); !conserved(&before, &g.Layout, mover, pawn, g.Die) {
			return fmt.Errorf("%s's pawn %d and a %d led from %v to %v", mover, pawn.Number(), g.Die, before.Pawns, g.Pawns)
		}
	}
	standing := slices.Sorted(slices.Values(g.Standing()))
	if !slices.Equal(standing, slices.Sorted(slices.Values(g.Order()))) || !g.Finished(g.Standing()[0]) {
		return fmt.Errorf("the standing is %v at %v", g.Standing(), g.Pawns)
	}
	return nil
}

// conserved reports whether one pawn went as far as the die says, and every other stayed
// where it was unless it was landed on. It goes by the squares, which the engine does not.
func conserved(before, after *Layout, mover board.Colour, moved Pawn, die int) bool {
	rules, b := &before.Rules, before.Rules.Board()
	from, to := before.Pawns[mover][moved], after.Pawns[mover][moved]
	entered := from == board.Yard && die == Six && to == board.Start
	if to > b.Home || !entered && (from == board.Yard || int(to-from) != die) {
		return false
	}
	want := before.Pawns
	want[mover][moved] = to
	landing := b.Square(mover, to)
	for _, c := range board.Colours {
		for pawn, p := range want[c] {
			if rules.Opposed(mover, c) && rules.Exposed(p) && b.Square(c, p) == landing {
				want[c][pawn] = board.Yard
			}
		}
	}
	return want == after.Pawns
}
