// Package lag makes a good link behave like a bad one, for the lesson on time. [Conditions] say
// how, and a [Queue] holds messages back accordingly. It knows no socket and no player.
package lag

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/universe/universe/protocol"
)

// Conditions are what the teacher has done to a world. The zero value does nothing.
type Conditions struct {
	// Each message, either way, takes Delay longer, and at random up to Jitter more.
	Delay, Jitter time.Duration
	// No message arrives before CutUntil.
	CutUntil time.Time
	// Drift is how many per cent faster the world's own timer runs. Below 0 is slower.
	Drift int
}

// FromMessage returns the conditions in a message that has just arrived.
func FromMessage(m protocol.Lag) Conditions {
	const slowest, fastest = -90, 900 // whatever a universe says, a timer must go forwards
	span := func(ms int) time.Duration { return time.Duration(ms) * time.Millisecond }
	return Conditions{Delay: span(m.Delay), Jitter: span(m.Jitter), CutUntil: time.Now().Add(span(m.Cut)), Drift: min(max(m.Drift, slowest), fastest)}
}

// Message returns the message that tells a world of the conditions.
func (c Conditions) Message() protocol.Lag {
	ms := func(span time.Duration) int { return int(span.Milliseconds()) }
	return protocol.Lag{Delay: ms(c.Delay), Jitter: ms(c.Jitter), Cut: ms(c.cutLeft()), Drift: c.Drift}
}

// Over returns the conditions, with each that is not set taken from others. The longer cut counts.
func (c Conditions) Over(others Conditions) Conditions {
	if others.CutUntil.After(c.CutUntil) {
		c.CutUntil = others.CutUntil
	}
	c.Delay, c.Jitter, c.Drift = cmp.Or(c.Delay, others.Delay), cmp.Or(c.Jitter, others.Jitter), cmp.Or(c.Drift, others.Drift)
	return c
}

// IsOn reports whether the conditions do anything now.
func (c Conditions) IsOn() bool { return c.holdsMessages() || c.Drift != 0 }

// RoundTrip is what the conditions add to a message and its answer, on average.
func (c Conditions) RoundTrip() time.Duration { return 2*c.Delay + c.Jitter }

func (c Conditions) holdsMessages() bool { return c.Delay > 0 || c.Jitter > 0 || c.cutLeft() > 0 }

func (c Conditions) cutLeft() time.Duration { return max(time.Until(c.CutUntil), 0) }

// String describes what is on now, like "delay 300 ms, timer 150%". It is empty if nothing is.
func (c Conditions) String() string {
	var parts []string
	add := func(applies bool, format string, number int64) {
		if applies {
			parts = append(parts, fmt.Sprintf(format, number))
		}
	}
	cut := c.cutLeft()
	add(cut > 0, "link cut for %d s", int64((cut+time.Second-1)/time.Second))
	add(c.Delay > 0, "delay %d ms", c.Delay.Milliseconds())
	add(c.Jitter > 0, "jitter %d ms", c.Jitter.Milliseconds())
	add(c.Drift != 0, "timer at %d%%", int64(100+c.Drift))
	return strings.Join(parts, ", ")
}
