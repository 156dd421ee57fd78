package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/turn"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Move plays a key at once, or holds it until the pace allows.
func (s *State) Move(step game.Step, seat game.Seat, move wire.Move) error {
	h := s.Heroes[seat]
	move.Key = move.Key.Lower()
	if err := s.check(step, h, move); err != nil {
		return err
	}
	s.markPresent(step, h)
	if !move.Repeat {
		h.Halted = false
	}
	switch {
	case move.Key == wire.Mark:
		s.mark(step, h, move.To)
	case slices.Contains(wire.GiftKeys, move.Key):
		s.pickGift(step, h, slices.Index(wire.GiftKeys, move.Key))
	case move.Repeat && h.Halted:
	case step.Now() < h.Ready && s.currentPace() > 0:
		h.Pending = &move
		step.Defer()
	default:
		h.Pending = nil
		s.act(step, h, move)
	}
	if step.IsComputer(seat) {
		step.AskComputer(seat, max(computerPause, s.interval()))
	}
	s.setAlarm(step)
	return nil
}

// act plays a move that the pace allows.
func (s *State) act(step game.Step, h *board.Hero, move wire.Move) {
	wasPending := h.Pending != nil
	h.Pending = nil
	outcome := turn.Play(&s.Board, step, h, move)
	if outcome.Acted {
		s.spendTurn(h, step.Now(), wasPending)
	}
	if h.Fallen() {
		s.fall(step, h)
	} else if outcome.Acted {
		s.reviveFriends(step, h)
	}
	if !s.over { // a hero who dies does not win in the same action
		s.advance(step, h, outcome)
	}
}

// pickGift takes one of the gifts on offer. It takes no turn.
func (s *State) pickGift(step game.Step, h *board.Hero, choice int) {
	gift := h.Offer[choice]
	h.Gifts, h.Offer = append(h.Gifts, gift), nil
	step.Tell(h.Seat, "Your gift is %s. %s.", gift, gift.Does())
	s.mode.offerGifts(s, step, h)
}

// check returns the reason to refuse a move, if there is one. It changes nothing.
func (s *State) check(step game.Step, h *board.Hero, move wire.Move) error {
	_, steps := wire.Direction(move.Key)
	hand, choice := slices.Index(wire.ToolKeys, move.Key), slices.Index(wire.GiftKeys, move.Key)
	switch key := move.Key; {
	case hand >= len(h.Tools):
		return errors.New("you have no tool in that hand")
	case choice >= len(h.Offer):
		return errors.New("no such gift is on offer; gifts come at the stairs")
	case choice >= 0: // even a fallen hero may pick
	case !steps && hand < 0 && !slices.Contains([]game.Key{wire.Strike, wire.Explore, wire.Descend, wire.Heal, wire.Mark, wire.Travel}, key):
		return fmt.Errorf("%.20q is not a key in the dungeon: w, a, s, d or the arrows move, e strikes, x explores, "+
			"h heals, c and v use tools, m marks and > goes to the stairs", key)
	case key == wire.Descend && !s.Plan.Rooms:
		return errors.New("there are no stairs here: kill every monster to win")
	case key == wire.Travel && move.To == nil:
		return errors.New(`say where to go, like {"key":"g","to":{"x":3,"y":4}}`)
	case move.To != nil && s.Level.Known.At(*move.To) == terrain.Nothing:
		return errors.New("nobody has seen that place yet")
	case h.Fallen() && key != wire.Mark:
		return fmt.Errorf("you have fallen, and return in %d s", max(1, (h.Returns-step.Now()+game.Second-1)/game.Second))
	}
	return nil
}
