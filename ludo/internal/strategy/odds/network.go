// Package odds estimates a player's chance of winning, with a small neural network.
//
// One network scores each player's strength from where their pawns stand and who is
// chasing them. A player's odds are their share of the strengths (a softmax), so the
// same weights serve two, three or four players. It uses floats, which rules may not:
// a computer's moves are recorded, so they need not come out the same twice.
package odds

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
)

// width is the number of hidden units. The first few are linear, and the rest are
// rectified: most of Ludo is a plain sum, which linear units learn quickly.
const (
	width  = 24
	linear = 2
)

type layer [width]float32

// Network has one hidden layer. Only In is learnt, since scaling a unit's inputs does
// all that changing its weight in Out could.
type Network struct {
	In  [inputs]layer
	Out layer
}

// Untrained returns a network of small random weights.
func Untrained(r *rand.Rand) *Network {
	n := new(Network)
	for unit := range width {
		n.Out[unit] = 0.3 * float32(1-2*(unit%2))
		for input := range atRisk {
			n.In[input][unit] = 0.05 * float32(r.NormFloat64())
		}
	}
	return n
}

// Choose returns the pawn, of those due, whose move leaves the best odds.
func (n *Network) Choose(g *engine.Game) engine.Pawn {
	var situation Situation
	choice, highest := g.Due.First(), float32(-1)
	for pawn := range g.Due.All() {
		if g.At(g.Turn, g.Pawns[g.Turn][pawn]).First() != pawn {
			continue // the same move as a pawn that was already tried
		}
		after := *g
		after.Play(pawn)
		if after.Finished(g.Turn) {
			return pawn
		}
		situation.Describe(&after, g.Turn)
		if odds := n.Odds(&situation); odds > highest {
			choice, highest = pawn, odds
		}
	}
	return choice
}

// Odds returns my chance of finishing before my opponents.
func (n *Network) Odds(s *Situation) float32 {
	var p pass
	n.forward(s, &p)
	return p.odds[0]
}

// pass holds the values of one forward pass through the network.
type pass struct {
	hidden [len(board.Colours)]layer
	odds   [len(board.Colours)]float32
}

func (n *Network) forward(s *Situation, p *pass) {
	var total float32
	for i := range s.count {
		hidden := &p.hidden[i]
		for _, f := range s.players[i].list() {
			hidden.add(&n.In[f.input], f.value)
		}
		var strength float32
		for unit := range width {
			if unit >= linear && hidden[unit] < 0 {
				hidden[unit] = 0
			}
			strength += hidden[unit] * n.Out[unit]
		}
		p.odds[i] = float32(math.Exp(float64(strength)))
		total += p.odds[i]
	}
	for i := range s.count {
		p.odds[i] /= total
	}
}

// Learn nudges the odds of a situation towards a target, by one step of gradient
// descent on the cross-entropy. It returns the odds as they were.
func (n *Network) Learn(s *Situation, target, rate float32) float32 {
	var p pass
	n.forward(s, &p)
	var others float32
	for _, odds := range p.odds[1:] {
		others += odds
	}
	step := rate * (target - p.odds[0])
	for i := range s.count {
		push := step
		if i > 0 {
			push *= -p.odds[i] / others // opponents share the gradient in proportion to their strength
		}
		var slope layer
		for unit := range width {
			if unit < linear || p.hidden[i][unit] > 0 {
				slope[unit] = push * n.Out[unit]
			}
		}
		for _, f := range s.players[i].list() {
			n.In[f.input].add(&slope, f.value)
		}
	}
	return p.odds[0]
}

// add is where nearly all the time goes, so it works four units at a time.
func (l *layer) add(other *layer, times float32) {
	for i := 0; i <= width-4; i += 4 {
		l[i] += other[i] * times
		l[i+1] += other[i+1] * times
		l[i+2] += other[i+2] * times
		l[i+3] += other[i+3] * times
	}
}

// MarshalBinary returns the weights as little-endian 32-bit floats.
func (n *Network) MarshalBinary() ([]byte, error) {
	return binary.Append(nil, binary.LittleEndian, n)
}

// UnmarshalBinary reads what [Network.MarshalBinary] wrote.
func (n *Network) UnmarshalBinary(data []byte) error {
	if len(data) != binary.Size(n) {
		return fmt.Errorf("the weights take %d bytes, where the network needs %d", len(data), binary.Size(n))
	}
	_, err := binary.Decode(data, binary.LittleEndian, n)
	return err
}
