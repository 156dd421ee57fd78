package sandbox

import (
	"runtime"
	"time"
)

// Calls take turns on the processor. A call starts in the quick queue, which may use half of
// the cores. If it outlasts its first turn, it moves to the slow queue, where all share one
// core. So loops cost one core however many there are, and do not hold up games that work.
var (
	quickQueue = make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 2))
	slowQueue  = make(chan struct{}, 1)
)

const (
	turnLength = 25 * time.Millisecond
	// mostWaited is how many times its own limit a call may last, with its waits for a turn.
	mostWaited = 3
)

// stopwatch times one call, and takes its turns.
type stopwatch struct {
	limit, spent       time.Duration
	began, turnStarted time.Time
	queue              chan struct{}
}

func startStopwatch(limit time.Duration) stopwatch {
	quickQueue <- struct{}{}
	now := time.Now()
	return stopwatch{limit: limit, began: now, turnStarted: now, queue: quickQueue}
}

// inTime reports whether the call may go on. It may first wait for another turn.
func (s *stopwatch) inTime() bool {
	turn := time.Since(s.turnStarted)
	if turn < turnLength {
		return true
	}
	// A much longer turn means that the machine was asleep or overloaded, which is not the game's fault.
	counted := min(turn, 4*turnLength)
	s.spent, s.began = s.spent+counted, s.began.Add(turn-counted)
	if s.spent >= s.limit || time.Since(s.began) >= mostWaited*s.limit {
		return false
	}
	s.stop()
	s.queue = slowQueue
	s.queue <- struct{}{}
	s.turnStarted = time.Now()
	return true
}

func (s *stopwatch) stop() { <-s.queue }
