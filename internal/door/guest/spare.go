package guest

import (
	"runtime"
	"time"
)

const (
	// busiest is how busy seated guests may make the processor. The rest keeps moves from waiting.
	busiest = 0.85
	// measureEvery is how often to look at how busy it is.
	measureEvery = 200 * time.Millisecond
	// mostBoost is enough to make an ordinary frame's rest too short to notice.
	mostBoost = 16
)

// spare finds out how much of the processor is free. It raises the seated guests' shares while
// the process is less busy than it may be, and lowers them again when the tables need more.
type spare struct {
	// used returns the processor time that the whole process has taken.
	used func() time.Duration

	factor float64
	// measured is when the factor last changed, usedThen the time used by then, and worked
	// the guests' work since.
	measured         time.Time
	usedThen, worked time.Duration
}

// boost notes a frame's work, and returns the number by which to multiply a seated guest's share.
func (s *spare) boost(now time.Time, work time.Duration) float64 {
	s.worked += work
	if span := now.Sub(s.measured); span >= measureEvery {
		// If other programs have the processor, this one uses little, but its guests' work takes long.
		used := s.used()
		busy := max(used-s.usedThen, s.worked).Seconds() / span.Seconds() / float64(runtime.GOMAXPROCS(0))
		s.factor = min(max(s.factor*(1+busiest-min(busy, 1.25)), 1), mostBoost)
		s.measured, s.usedThen, s.worked = now, used, 0
	}
	return s.factor
}
