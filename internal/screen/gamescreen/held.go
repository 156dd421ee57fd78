package gamescreen

import (
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// guessedHold is how long a key counts as held after a press, where releases are not reported.
// It is longer than the gap between a keyboard's repeats. It is shorter than the pause before
// they start, because a tap looks the same, and must not send a paddle across the screen.
const guessedHold = 150 * time.Millisecond

// guessedRepeat is the time within which the same key counts as held down, in a terminal that
// cannot say so.
const guessedRepeat = 100 * time.Millisecond

// lastPress is a key, and when it was pressed.
type lastPress struct {
	key game.Key
	at  time.Time
}

// repeats notes a press, and reports whether it comes from a key that is held down.
func (last *lastPress) repeats(event display.Event, now time.Time) bool {
	soon := event.Key.Lower() == last.key && now.Sub(last.at) <= guessedRepeat
	*last = lastPress{event.Key.Lower(), now}
	return event.Repeat || soon && !event.Releases
}

// heldKeys has the keys that are down, in lower case.
type heldKeys map[game.Key]heldKey

type heldKey struct {
	// until is when the key counts as let go. It is zero while a release is still to come.
	until time.Time
	// ticked is true once a tick has seen the key, so that the quickest tap is not lost.
	ticked bool
}

func (h heldKeys) press(event display.Event, now time.Time) {
	var key heldKey
	if !event.Releases {
		key.until = now.Add(guessedHold)
	}
	h[event.Key.Lower()] = key
}

func (h heldKeys) release(name game.Key, now time.Time) {
	if key, ok := h[name.Lower()]; ok {
		h[name.Lower()] = heldKey{until: now, ticked: key.ticked}
	}
}

// at returns a new map of the keys that are down at a time, or nil if there are none.
func (h heldKeys) at(now time.Time) (down map[game.Key]bool) {
	for name, key := range h {
		if key.ticked && !key.until.IsZero() && !now.Before(key.until) {
			delete(h, name)
			continue
		}
		if down == nil {
			down = map[game.Key]bool{}
		}
		down[name] = true
	}
	return down
}

func (h heldKeys) tick() {
	for name, key := range h {
		h[name] = heldKey{until: key.until, ticked: true}
	}
}

// Track follows the held keys and the mouse. A page that is a [ui.Tracker] passes its events on.
func (s *Screen) Track(event display.Event) {
	switch event.Kind {
	case display.Press:
		s.held.press(event, time.Now())
		s.Context.Repeat = s.lastPress.repeats(event, time.Now())
	case display.Release:
		s.held.release(event.Key, time.Now())
	case display.Motion, display.Click:
		s.Context.MouseX, s.Context.MouseY, s.Context.LongPress = -1, -1, event.Long
		if s.area.Holds(event.X, event.Y) {
			s.Context.MouseX, s.Context.MouseY = event.X-s.area.X, event.Y-s.area.Y
		}
	default:
	}
}
