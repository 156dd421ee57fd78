package war

import (
	"errors"
	"fmt"
	"slices"

	"github.com/universe/universe/game"
)

// state is what the universe keeps.
type state struct {
	sample  bool
	players []*player // in the order that they came
	each    int       // the size of a deck when it is dealt

	// The rest is for the full rules.
	round int    // 0 before the deal
	wars  int    // the ties so far in this round
	pot   []card // every card laid in this round
	taker *player
}

type player struct {
	seat game.Seat
	deck []card // top first
	// sent counts the cards at the top of the deck that the world played too early. They wait
	// for their round, because a world that reads only mail cannot know when to play.
	sent int

	due      int   // the cards still to lay; the last is turned up
	laid     int   // the cards laid in this round
	shown    *card // the last of those, if it is face up
	fighting bool  // could still take this round
	out      bool
}

func start(s *state, step game.Step) error {
	set := step.Settings()
	players := set.Int("players")
	if s.sample = set["rules"] == "sample"; s.sample {
		players = 2
	}
	if s.each = set.Int("cards"); set["cards"] == "all" {
		s.each = packSize / players
	}
	switch {
	case s.each*players > packSize:
		return fmt.Errorf("%d players can have at most %d cards each", players, packSize/players)
	case set.Int("computers") > players:
		return fmt.Errorf("a game for %d has room for at most %[1]d computers", players)
	}
	return nil
}

func join(s *state, step game.Step, seat game.Seat) error {
	p := &player{seat: seat}
	s.players = append(s.players, p)
	if s.sample {
		s.joinSample(step, p)
	}
	return nil
}

func begin(s *state, step game.Step) {
	if s.sample {
		step.SetRoom(true)
		return
	}
	pack := shuffledPack(step.Rand())
	for i, p := range s.players {
		p.receive(step, pack[i*s.each:(i+1)*s.each]...)
	}
	s.nextRound(step)
}

func move(s *state, step game.Step, seat game.Seat, played card) error {
	p := s.player(seat)
	switch {
	case len(p.deck) == p.sent:
		return errors.New("you have no card to play; wait for the others")
	case played != p.deck[p.sent]:
		return fmt.Errorf("you may play only your top card, %v", p.deck[p.sent])
	case s.sample:
		s.playSample(step, p)
	default:
		s.play(step, p)
	}
	return nil
}

func leave(s *state, step game.Step, seat game.Seat) {
	step.Announce("%s leaves.", step.Name(seat))
	if s.round > 0 {
		s.resign(step, s.player(seat))
		return
	}
	s.players = slices.DeleteFunc(s.players, func(p *player) bool { return p.seat == seat })
	if !slices.ContainsFunc(s.players, func(p *player) bool { return !step.IsComputer(p.seat) }) {
		step.Finish("Everybody has left.")
	}
}

func (s *state) player(seat game.Seat) *player {
	return s.players[slices.IndexFunc(s.players, func(p *player) bool { return p.seat == seat })]
}

// receive puts cards at the bottom of a deck, and mails them for the world to do the same.
func (p *player) receive(step game.Step, cards ...card) {
	p.deck = append(p.deck, cards...)
	step.Send(p.seat, cards)
}
