package ui

import (
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// input is what a loop remembers about the keyboard and the window.
type input struct {
	// held has the keys that are still down, as they were typed.
	held    map[game.Key]givenKey
	blurred bool
	// last is when the person last pressed, clicked or pasted.
	last time.Time
}

// givenKey is a page, and the key that it was given.
type givenKey struct {
	page Tracker
	key  game.Key
}

// InFocus reports whether the window has the keyboard. It is true if the display cannot tell.
func (l *Loop) InFocus() bool { return !l.input.blurred }

// IdleFor returns how long ago the person last pressed, clicked or pasted.
func (l *Loop) IdleFor() time.Duration { return time.Since(l.input.last) }

func (l *Loop) handle(event display.Event) {
	switch event.Kind {
	case display.Resize:
		l.frame.Canvas = nil // the terminal may have lost what it showed
	case display.Focus:
		l.input.blurred = false
	case display.Blur:
		l.input.blurred = true
		l.input.releaseAll() // the real releases will go to another window
	case display.Suspend:
		l.suspend()
	case display.Release:
		l.input.release(event.Key)
	case display.Motion:
		if tracker, ok := l.Top().(Tracker); ok && l.frame.Motion {
			tracker.Track(event)
		}
	default:
		l.noteInput()
		l.give(event)
	}
}

// suspend goes back to the shell, after asking if other people would have to wait.
func (l *Loop) suspend() {
	terminal, ok := l.display.(*display.Terminal)
	if !ok || !terminal.CanSuspend() {
		l.NotifyBriefly("Ctrl+Z cannot suspend this. Esc goes back, and Ctrl+C quits.", game.Grey)
		return
	}
	suspend := func() {
		l.input.releaseAll()
		l.NotifyError(terminal.Suspend())
		l.frame.Canvas = nil
	}
	if l.Serving {
		l.Confirm("Suspend?", "Everybody's game stops until you type fg.", suspend)
	} else {
		suspend()
	}
}

// give passes an event to the top page.
func (l *Loop) give(event display.Event) {
	if event.Key == display.KeyF2 {
		l.NextTheme()
		return
	}
	if l.Intercept != nil && !l.frame.Typing && l.Intercept(event) {
		return
	}
	top, typed := l.Top(), event.Key
	if user, ok := top.(KeyUser); ok && display.IsCharacter(typed) {
		event.Key = event.Among(user.Keys())
	}
	if tracker, ok := top.(Tracker); ok && event.Releases {
		l.input.hold(typed, givenKey{tracker, event.Key})
	}
	top.Handle(event)
}

func (in *input) hold(typed game.Key, held givenKey) {
	const mostHeld = 32 // a guest's page could press every character and release none
	if len(in.held) >= mostHeld {
		in.releaseAll()
	} else if in.held[typed] != held {
		in.release(typed)
	}
	if in.held == nil {
		in.held = map[game.Key]givenKey{}
	}
	in.held[typed] = held
}

func (in *input) release(typed game.Key) {
	if held, isHeld := in.held[typed]; isHeld {
		delete(in.held, typed)
		held.page.Track(display.Event{Kind: display.Release, Key: held.key})
	}
}

func (in *input) releaseAll() {
	for key := range in.held {
		in.release(key)
	}
}
