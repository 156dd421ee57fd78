package rules

import (
	"fmt"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/turn"
	"github.com/universe/universe/game"
)

func (s *State) onLevel() string {
	if !s.Plan.Rooms {
		return ""
	}
	return fmt.Sprintf(" on level %d", s.Level.Number)
}

// advance opens the stairs, starts the descent or ends the game, if a hero's turn caused that.
func (s *State) advance(step game.Step, h *board.Hero, outcome turn.Outcome) {
	l, name := &s.Level, step.Name(h.Seat)
	switch {
	case outcome.KilledGuardian:
		s.payUnclaimed(step)
		s.finish(step, true, name+" slew the guardian"+s.onLevel()+".")
	case outcome.Descends && s.Present() == 1:
		s.descend(step)
	case outcome.Descends && l.Descent == 0:
		s.startCountdown(step, name+" takes the stairs")
	case l.Cleared || !l.Meets(s.Goal):
	case !s.Plan.Rooms:
		s.finish(step, true, name+" killed the last monster.")
	default:
		h.Halt()
		s.clear(step)
	}
}

// clear opens the stairs, or on the last level raises the guardian.
func (s *State) clear(step game.Step) {
	s.Level.Cleared = true
	if s.Level.Number == s.Levels {
		s.Level.Deadline = 0
		s.mode.raiseGuardian(s, step)
	}
	s.Announce(step, "%s", s.Briefing())
}

// callTime ends a level whose time is up, whether or not its goal is reached.
func (s *State) callTime(step game.Step) {
	s.Level.Deadline = 0
	if !s.Level.Cleared {
		s.clear(step)
	}
	if s.StairsOpen() && s.Level.Descent == 0 {
		s.startCountdown(step, "Time is up")
	}
}

func (s *State) startCountdown(step game.Step, reason string) {
	s.Level.Descent = step.Now() + countdown
	s.Announce(step, "%s. Everybody goes down in %d s.", reason, countdown/game.Second)
	for _, h := range s.Heroes {
		s.mode.offerGifts(s, step, h)
	}
}

// descend takes everybody to a new level.
func (s *State) descend(step game.Step) {
	s.payUnclaimed(step)
	s.Flashes = nil
	s.mode.layOut(s, step, s.Level.Number+1)
	for _, h := range s.Heroes {
		s.Release(h)
		h.IdleSince = step.Now()
		s.mode.offerGifts(s, step, h)
	}
	s.Announce(step, "Level %d. %s", s.Level.Number, s.Briefing())
}

// payUnclaimed gives each hero their share of every chest that the team has found.
func (s *State) payUnclaimed(step game.Step) {
	for _, h := range s.Heroes {
		before := h.Score
		for _, it := range s.Level.Items {
			if it.Kind == catalogue.Chest && !h.Gone && s.Level.Known.At(it.At) != terrain.Nothing && s.Wants(h, it) {
				h.Claim(it, !s.Teamwork) // a class would find more potions than it could drink
			}
		}
		if h.Score > before {
			step.Tell(h.Seat, "Your share of the chests that you did not open: +%d.", h.Score-before)
		}
	}
}
