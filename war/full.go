package war

import (
	"fmt"
	"slices"
	"strings"

	"github.com/universe/universe/game"
)

const (
	warCards = 4 // three face down, and one face up

	// A computer plays quickly after somebody else's card. It waits longer before the first
	// card of a round, so that people can see the last round's cards.
	followPause = 300 * game.Millisecond
	leadPause   = 1500 * game.Millisecond
)

func (s *state) play(step game.Step, p *player) {
	if step.ByComputer() && !step.IsComputer(p.seat) {
		step.Tell(p.seat, "The computer played your %v.", p.deck[p.sent])
	}
	p.sent++
	if step.ByComputer() {
		step.SetClock(p.seat, followPause) // the computer also plays the rest of a war's cards
	} else {
		step.SetClock(p.seat, s.thinkingTime(step, p.seat))
	}
	for _, other := range s.players {
		if other.due > 0 && step.IsComputer(other.seat) {
			step.SetClock(other.seat, followPause)
		}
	}
	s.advance(step)
}

// resign takes a player's deck out of the game. What they have laid stays in the pot.
func (s *state) resign(step game.Step, p *player) {
	*p = player{seat: p.seat, out: true}
	left := s.playersWho(isIn)
	if len(left) == 1 {
		s.award(step, left[0])
		s.finish(step)
		return
	}
	if len(s.playersWho(isFighting)) == 0 { // if everybody in a war has left, the others fight on
		for _, other := range left {
			other.fighting = true
		}
	}
	s.advance(step)
}

// advance lays the cards that are both sent and due, and judges when all are down.
func (s *state) advance(step game.Step) {
	for {
		for _, p := range s.players {
			for p.due > 0 && p.sent > 0 {
				s.lay(p)
			}
		}
		if len(s.playersWho(isDue)) > 0 {
			return
		}
		if taker := s.judge(step); taker != nil {
			s.award(step, taker)
			s.dismissEmpty(step)
			if len(s.playersWho(isIn)) == 1 || s.round == step.Settings().Int("rounds") {
				s.finish(step)
				return
			}
			s.nextRound(step)
		}
	}
}

func (s *state) lay(p *player) {
	if s.taker != nil { // the last round stays in sight until this one's first card
		s.taker, s.wars = nil, 0
		for _, other := range s.players {
			other.laid, other.shown = 0, nil
		}
	}
	top := p.deck[0]
	s.pot, p.deck = append(s.pot, top), p.deck[1:]
	p.sent, p.due, p.laid = p.sent-1, p.due-1, p.laid+1
	if p.shown = nil; p.due == 0 {
		p.shown = &top
	}
}

// judge returns who takes the round, or declares war and returns nil.
func (s *state) judge(step game.Step) *player {
	best := 0
	for _, p := range s.playersWho(isFighting) {
		best = max(best, p.shown.rank)
	}
	haveCards := false
	for _, p := range s.players {
		p.fighting = p.fighting && p.shown.rank == best
		haveCards = haveCards || p.fighting && len(p.deck) > 0
	}
	tied := s.playersWho(isFighting)
	switch {
	case len(tied) == 1:
		return tied[0]
	case !haveCards:
		step.Announce("%s have no cards left to fight with, and draw lots.", names(step, tied))
		return tied[step.Rand().IntN(len(tied))]
	}
	s.wars++
	step.Announce("War between %s!", names(step, tied))
	for _, p := range tied {
		p.due = min(warCards, len(p.deck)) // with none, the card that tied fights on
		step.SetClock(p.seat, s.thinkingTime(step, p.seat))
	}
	return nil
}

// award shuffles the pot, because in a fixed order two decks can go round for ever.
func (s *state) award(step game.Step, taker *player) {
	if len(s.pot) > 0 {
		step.Rand().Shuffle(len(s.pot), func(i, j int) { s.pot[i], s.pot[j] = s.pot[j], s.pot[i] })
		step.Announce("%s takes %s.", step.Name(taker.seat), count(len(s.pot), "card"))
		taker.receive(step, s.pot...)
		s.pot, s.taker = nil, taker
	}
}

func (s *state) dismissEmpty(step game.Step) {
	for _, p := range s.playersWho(isIn) {
		if len(p.deck) == 0 {
			p.out = true
			step.Announce("%s has no cards left.", step.Name(p.seat))
			step.Dismiss(p.seat, "You have no cards left.")
		}
	}
}

func (s *state) nextRound(step game.Step) {
	s.round++
	for _, p := range s.players {
		if p.fighting = !p.out; p.fighting {
			p.due = 1
			step.SetClock(p.seat, s.thinkingTime(step, p.seat))
		}
	}
}

func (s *state) finish(step game.Step) {
	most := len(slices.MaxFunc(s.players, func(a, b *player) int { return len(a.deck) - len(b.deck) }).deck)
	var scores []game.Score
	for _, p := range s.players {
		p.due, p.sent = 0, 0
		scores = append(scores, game.Score{Seat: p.seat, Score: len(p.deck), Won: len(p.deck) == most})
	}
	winners := s.playersWho(func(p *player) bool { return len(p.deck) == most })
	text := "%s wins with %s."
	if len(winners) > 1 {
		text = "%s draw with %s each."
	}
	step.Finish(fmt.Sprintf(text, names(step, winners), count(most, "card")), scores...)
}

// thinkingTime is a pause for a computer, and for a person the turn clock, or 0 for none.
func (s *state) thinkingTime(table game.Table, seat game.Seat) game.Time {
	people := s.playersWho(func(p *player) bool { return !p.out && !table.IsComputer(p.seat) })
	switch {
	case table.IsComputer(seat):
		return leadPause
	case len(people) < 2: // nobody is kept waiting
		return 0
	}
	return game.Time(table.Settings().Int("clock")) * game.Second
}

func isIn(p *player) bool       { return !p.out }
func isDue(p *player) bool      { return p.due > 0 }
func isFighting(p *player) bool { return p.fighting }

func (s *state) playersWho(are func(*player) bool) []*player {
	return slices.DeleteFunc(slices.Clone(s.players), func(p *player) bool { return !are(p) })
}

func names(table game.Table, players []*player) string {
	var all []string
	for _, p := range players {
		all = append(all, table.Name(p.seat))
	}
	return strings.Join(all, " and ")
}

// presence starts the turn clocks when a latecomer takes over from a computer. Somebody who
// played only against computers had none.
func presence(s *state, step game.Step, _ game.Seat, present bool) {
	for _, p := range s.playersWho(isDue) {
		if present && !s.sample && step.Deadline(p.seat) == 0 {
			step.SetClock(p.seat, s.thinkingTime(step, p.seat))
		}
	}
}
