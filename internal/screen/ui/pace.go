package ui

import (
	"time"

	"github.com/universe/universe/internal/screen/display"
)

const (
	// activeFor is how long after a key or a click a person still counts as giving input.
	activeFor = 5 * time.Second
	// answerWait is how long a guest's frame waits for the universe's answer to a key or a click.
	answerWait = 5 * time.Millisecond
)

// pace decides when a loop may tick and draw. See [Loop.Rest].
type pace struct {
	tick    *time.Timer
	tickDue bool
	// work is the time spent since the last rest. drew is true if that included a frame.
	work time.Duration
	drew bool
	// rested fires after both restEnds and answerDue, if there will be something to do then.
	restEnds, answerDue time.Time
	rested              *time.Timer
	// unchanged counts the frames in a row that a tick caused, and that showed nothing new.
	unchanged int
	// lastEvent is when something other than a tick last caused a frame.
	lastEvent time.Time
}

func newPace() pace { return pace{tick: time.NewTimer(TickEvery), rested: time.NewTimer(0)} }

func (p *pace) tickIn(wait time.Duration) {
	p.tickDue = false
	p.tick.Reset(wait)
}

// steadyGap is the longest pause in a steady stream of views or keys.
const steadyGap = 350 * time.Millisecond

func (p *pace) noteFrame(onlyTicked, differed bool) {
	switch {
	case onlyTicked && !differed:
		p.unchanged++
	case onlyTicked, time.Since(p.lastEvent) > steadyGap:
		p.unchanged = 0 // an animation is running, or may be about to start
	}
	if !onlyTicked {
		p.lastEvent = time.Now()
	}
}

// tickedFrameGap is how long after a guest's frame a mere tick may cause another. It grows while
// ticks show nothing new, until a steady stream of events causes all the frames.
func (p *pace) tickedFrameGap() time.Duration {
	return min(time.Duration(p.unchanged)*2*TickEvery, IdleTick+TickEvery)
}

// mayWork reports whether the rest is over. If it is not, it arranges to wake the loop in time.
func (p *pace) mayWork(changed bool) bool {
	left := max(time.Until(p.restEnds), time.Until(p.answerDue))
	if left > 0 && (changed || p.tickDue) {
		p.rested.Reset(left)
	}
	return left <= 0
}

// work runs a part of the loop and times it. After a frame, it begins the rest.
func (l *Loop) work(part func()) {
	started, p := time.Now(), &l.pace
	l.safely(part)
	p.work += time.Since(started)
	if p.drew && l.Rest != nil {
		p.restEnds = time.Now().Add(l.Rest(p.work, l.IdleFor() < activeFor))
		p.work, p.drew = 0, false
	}
}

// noteEvent asks for a frame. A guest's key, its answer and its release share one. A release only
// changes which keys are held, which a tick will show.
func (l *Loop) noteEvent(event display.Event) {
	if l.Rest == nil {
		l.changed = true
	} else if !l.changed && event.Kind != display.Release {
		l.changed, l.pace.answerDue = true, time.Now().Add(answerWait)
	}
}

// noteInput records that the person has done something. If they were idle, the long rest that
// they were given for it ends.
func (l *Loop) noteInput() {
	if l.IdleFor() >= activeFor {
		l.pace.restEnds = time.Time{}
	}
	l.input.last = time.Now()
}
