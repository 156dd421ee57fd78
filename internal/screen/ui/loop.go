package ui

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

const (
	// TickEvery is the time between ticks while something is animated.
	TickEvery = 50 * time.Millisecond
	// IdleTick is the time between ticks while nothing on the screen is animated.
	IdleTick = 250 * time.Millisecond
	// longestUndrawn limits how long a stream of input may delay the drawing.
	longestUndrawn = 40 * time.Millisecond
	// stillAfter is how long a picture must stay the same before it is drawn less often.
	stillAfter = 600 * time.Millisecond
	// mostPosted is how many functions may wait for the loop before their senders block.
	mostPosted = 64
)

// Loop runs a stack of pages on a display. It draws, waits for an event, a tick or a
// posted function, handles that, and draws again.
//
// Only the goroutine that called [Loop.Run] may touch a page or call a method of the
// loop. The one exception is [Loop.Post], which is how other goroutines reach it.
type Loop struct {
	// Theme is the person's choice, or "" if they have made none. F2 changes it.
	Theme game.Theme
	// OnTheme, if set, is called after the person has changed the theme.
	OnTheme func()
	// OnPanic, if set, is told of a panic in a page, and the loop goes on. Without it, a
	// panic ends [Loop.Run] with a [Panic].
	OnPanic func(Panic)
	// Intercept, if set, is offered each event before the top page, unless text is being typed.
	// It reports whether it has taken the event.
	Intercept func(display.Event) bool
	// Rest, if set, is told after each frame how much work it took, and whether the person is
	// giving input. It returns how long the loop must then go without ticking or drawing.
	Rest func(work time.Duration, active bool) time.Duration
	// Serving is true while other people's games run in this process.
	Serving bool
	// Farewell is text that the pages leave for the program to print after the loop.
	Farewell string

	display display.Display
	ctx     context.Context
	pages   []Page
	posted  chan func()
	working sync.WaitGroup
	failure error

	// frame is the last one drawn. It knows where its hints can be clicked.
	frame  *Frame
	notice notice
	input  input
	bells  int
	// drawn is when a frame was last made, and shown is when one last differed.
	drawn, shown time.Time
	// changed is true if more than a tick has happened since the last frame.
	changed bool
	pace    pace
}

// Panic is a panic that a loop recovered from.
type Panic struct{ Value, Stack string }

func (p Panic) Error() string { return p.Value + "\n" + p.Stack }

// NewLoop returns a loop with no pages.
func NewLoop(d display.Display) *Loop {
	return &Loop{display: d, frame: &Frame{}, posted: make(chan func(), mostPosted)}
}

// Run calls begin, which opens the first pages. It returns when the last page is closed,
// the person presses Ctrl+C or goes away, or the context ends.
func (l *Loop) Run(ctx context.Context, begin func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = panicOf(value)
		}
	}()
	defer l.working.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer l.CloseAll()
	l.ctx, l.failure, l.input.last = ctx, nil, time.Now()
	begin()
	l.changed, l.pace = true, newPace()
	for len(l.pages) > 0 {
		if l.pace.mayWork(l.changed) {
			l.work(l.catchUp)
		}
		if len(l.pages) > 0 {
			l.step()
		}
	}
	return l.failure
}

// catchUp ticks if that is due, and then draws if that is needed.
func (l *Loop) catchUp() {
	ticked := l.pace.tickDue
	if ticked {
		l.pace.tickIn(IdleTick) // first, so that ticks go on after a panic
		if l.tick() {
			l.pace.tickIn(TickEvery)
		}
	}
	if len(l.pages) > 0 && l.shouldDraw(ticked) {
		onlyTicked, before := !l.changed, l.shown
		l.changed, l.pace.drew = false, true
		l.draw()
		l.pace.noteFrame(onlyTicked, l.shown != before)
	}
}

// step waits for the next thing to happen, and handles it.
func (l *Loop) step() {
	select {
	case event, open := <-l.events():
		l.noteEvent(event)
		if !open || event.Kind == display.Interrupt {
			l.work(l.CloseAll)
		} else {
			l.work(func() { l.handle(l.frame.Translate(event)) })
		}
	case function := <-l.posted:
		l.changed, l.pace.answerDue = true, time.Time{}
		l.work(function)
	case <-l.pace.tick.C:
		l.pace.tickDue = true
	case <-l.pace.rested.C:
	case <-l.ctx.Done():
		l.work(l.CloseAll)
	}
}

