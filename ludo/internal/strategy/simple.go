package strategy

import (
	"math"
	"math/rand/v2"

	"github.com/universe/universe/ludo/internal/engine"
)

func random(g *engine.Game, r *rand.Rand) engine.Pawn { return anyOf(g.Due, r) }

func aggressive(g *engine.Game, r *rand.Rand) engine.Pawn {
	return anyOf(best(g, engine.Move.Captures), r)
}

func cautious(g *engine.Game, r *rand.Rand) engine.Pawn {
	return anyOf(best(g, func(m engine.Move) int { return -m.Captures() }), r)
}

// defensive lands where it cannot be captured. It prefers to move a pawn that is in danger now.
func defensive(g *engine.Game, r *rand.Rand) engine.Pawn {
	return anyOf(best(g, func(m engine.Move) int {
		switch {
		case g.Threatened(m.Colour, m.To):
			return 0
		case g.Threatened(m.Colour, m.From):
			return 3
		case !g.Rules.Exposed(m.To):
			return 2
		}
		return 1
	}), r)
}

func moveFirst(g *engine.Game, _ *rand.Rand) engine.Pawn {
	return best(g, func(m engine.Move) int { return int(m.From) }).First()
}

func moveLast(g *engine.Game, _ *rand.Rand) engine.Pawn {
	return best(g, func(m engine.Move) int { return -int(m.From) }).First()
}

// best returns the pawns whose moves share the highest score.
func best(g *engine.Game, score func(engine.Move) int) engine.PawnSet {
	var pawns engine.PawnSet
	highest := math.MinInt
	for pawn := range g.Due.All() {
		value := score(g.Option(pawn))
		if value > highest {
			highest, pawns = value, 0
		}
		if value == highest {
			pawns = pawns.With(pawn)
		}
	}
	return pawns
}

func anyOf(pawns engine.PawnSet, r *rand.Rand) engine.Pawn {
	for range r.IntN(pawns.Len()) {
		pawns &= pawns - 1 // drops the lowest
	}
	return pawns.First()
}
