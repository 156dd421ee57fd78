package war

import (
	"slices"

	"github.com/universe/universe/game"
)

// joinSample deals to a newcomer. A third player takes the place of the first,
// so there is always room.
func (s *state) joinSample(step game.Step, p *player) {
	if len(s.players) > 2 {
		step.Dismiss(s.players[0].seat, "A third player has come, and the first must go.")
		step.Announce("%s takes the place of %s.", step.Name(p.seat), step.Name(s.players[0].seat))
		s.players = s.players[1:]
	}
	free := slices.DeleteFunc(shuffledPack(step.Rand()), func(c card) bool { return slices.Contains(s.players[0].deck, c) })
	p.receive(step, free[:s.each]...)
	step.Begin()
}

// playSample sends the top card straight back. So no deck ever empties, and the rule
// that a world with no cards is sent done shows only under the full rules.
func (s *state) playSample(step game.Step, p *player) {
	top := p.deck[0]
	p.deck, p.shown, p.due = p.deck[1:], &top, 0
	p.receive(step, top)
	// People play whenever they like. A computer answers card for card.
	for _, other := range s.players {
		if other != p && step.IsComputer(other.seat) {
			other.due = 1
		}
	}
}