// tick ticks the pages, and reports whether any is animated.
func (l *Loop) tick() (animated bool) {
	for _, p := range slices.Clone(l.pages) {
		if ticker, ok := p.(Ticker); ok && l.IsOpen(p) && ticker.Tick() {
			animated = true
		}
	}
	return animated
}

// events returns the display's events, or nil while a page wants them to wait.
func (l *Loop) events() <-chan display.Event {
	for _, p := range l.pages {
		if delayer, ok := p.(InputDelayer); ok && delayer.DelaysInput() {
			return nil
		}
	}
	return l.display.Events()
}

// shouldDraw skips frames while more input is waiting, and while the picture does not
// change. This matters because a universe runs a loop for each of its guests.
func (l *Loop) shouldDraw(ticked bool) bool {
	switch undrawn := time.Since(l.drawn); {
	case !l.changed && !ticked:
		return false
	case len(l.events())+len(l.posted) > 0:
		return undrawn > longestUndrawn
	case !l.changed && time.Since(l.shown) > stillAfter:
		return undrawn > IdleTick-TickEvery/2 // the last frame was drawn just after a tick
	case !l.changed && l.Rest != nil:
		return undrawn > l.pace.tickedFrameGap()
	}
	return true
}

func (l *Loop) draw() {
	f := NewFrame(l.display, l.Theme)
	l.drawPages(f)
	l.notice.draw(f)
	if f.Bells = l.bells; f.Describes() {
		f.finishDocument()
	}
	if x, y, placed := f.Canvas.Cursor(); placed && f.Cursor == nil {
		f.Cursor = &display.Point{X: x, Y: y}
	}
	if !f.Same(l.frame.Frame) {
		l.display.Show(f.Frame)
		l.shown = time.Now()
	}
	l.frame, l.drawn = f, time.Now()
}

// ShownTheme returns the theme that is on the screen.
func (l *Loop) ShownTheme() game.Theme { return l.display.Traits().Theme(l.Theme) }

// NextTheme does what F2 does.
func (l *Loop) NextTheme() {
	if l.display.Traits().Monochrome {
		l.Notify("This terminal has no colours, or NO_COLOR is set.", game.Grey)
		return
	}
	l.Theme = display.NextTheme(l.ShownTheme())
	l.notice = notice{text: "Theme: " + string(l.Theme), colour: game.Grey, until: time.Now().Add(noticeTime / 4)}
	if l.OnTheme != nil {
		l.OnTheme()
	}
}

// Touch reports whether the person has a finger and no keyboard.
func (l *Loop) Touch() bool { return l.display.Traits().Touch }

// Ring rings the display's bell.
func (l *Loop) Ring() { l.bells++ }

// Context returns a context that ends when [Loop.Run] does.
func (l *Loop) Context() context.Context { return l.ctx }

// Post has the loop call a function, unless the context has ended by then. It is for
// other goroutines only. The context must be [Loop.Context] or one made from it.
func (l *Loop) Post(ctx context.Context, function func()) {
	unlessEnded := func() {
		if ctx.Err() == nil {
			function()
		}
	}
	select {
	case l.posted <- unlessEnded:
	case <-ctx.Done():
	}
}

// Go runs slow work on a goroutine of its own. The work must return soon after
// [Loop.Context] ends, because [Loop.Run] waits for it.
func (l *Loop) Go(work func()) {
	l.working.Go(func() {
		defer func() {
			// Left alone, a panic here would end the process with the terminal still raw.
			if value := recover(); value != nil {
				recovered := panicOf(value)
				l.Post(l.ctx, func() { panic(recovered) })
			}
		}()
		work()
	})
}

// safely hands a panic to OnPanic, if there is one.
func (l *Loop) safely(work func()) {
	if l.OnPanic != nil {
		defer func() {
			if value := recover(); value != nil {
				l.OnPanic(panicOf(value))
			}
		}()
	}
	work()
}

func panicOf(value any) Panic {
	if earlier, ok := value.(Panic); ok {
		return earlier
	}
	return Panic{Value: fmt.Sprint(value), Stack: string(debug.Stack())}
}
