package display

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"

	"github.com/universe/universe/internal/engine/plaintext"
)

// ErrNoTerminal is the error for input or output that is a file or a pipe.
var ErrNoTerminal = errors.New("this needs a terminal, and its input or output is not one")

const (
	// waitingEvents is how many events can wait to be read.
	waitingEvents = 256
	// escapePause is how long Esc must stand alone to be a key, and not the start of a sequence.
	escapePause = 50 * time.Millisecond
)

// Questions for the terminal. It answers among the keys, if it knows them.
const (
	askKitty = "\x1b[?u"
	// askWidth draws one character on the second row, asks where the cursor is, and erases it.
	askWidth   = "\x1b[2;1H─\x1b[6n\x1b[2K"
	wideAnswer = "2;3R"
)

// Terminal is a [Display] in a terminal. Close restores the terminal.
type Terminal struct {
	screen  tcell.Screen
	tty     *outputTty
	traits  Traits
	painter painter
	events  chan Event
	// dismissRescuer is nil for a terminal that is not this process's own.
	dismissRescuer func()

	interrupted, closing chan struct{}
	interrupt, close     sync.Once
	listening            sync.WaitGroup

	// The goroutine that reads the input sets these. spoilt means that the terminal may no
	// longer show what was drawn.
	kitty, wideAmbiguous, spoilt atomic.Bool

	// drawing guards the rest, and keeps Close from restoring the terminal in the middle of a frame.
	drawing    sync.Mutex
	shown      Frame
	kittyFlags int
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
		tty:    &outputTty{Tty: tty, typed: make(chan []byte), resized: make(chan struct{}, 1)},
		traits: env.traits(info), painter: newPainter(info), events: make(chan Event, waitingEvents),
		interrupted: make(chan struct{}), closing: make(chan struct{}),
	}
	t.wideAmbiguous.Store(env.wideAmbiguous())
	var err error
	if t.screen, err = tcell.NewTerminfoScreenFromTtyTerminfo(t.tty, info); err == nil {
		err = t.screen.Init()
	}
	if err != nil {
		return nil, fmt.Errorf("open the terminal: %w", err)
	}
	t.screen.EnableMouse(tcell.MouseButtonEvents)
	t.screen.EnablePaste()
	t.screen.EnableFocus()
	fromTcell := make(chan tcell.Event)
	t.listening.Go(func() { t.screen.ChannelEvents(fromTcell, t.closing) })
	t.listening.Go(func() { t.listen(fromTcell) })
	if !t.traits.ASCII {
		t.write(askWidth)
	}
	if info.XTermLike {
		t.write(askKitty)
	}
	return t, nil
}

// write sends a sequence that tcell has no method for. If the terminal has gone, listen finds out.
func (t *Terminal) write(sequence string) { _, _ = io.WriteString(t.tty, sequence) }

// Size implements [Display].
func (t *Terminal) Size() (width, height int) {
	size, _ := t.tty.WindowSize() // there is always a size
	return size.Width, size.Height
}

// Traits implements [Display].
func (t *Terminal) Traits() Traits {
	traits := t.traits
	traits.ASCII = traits.ASCII || t.wideAmbiguous.Load()
	return traits
}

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
	if t.spoilt.Swap(false) {
		t.shown.Canvas = nil
		t.screen.Clear()
		t.screen.Sync() // this also gives tcell the new size
	}
	t.paint(frame)
	t.setModes(frame)
	t.screen.Show()
	t.shown = frame
}

// paint gives tcell the cells that have changed.
func (t *Terminal) paint(frame Frame) {
	canvas, theme, wideAmbiguous := frame.Canvas, t.traits.Theme(frame.Theme), t.wideAmbiguous.Load()
	width, height := canvas.Size()
	everything := !sameSize(t.shown.Canvas, canvas) || t.shown.Theme != frame.Theme
	for y := range height {
		for x := range width {
			cell := canvas.At(x, y)
			if cell.Glyph == "" || !everything && cell == t.shown.Canvas.At(x, y) {
				continue
			}
			if !t.traits.ASCII && (!wideAmbiguous || !isAmbiguous(cell.Glyph)) {
				t.screen.Put(x, y, cell.Glyph, t.painter.style(theme, cell))
				continue
			}
			for i, r := range ASCII(cell.Glyph) {
				cell.Glyph = string(r)
				t.screen.Put(x+i, y, cell.Glyph, t.painter.style(theme, cell))
			}
		}
	}
}

