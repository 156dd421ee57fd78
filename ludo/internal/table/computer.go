package table

import (
	"math/rand/v2"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/strategy"
)

// Computer moves for a seat when it is that seat's turn, by the strategy that the view
// shows. For a person, or a strategy from a newer universe, it uses the default.
func Computer(v View, seat game.Seat, r *rand.Rand) (Move, bool) {
	p, ok := v.Current()
	if !ok || p.Seat != seat || v.Waiting {
		return Move{}, false
	}
	if v.Due() == 0 {
		return Roll, true
	}
	chosen, err := strategy.Find(p.Strategy)
	if err != nil {
		chosen, _ = strategy.Find(strategy.Default) // which exists
	}
	g := v.game()
	return Pick(chosen.Choose(&g, r)), true
}

// game rebuilds as much of the game as a strategy needs to choose a pawn.
func (v *View) game() engine.Game {
	var colours []board.Colour
	for _, p := range v.Players[:min(len(v.Players), MostPlayers)] {
		colours = append(colours, p.Side())
	}
	g := engine.New(v.Rules, colours)
	g.Layout, g.Turn, g.Die, g.Due = v.Layout(), ColourOf(v.Turn), v.Die, v.Due()
	return g
}
