package table

import (
	"errors"

	"github.com/universe/universe/game"
)

// Absence is why the computer stands in for a person.
type Absence string

// The absences.
const (
	Here     Absence = ""
	Away     Absence = "away"
	Resigned Absence = "resigned"
	// Idle is somebody whose clock ran out twice in a row.
	Idle Absence = "idle"
)

const timeoutsForIdle = 2

func (s *State) absence(table game.Table, seat game.Seat) Absence {
	switch owner := s.owner(seat); {
	case owner.resigned:
		return Resigned
	case !table.IsPresent(seat):
		return Away
	case owner.timeouts >= timeoutsForIdle:
		return Idle
	}
	return Here
}

// schedule runs the turn clock while other people are kept waiting, and asks the computer to
// move if it plays the current seat. A running clock is left alone, so that nobody gains time
// by reconnecting.
func (s *State) schedule(step game.Step) {
	p := s.current()
	if s.waiting || !p.isPerson() || !s.othersPresent(step, p.seat) {
		step.SetClock(p.seat, 0)
	} else if step.Deadline(p.seat) == 0 {
		step.SetClock(p.seat, s.clock)
	}
	if !s.waiting && (!p.isPerson() || s.finishingTurn || s.absence(step, p.seat) != Here) {
		step.AskComputer(p.seat, s.ready-step.Now())
	} else {
		step.CancelComputer(p.seat)
	}
}

// pause is how long a computer waits before it moves, so that worlds can show the latest plays.
func (s *State) pause(plays int) game.Time {
	pause := s.pace + s.pace/2*game.Time(min(max(plays-1, 0), len(s.recent)))
	switch {
	case s.people() > 0 && s.find(s.racing) == nil:
		return pause / 4 // only computers are still racing
	case s.game.Due != 0:
		return pause - s.pace/2
	}
	return pause
}

// racing reports whether a player is a person with pawns still to bring home.
func (s *State) racing(p player) bool {
	return p.isPerson() && !s.owner(p.seat).resigned && !s.game.Finished(p.colour)
}

// othersPresent reports whether a person is here, besides those at one seat.
func (s *State) othersPresent(table game.Table, seat game.Seat) bool {
	return s.find(func(p player) bool { return p.seat != seat && p.isPerson() && table.IsPresent(p.seat) }) != nil
}

// countTimeout notes who makes a seat's move. It reports whether the clock ran out.
func (s *State) countTimeout(step game.Step, seat game.Seat) bool {
	owner := s.owner(seat)
	if !step.ByComputer() {
		s.resetTimeouts(step, owner)
		return false
	}
	if s.absence(step, seat) == Away && !owner.replaced {
		owner.replaced = true
		step.Announce("The computer stands in for %s.", step.Name(seat))
	}
	if !owner.isPerson() || s.finishingTurn || s.absence(step, seat) != Here {
		return false
	}
	if owner.timeouts++; owner.timeouts == timeoutsForIdle {
		step.Announce("%s ran out of time again. The computer stands in.", s.current().name(step))
	} else {
		step.Announce("%s ran out of time, so the computer moves.", s.current().name(step))
	}
	return true
}

func (s *State) resetTimeouts(step game.Step, owner *player) {
	if owner.timeouts >= timeoutsForIdle {
		step.Announce("%s takes over from the computer.", owner.name(step))
	}
	owner.timeouts = 0
}

func (s *State) takeOver(step game.Step, seat game.Seat) error {
	if s.absence(step, seat) != Idle {
		return errors.New("the computer is not playing for you")
	}
	s.resetTimeouts(step, s.owner(seat))
	s.schedule(step)
	return nil
}

func (s *State) goOn(step game.Step, seat game.Seat) error {
	if !s.waiting {
		return errors.New("the game is not waiting for anybody")
	}
	step.Announce("%s goes on. The computer stands in for those who are away.", step.Name(seat))
	s.waiting, s.ready = false, step.Now()+s.pace
	s.schedule(step)
	return nil
}

func presence(s *State, step game.Step, seat game.Seat, present bool) {
	owner := s.owner(seat)
	if owner != nil && !step.IsComputer(seat) {
		owner.strategy = "" // a latecomer may have taken over from a computer
	}
	if !step.Begun() || owner == nil {
		return
	}
	if present {
		owner.timeouts = 0
	} else if s.current().seat == seat {
		// Wait a moment. If everybody is leaving, the computer should not play on.
		s.ready = step.Now() + s.pace
	}
	s.updateWaiting(step)
	if present && owner.replaced {
		owner.replaced = false
		step.Announce("%s takes over from the computer.", step.Name(seat))
	}
}

// updateWaiting starts or ends the wait, after somebody has come or gone.
func (s *State) updateWaiting(step game.Step) {
	missed := func(p player) bool { return s.racing(p) && !step.IsPresent(p.seat) }
	if !s.othersPresent(step, game.Spectator) {
		s.waiting = true
	} else if s.waiting && s.find(missed) == nil {
		s.waiting, s.ready = false, step.Now()+s.pace
	}
	s.schedule(step)
}

func leave(s *State, step game.Step, seat game.Seat) {
	owner := s.owner(seat)
	if !step.Begun() || owner == nil {
		s.removeSeat(seat)
		return
	}
	owner.resigned, owner.replaced = true, true
	if s.find(func(p player) bool { return p.isPerson() && p.ownsSeat() && !p.resigned }) == nil {
		s.abandon(step)
		return
	}
	step.Announce("%s resigns. The computer stands in.", step.Name(seat))
	s.updateWaiting(step)
}

func rejoin(s *State, step game.Step, seat game.Seat) error {
	if !step.Begun() {
		return join(s, step, seat)
	}
	owner := s.owner(seat)
	if owner == nil {
		return errors.New("the game has started without you; watch it, or join another")
	}
	owner.resigned = false
	presence(s, step, seat, true)
	return nil
}