// setModes follows all of a frame but its cells.
func (t *Terminal) setModes(frame Frame) {
	t.screen.HideCursor()
	if frame.Cursor != nil {
		t.screen.ShowCursor(frame.Cursor.X, frame.Cursor.Y)
	}
	if frame.Typing {
		t.screen.SetCursorStyle(tcell.CursorStyleDefault)
	} else {
		t.screen.SetCursorStyle(tcell.CursorStyleSteadyUnderline) // a block would hide the hero
	}
	if frame.Motion && !t.shown.Motion {
		t.screen.EnableMouse(tcell.MouseButtonEvents, tcell.MouseMotionEvents)
	} else if !frame.Motion && t.shown.Motion {
		t.screen.EnableMouse(tcell.MouseButtonEvents)
	}
	if frame.Title != t.shown.Title {
		t.screen.SetTitle(plaintext.Printable(frame.Title))
	}
	if frame.Bells > t.shown.Bells {
		t.write("\a")
	}
	if flags := kittyFlagsFor(frame.Typing); flags != t.kittyFlags && t.kitty.Load() {
		t.kittyFlags = flags
		t.write(fmt.Sprintf("\x1b[=%du%s", flags, askKitty))
	}
}

// CanSuspend reports whether there is a shell on this machine to go back to.
func (t *Terminal) CanSuspend() bool { return hasJobControl && t.dismissRescuer != nil }

// Suspend gives the terminal back to the shell, and stops this process until the person types fg.
func (t *Terminal) Suspend() error {
	t.drawing.Lock()
	defer t.drawing.Unlock()
	if t.isClosing() {
		return nil
	}
	t.spoilt.Store(true)
	t.kittyFlags = 0
	return errors.Join(t.screen.Suspend(), stopJob(), t.screen.Resume())
}

// Close restores the terminal. Any goroutine may call it, more than once.
func (t *Terminal) Close() {
	t.close.Do(func() {
		close(t.closing)
		t.drawing.Lock()
		defer t.drawing.Unlock()
		t.screen.Fini()
		t.listening.Wait()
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

// listen decodes the input, until the terminal is closed, hangs up or talks nonsense.
func (t *Terminal) listen(fromTcell <-chan tcell.Event) {
	defer close(t.events)
	var input decoder
	var pause <-chan time.Time
	for len(input.unfinished)+len(input.wrapped) <= longestSequence {
		var events []Event
		select {
		case typed := <-t.tty.typed:
			events, pause = input.decode(typed), nil
			if input.mayBeEscape() {
				pause = time.After(escapePause)
			}
		case <-pause:
			events = input.paused()
		case <-t.tty.resized:
			events = []Event{{Kind: Resize}}
		case event, open := <-fromTcell:
			if _, failed := event.(*tcell.EventError); failed || !open {
				return
			}
		}
		if t.learn(input.answers) {
			events = append(events, Event{Kind: Resize})
		}
		for _, event := range events {
			t.report(event)
		}
	}
}

// learn keeps the terminal's answers, and reports whether any was news.
func (t *Terminal) learn(a answers) bool {
	isKitty := a.kitty && !t.kitty.Swap(true)
	isWide := a.wideAmbiguous && !t.wideAmbiguous.Swap(true)
	return isKitty || isWide
}

func (t *Terminal) report(event Event) {
	if event.Kind == Interrupt {
		t.interrupt.Do(func() { close(t.interrupted) })
	}
	if event.Kind == Resize {
		t.spoilt.Store(true)
	}
	select {
	case t.events <- event:
	case <-t.closing:
	}
}
