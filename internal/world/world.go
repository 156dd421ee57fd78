// Package world is the program that a player sees: the menu, the lobby, and the frame
// around a game's own screen.
//
// It is a stack of pages and one loop. The loop takes a key, a message from the
// universe or a tick, hands it to a page, and draws. Only that goroutine touches a page.
//
// To follow a key, read world.step, table.handle and table.play. To follow a view back,
// read session.receive, table.receive and table.draw.
//
// [Run] starts a world at home, on the player's own machine. [RunGuest] starts one on
// somebody else's behalf. All that reads a file, hosts or dials an address hangs from
// the type home, and a guest has none.
//
// This package knows no particular game, and neither the universe's code nor its store.
package world

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/home/profile"
)

const (
	// idleTick is often enough for ages and banners.
	idleTick = 250 * time.Millisecond
	// longestUndrawn limits how long a stream of input may put off the drawing.
	longestUndrawn = 40 * time.Millisecond
	// stillAfter is how long a picture stays the same before it is drawn less often.
	stillAfter = 600 * time.Millisecond
)

type world struct {
	ctx         context.Context
	display     display.Display
	games       runner.List
	preferences *profile.Preferences
	home        *home // nil for a guest
	// changed hears of anything that is worth remembering.
	changed func()
	// download stands in for saving a file, at a door that can.
	download func(table, record string)

	pages   []page
	session *session // nil away from a universe
	frame   *ui.Frame
	flashed flash
	// drawn is when a frame was last made, and shown when one last differed.
	drawn, shown time.Time
	onlyTicked   bool

	// results brings the last step of background work to the loop.
	results chan func()
	working sync.WaitGroup

	// These texts are printed afterwards, and err is why the world ended.
	warnings, crash, farewell string
	err                       error
}

func newWorld(d display.Display, games runner.List, preferences *profile.Preferences) *world {
	return &world{
		display: d, games: games, preferences: preferences,
		changed: func() {}, frame: &ui.Frame{}, results: make(chan func()),
	}
}

// run calls begin to open the first pages, and runs until the last is closed.
func (w *world) run(ctx context.Context, begin func()) (farewell string, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the world panicked, but no move is lost: %v\n%s", value, debug.Stack())
		}
		farewell = strings.TrimSpace(w.warnings + w.crash + "\n" + w.farewell)
	}()
	defer w.working.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer w.closeAll()
	w.ctx = ctx
	begin()
	tick := time.NewTimer(ui.TickEvery)
	defer tick.Stop()
	for len(w.pages) > 0 {
		w.step(tick)
	}
	return "", w.err
}

// step draws, and handles the next thing that happens.
func (w *world) step(tick *time.Timer) {
	events := w.display.Events()
	var arrivals <-chan client.Arrival
	if w.session != nil {
		arrivals = w.session.client.Arrivals()
		if w.session.behind() {
			events = nil
		}
	}
	if w.shouldDraw(len(events) + len(arrivals)) {
		w.draw()
	}
	w.onlyTicked = false
	select {
	case event, open := <-events:
		if !open || event.Kind == display.Interrupt {
			w.closeAll()
		} else {
			w.handle(w.frame.Translate(event))
		}
	case arrival := <-arrivals:
		w.session.receive(arrival)
	case finish := <-w.results:
		finish()
	case <-tick.C:
		tick.Reset(w.tick())
		w.onlyTicked = true
	case <-w.ctx.Done():
		w.closeAll()
	}
}

// shouldDraw saves drawing while more input is waiting, and while a picture stands
// still, since a universe draws for each of its guests.
func (w *world) shouldDraw(waiting int) bool {
	switch undrawn := time.Since(w.drawn); {
	case waiting > 0:
		return undrawn > longestUndrawn
	case w.onlyTicked && time.Since(w.shown) > stillAfter:
		return undrawn >= idleTick
	}
	return true
}

func (w *world) handle(event display.Event) {
	if event.Key == display.KeyF2 {
		w.nextTheme()
	} else {
		w.top().handle(event)
	}
}

// tick returns how long to wait for the next.
func (w *world) tick() time.Duration {
	next := idleTick
	for _, p := range slices.Clone(w.pages) {
		if moving, ok := p.(ticker); ok {
			moving.tick()
			next = ui.TickEvery
		}
	}
	return next
}

func (w *world) draw() {
	f := ui.NewFrame(w.display, w.theme())
	// Dialogs lie over the page beneath them, but only the top one is shown.
	for _, p := range slices.Backward(w.pages) {
		if _, over := p.(*dialog); !over {
			p.draw(f)
			break
		}
	}
	if d, ok := w.top().(*dialog); ok {
		d.draw(f)
	}
	if w.session != nil {
		w.session.drawBanner(f)
	}
	if time.Now().Before(w.flashed.until) {
		f.Banner(w.flashed.text, w.flashed.colour)
	}
	if !f.Same(w.frame.Frame) {
		w.display.Show(f.Frame)
		w.shown = time.Now()
	}
	w.frame, w.drawn = f, time.Now()
}

// background runs slow work off the loop. The work may touch pages only through the
// functions that it passes to onLoop, which are dropped once its context has ended.
func (w *world) background(ctx context.Context, work func(onLoop func(func()))) {
	onLoop := func(finish func()) {
		select {
		case w.results <- func() {
			if ctx.Err() == nil {
				finish()
			}
		}:
		case <-ctx.Done():
		}
	}
	w.working.Go(func() {
		defer func() {
			// A panic here would end the process with the terminal still raw.
			if value := recover(); value != nil {
				report := fmt.Sprintf("%v\n%s", value, debug.Stack())
				onLoop(func() { panic(report) })
			}
		}()
		work(onLoop)
	})
}

func rest(ctx context.Context, pause time.Duration) {
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	}
}
