package table

import (
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/protocol"
)

// clock keeps a table's game time, which can stand still.
type clock struct {
	// passed is the game time when the clock last stopped.
	passed time.Duration
	// started is zero while it stands still.
	started time.Time
}

func clockAt(now game.Time) clock { return clock{passed: time.Duration(now) * time.Millisecond} }

func (c *clock) running() bool { return !c.started.IsZero() }

func (c *clock) elapsed() time.Duration {
	if !c.running() {
		return c.passed
	}
	return c.passed + time.Since(c.started)
}

func (c *clock) now() game.Time { return game.Time(c.elapsed().Milliseconds()) }

// until returns how long the running clock takes to reach a time, or at most an hour.
func (c *clock) until(at game.Time) time.Duration {
	return time.Duration(min(at, c.now()+3600*game.Second))*time.Millisecond - c.elapsed()
}

func (c *clock) run(run bool) {
	switch {
	case run && !c.running():
		c.started = time.Now()
	case !run && c.running():
		c.passed, c.started = c.elapsed(), time.Time{}
	}
}

// shouldRun reports whether game time passes: while a seated person is present, or
// somebody watches a table that has only computers.
func (t *Table) shouldRun() bool {
	if status := t.status(); status == protocol.Paused || status == protocol.Over {
		return false
	}
	people := false
	for seat := range game.Seat(len(t.match.Seats)) {
		if info := t.match.Seat(seat); !info.Computer && info.Present {
			return true
		} else if !info.Computer && !info.Gone {
			people = true
		}
	}
	return !people && len(t.members) > 0
}
