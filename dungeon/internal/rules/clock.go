package rules

import (
	"math"

	"github.com/universe/universe/dungeon/internal/catalogue"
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
	now, company := step.Now(), s.connected() > 1
	for _, h := range s.heroes {
		switch {
		case s.over:
			return
		case now < s.deadline(step, h, company):
		case h.fallen():
			s.raise(step, h, s.nearestStart(h.at), catalogue.NoticeDistance)
			step.Tell(h.seat, "You are back on your feet.")
		case h.pending != nil:
			s.act(step, h, *h.pending)
			step.Hurry(h.seat)
		default:
			s.withdraw(h)
		}
	}
	if !s.over && s.level.descent != 0 && now >= s.level.descent {
		s.descend(step)
	}
	s.setAlarm(step)
}

// deadline is when a hero next returns, takes their pending action or is marked away.
func (s *State) deadline(step game.Step, h *hero, company bool) game.Time {
	switch {
	case h.fallen():
		return h.returns
	case h.pending != nil:
		return h.ready
	case company && !h.away && !step.IsComputer(h.seat):
		return h.idleSince + idleLimit
	}
	return never
}

func (s *State) setAlarm(step game.Step) {
	next, company := never, s.connected() > 1
	if s.level.descent != 0 {
		next = s.level.descent
	}
	for _, h := range s.heroes {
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
	if s.present() < 2 {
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
func (s *State) spendTurn(h *hero, now game.Time, wasPending bool) {
	interval := s.interval()
	if wasPending && now < h.ready+interval {
		now = h.ready // an alarm that rings late must not lower the pace
	}
	h.ready = now + interval
}
