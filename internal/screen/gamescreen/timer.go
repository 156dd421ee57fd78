package gamescreen

import "time"

// timer is a world's own timer. For the lesson on time it can run fast or slow.
type timer struct {
	// drift is how many per cent faster it runs. The timer read base when that was set.
	drift int
	set   time.Time
	base  time.Duration
	// owed is the part of a tick that is left over, in per cent.
	owed int
}

func (t *timer) now() time.Duration {
	return t.base + time.Since(t.set)/100*time.Duration(100+t.drift)
}

// SetDrift makes the screen's timer run some per cent faster from now on. Below 0 is slower.
func (s *Screen) SetDrift(percent int) {
	if percent != s.timer.drift {
		s.timer = timer{drift: percent, set: time.Now(), base: s.timer.now()}
	}
}

// TicksDue is called once for each tick of the loop, and says how often to call [Screen.Tick].
// That is once, unless the timer drifts.
func (s *Screen) TicksDue() int {
	owed := s.timer.owed + 100 + s.timer.drift
	s.timer.owed = owed % 100
	return owed / 100
}
