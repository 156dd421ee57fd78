package strategy

import (
	"math/rand/v2"

	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
)

// aim is a reason to make a move. The higher, the better the reason.
type aim int

const (
	anything aim = iota
	climbColumn
	keepClear
	shelter
	reachHome
	escape
	enter
	capture
)

// heuristic makes the move with the best aim. Ties go to the most advanced pawn, and
// then to the lowest number.
func heuristic(g *engine.Game, _ *rand.Rand) engine.Pawn {
	home := int(g.Rules.Board().Home)
	return best(g, func(m engine.Move) int { return int(aimOf(g, m))*home + int(m.From) }).First()
}

func aimOf(g *engine.Game, m engine.Move) aim {
	b := g.Rules.Board()
	switch {
	case m.Captures() > 0:
		return capture
	case m.From == board.Yard:
		return enter
	case g.Threatened(m.Colour, m.From) && !g.Threatened(m.Colour, m.To):
		return escape
	case m.To == b.Home:
		return reachHome
	case b.InColumn(m.From):
		return climbColumn
	case !g.Rules.Exposed(m.To):
		return shelter
	case !g.Threatened(m.Colour, m.To):
		return keepClear
	}
	return anything
}
