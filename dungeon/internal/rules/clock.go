package rules

import (
	"math"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/game"
)

const (
	idleLimit = 20 * game.Second
	countdown = 15 * game.Second
	// computerPause keeps computer heroes to a speed that people can follow.
	computerPause = 200 * game.Millisecond

	never game.Time = math.MaxInt64
)

// Wake does whatever is due. A table has only one alarm, so every deadline in the dungeon shares it.
func (s *State) Wake(step game.Step) {
	now, company := step.Now(), s.Connected() > 1
	for _, h := range s.Heroes {
		switch {
		case s.over:
			return
		case now < s.deadline(step, h, company):
		case h.Fallen():
			s.mode.comeBack(s, step, h)
		case h.Pending != nil:
			s.act(step, h, *h.Pending)
			step.Hurry(h.Seat)
		default:
			s.withdraw(h)
		}
	}
	if !s.over && s.Level.Deadline != 0 && now >= s.Level.Deadline {
		s.callTime(step)
	}
	if !s.over && s.Level.Descent != 0 && now >= s.Level.Descent {
		s.descend(step)
	}
	s.setAlarm(step)
}

// deadline is when a hero next returns, takes their pending action or is marked away.
func (s *State) deadline(step game.Step, h *board.Hero, company bool) game.Time {
	switch {
	case h.Fallen():
		return h.Returns
	case h.Pending != nil:
		return h.Ready
	case company && !h.Away && !step.IsComputer(h.Seat):
		return h.IdleSince + idleLimit
	}
	return never
}

func (s *State) setAlarm(step game.Step) {
	next, company := never, s.Connected() > 1
	for _, at := range []game.Time{s.Level.Descent, s.Level.Deadline} {
		if at != 0 {
			next = min(next, at)
		}
	}
	for _, h := range s.Heroes {
		next = min(next, s.deadline(step, h, company))
	}
	if next == never {
		step.ClearAlarm()
	} else {
		step.SetAlarm(next)
	}
}

// currentPace is the limit on each hero's actions a second, or 0 for none.
func (s *State) currentPace() int {
	if s.Present() < 2 {
		return 0
	}
	return s.pace
}

// interval is the least time between a hero's actions.
func (s *State) interval() game.Time {
	pace := game.Time(s.currentPace())
	if pace == 0 {
		return 0
	}
	return (game.Second + pace - 1) / pace
}

// spendTurn starts the wait for a hero's next action.
func (s *State) spendTurn(h *board.Hero, now game.Time, wasPending bool) {
	interval := s.interval()
	if wasPending && now < h.Ready+interval {
		now = h.Ready // an alarm that rings late must not lower the pace
	}
	h.Ready = now + interval
}
