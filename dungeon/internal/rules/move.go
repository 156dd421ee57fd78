package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Move plays a key at once, or holds it until the pace allows.
func (s *State) Move(step game.Step, seat game.Seat, move wire.Move) error {
	h := s.heroes[seat]
	move.Key = move.Key.Lower()
	if err := s.check(step, h, move); err != nil {
		return err
	}
	s.markPresent(step, h)
	if !move.Repeat {
		h.halted = false
	}
	switch {
	case move.Key == wire.Mark:
		s.mark(step, h, move.To)
	case move.Repeat && h.halted:
	case step.Now() < h.ready && s.currentPace() > 0:
		h.pending = &move
		step.Defer()
	default:
		h.pending = nil
		s.act(step, h, move)
	}
	if step.IsComputer(seat) {
		step.AskComputer(seat, max(computerPause, s.interval()))
	}
	s.setAlarm(step)
	return nil
}

// check returns the reason to refuse a move, if there is one. It changes nothing.
func (s *State) check(step game.Step, h *hero, move wire.Move) error {
	_, steps := wire.Direction(move.Key)
	switch key := move.Key; {
	case !steps && !slices.Contains([]game.Key{wire.Strike, wire.Explore, wire.Descend, wire.Heal, wire.Mark, wire.Travel}, key):
		return fmt.Errorf("%.20q is not a key in the dungeon: w, a, s, d or the arrows move, e strikes, x explores, "+
			"h heals, m marks and > goes to the stairs", key)
	case key == wire.Descend && !s.plan.Rooms:
		return errors.New("there are no stairs here: kill every monster to win")
	case key == wire.Travel && move.To == nil:
		return errors.New(`say where to go, like {"key":"g","to":{"x":3,"y":4}}`)
	case move.To != nil && s.level.known.At(*move.To) == terrain.Nothing:
		return errors.New("nobody has seen that place yet")
	case h.fallen() && key != wire.Mark:
		return fmt.Errorf("you have fallen, and return in %d s", max(1, (h.returns-step.Now()+game.Second-1)/game.Second))
	}
	return nil
}
