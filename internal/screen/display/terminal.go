package display

import (
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"
)

// ErrNoTerminal is the error for input or output that is a file or a pipe.
var ErrNoTerminal = errors.New("this needs a terminal, and its input or output is not one")

// waitingEvents is how many events can wait to be read.
const waitingEvents = 256

// Terminal is a [Display] in a terminal. Close restores the terminal.
type Terminal struct {
	screen  tcell.Screen
	tty     *guardedTty
	traits  Traits
	painter painter
	events  chan Event
	// dismissRescuer is nil for a terminal that is not this process's own.
	dismissRescuer func()

	interrupted, closing, drained chan struct{}
	interrupt, close              sync.Once

	// drawing keeps Close from restoring the terminal in the middle of a frame.
	drawing sync.Mutex
}

// Open takes over the terminal that this process runs in.
func Open() (*Terminal, error) {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return nil, ErrNoTerminal
	}
	tty, err := tcell.NewDevTty()
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNoTerminal, err)
	}
	dismiss := startRescuer()
	t, err := OpenTty(tty, ownEnvironment)
	if err != nil {
		dismiss()
		return nil, err
	}
	t.dismissRescuer = dismiss
	return t, nil
}

// OpenTty takes over another terminal, such as an SSH session's. Only env describes it; this
// process's own variables are ignored. The tty's Drain must end a Read that is waiting, and
// its Write must not block for ever.
func OpenTty(tty tcell.Tty, env Environment) (*Terminal, error) {
	if env("TERM") == "dumb" {
		return nil, errors.New("this terminal cannot move its cursor (TERM=dumb); use another")
	}
	ignoreProcess()
	info := env.describe()
	t := &Terminal{
		tty: guard(tty), traits: env.traits(info), painter: newPainter(info), events: make(chan Event, waitingEvents),
		interrupted: make(chan struct{}), closing: make(chan struct{}), drained: make(chan struct{}),
	}
	var err error
	if t.screen, err = tcell.NewTerminfoScreenFromTtyTerminfo(t.tty, info); err == nil {
		err = t.screen.Init()
	}
	if err != nil {
		return nil, fmt.Errorf("open the terminal: %w", err)
	}
	t.screen.EnableMouse(tcell.MouseButtonEvents)
	t.screen.EnablePaste()
	go t.listen()
	return t, nil
}

// Size implements [Display].
func (t *Terminal) Size() (width, height int) { return t.screen.Size() }

// Traits implements [Display].
func (t *Terminal) Traits() Traits { return t.traits }

// Events implements [Display].
func (t *Terminal) Events() <-chan Event { return t.events }

// Interrupted is closed at the first Ctrl+C, even if nobody is reading the events.
func (t *Terminal) Interrupted() <-chan struct{} { return t.interrupted }

// Show implements [Display].
func (t *Terminal) Show(frame Frame) {
	t.drawing.Lock()
	defer t.drawing.Unlock()
	if t.isClosing() {
		return
	}
	canvas, theme := frame.Canvas, t.traits.Theme(frame.Theme)
	if t.traits.ASCII {
		canvas = asciiCanvas(canvas)
	}
	width, height := canvas.Size()
	for y := range height {
		for x := range width {
			if cell := canvas.At(x, y); cell.Glyph != "" {
				t.screen.Put(x, y, cell.Glyph, t.painter.style(theme, cell))
			}
		}
	}
	t.screen.HideCursor()
	if frame.Cursor != nil {
		t.screen.ShowCursor(frame.Cursor.X, frame.Cursor.Y)
	}
	t.screen.Show()
}

// redraw draws everything again, in case another program has written on the screen.
func (t *Terminal) redraw() {
	// Lock could deadlock: Close holds this lock while it waits for listen, which calls us.
	if t.drawing.TryLock() {
		defer t.drawing.Unlock()
		if !t.isClosing() {
			t.screen.Sync()
		}
	}
}

// Close restores the terminal. Any goroutine may call it, more than once.
func (t *Terminal) Close() {
	t.close.Do(func() {
		close(t.closing)
		t.drawing.Lock()
		defer t.drawing.Unlock()
		// Fini hangs if there is unread input. So first stop the input. Then let tcell stop
		// its goroutines, while ours is still reading and discarding their events.
		t.tty.stopInput()
		_ = t.screen.Suspend() // it never fails
		t.screen.Fini()
		<-t.drained
		if t.dismissRescuer != nil {
			t.dismissRescuer()
		}
	})
}

func (t *Terminal) isClosing() bool {
	select {
	case <-t.closing:
		return true
	default:
		return false
	}
}

// listen passes on tcell's events until the terminal is closed.
func (t *Terminal) listen() {
	defer close(t.drained)
	hangUp := sync.OnceFunc(func() { close(t.events) })
	defer hangUp()
	input, gone := translator{redraw: t.redraw}, false
	for raw := t.screen.PollEvent(); raw != nil; raw = t.screen.PollEvent() {
		t.tty.understood()
		if _, failed := raw.(*tcell.EventError); failed || gone {
			gone = true
			hangUp()
			continue
		}
		for _, event := range input.translate(raw) {
			if event.Kind == Interrupt {
				t.interrupt.Do(func() { close(t.interrupted) })
			}
			select {
			case t.events <- event:
			case <-t.closing:
			}
		}
	}
}
