// Package pace keeps a table's time: its game clock, and the rests that limit its share of the processor.
package pace

import (
	"time"

	"github.com/universe/universe/game"
)

// Clock keeps a table's game time, which can stand still.
type Clock struct {
	// passed is the game time when the clock last stopped.
	passed time.Duration
	// started is zero while it stands still.
	started time.Time
}

// ClockAt returns a clock that stands still at a time.
func ClockAt(now game.Time) Clock { return Clock{passed: time.Duration(now) * time.Millisecond} }

// Running reports whether game time passes.
func (c *Clock) Running() bool { return !c.started.IsZero() }

func (c *Clock) elapsed() time.Duration {
	if !c.Running() {
		return c.passed
	}
	return c.passed + time.Since(c.started)
}

// Now returns the game time.
func (c *Clock) Now() game.Time { return game.Time(c.elapsed().Milliseconds()) }

// Until returns how long the running clock takes to reach a time, or at most an hour.
func (c *Clock) Until(at game.Time) time.Duration {
	return time.Duration(min(at, c.Now()+3600*game.Second))*time.Millisecond - c.elapsed()
}

// Run starts or stops the clock.
func (c *Clock) Run(run bool) {
	switch {
	case run && !c.Running():
		c.started = time.Now()
	case !run && c.Running():
		c.passed, c.started = c.elapsed(), time.Time{}
	}
}
