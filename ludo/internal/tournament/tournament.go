// Package tournament plays strategies against each other, straight on the engine, and
// says how sure the result is. It knows no table and prints nothing.
package tournament

import (
	"math"
	"math/rand/v2"

	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/strategy"
)

// Tournament is a series of games between the same entrants.
type Tournament struct {
	Rules engine.Rules
	// Entrants are two to four strategies. They move round one seat after each game.
	Entrants []strategy.Strategy
	// Seed and a game's number decide its luck.
	Seed uint64
}

// Tally sums up some games.
type Tally struct {
	Games, Rolls int
	// Wins and Places, the sum of places taken, are for each entrant.
	Wins, Places [len(board.Colours)]int
}

// Seating returns the colours for a number of players. Two sit opposite each other.
func Seating(players int) []board.Colour {
	if players == 2 {
		return []board.Colour{board.Red, board.Yellow}
	}
	return board.Colours[:players]
}

// Play plays one more game and adds it to a tally.
func (t Tournament) Play(tally *Tally) {
	number := tally.Games
	r := rand.New(rand.NewPCG(t.Seed, uint64(number)))
	colours := Seating(len(t.Entrants))
	var entrant [len(board.Colours)]int
	for seat, c := range colours {
		entrant[c] = (seat + number) % len(colours)
	}
	g := engine.New(t.Rules, colours)
	for ; !g.Over(); tally.Rolls++ {
		Turn(&g, t.Entrants[entrant[g.Turn]], r)
	}
	tally.Games++
	for place, c := range g.Standing() {
		tally.Places[entrant[c]] += place + 1
		if g.Won(c) {
			tally.Wins[entrant[c]]++
		}
	}
}

// Turn rolls the die once, and lets a strategy choose if there is a choice.
func Turn(g *engine.Game, player strategy.Strategy, r *rand.Rand) {
	g.Roll(1 + r.IntN(engine.Six))
	switch {
	case g.Forced():
		g.Play(g.Due.First())
	case g.Due != 0:
		g.Play(player.Choose(g, r))
	}
}

// Share returns the share of the games that an entrant won, and its 95% confidence
// interval. That is Wilson's, which stays sensible for few games and lopsided scores.
func (t Tally) Share(entrant int) (share, low, high float64) {
	const z = 1.96
	n := float64(t.Games)
	share = float64(t.Wins[entrant]) / n
	centre, scale := share+z*z/(2*n), 1+z*z/n
	spread := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return share, max((centre-spread)/scale, 0), min((centre+spread)/scale, 1)
}
