// Package console is the universe's own screen, for a teacher at a projector: how to
// join, who is here, the tables, the messages as they flow, and the teacher's keys.
//
// One goroutine owns the screen and never waits for the universe: the teacher's orders
// run on goroutines of their own. Nor does the universe wait for the screen: it leaves
// messages and log lines in bounded memory, where the oldest give way.
//
// It knows no terminal, socket or particular game.
package console

import (
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// Config is what a console shows.
type Config struct {
	Universe *universe.Universe
	// Addresses returns those that reach the universe now, best first.
	Addresses func() []link.Address
	// SSHPort and RacketPort are empty while those doors are shut.
	SSHPort, RacketPort, RacketGame string
	Log                             *Log
}

// page is one of the console's tabs.
type page interface {
	draw(f *ui.Frame, r ui.Rect)
	// handle reports whether the event was for this page.
	handle(event display.Event) bool
	controls() []game.Control
}

// layer is something that lies over the pages and takes every key, like a dialog.
type layer interface {
	draw(f *ui.Frame)
	// handle reports whether the layer is finished.
	handle(event display.Event) bool
}

type console struct {
	Config
	display display.Display
	theme   game.Theme
	// frame is the last one drawn, which knows where its hints are.
	frame *ui.Frame
	// animating is true if that frame shows a game, which moves by itself.
	animating bool

	// players, tables and addresses are as they were a moment ago.
	players   []universe.Player
	tables    []protocol.Table
	addresses []link.Address
	feeds     feeds

	tabs   tabs
	layers []layer
	notice notice
	// outcomes brings back what came of the teacher's orders, until closed is.
	outcomes chan func()
	closed   <-chan struct{}
	quit     context.CancelFunc

	// chosen has the settings last given in each form.
	chosen map[string]map[string]string
}

// How often the screen is drawn when no game is on it, and the addresses looked up.
const (
	refreshEvery   = 250 * time.Millisecond
	addressesEvery = 2 * time.Second
)

// Run shows the console until the teacher quits, the display goes or the context ends.
func Run(ctx context.Context, d display.Display, config Config) {
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	c := &console{
		Config: config, display: d, frame: new(ui.Frame), addresses: config.Addresses(),
		feeds:    feeds{universe: config.Universe, open: map[string]*feed{}, overdue: overdue{}},
		outcomes: make(chan func()), closed: ctx.Done(), quit: quit, chosen: map[string]map[string]string{},
	}
	c.tabs = newTabs(c)
	c.Universe.Tap(c.tabs.messages.recorder.hear)
	defer c.Universe.Tap(nil)
	defer c.feeds.close()
	go c.followAddresses()

	refresh := time.NewTicker(refreshEvery)
	defer refresh.Stop()
	for c.refresh(); ctx.Err() == nil; {
		c.safely(c.draw)
		c.safely(func() { c.await(refresh.C) })
	}
}

// await waits for the next reason to draw, and acts on it.
func (c *console) await(refresh <-chan time.Time) {
	var animate <-chan time.Time
	if c.animating {
		animate = time.After(ui.TickEvery)
	}
	select {
	case event, ok := <-c.display.Events():
		if !ok || event.Kind == display.Interrupt {
			c.quit()
			return
		}
		c.handle(c.frame.Translate(event))
	case outcome := <-c.outcomes:
		c.refresh()
		outcome()
	case <-refresh:
		c.refresh()
	case <-animate:
	case <-c.closed:
	}
}

// safely contains a panic, say in a game's settings. The console shares its process with
// the universe, and no fault in a screen is worth the class's connections.
func (c *console) safely(work func()) {
	defer func() {
		if value := recover(); value != nil {
			slog.New(c.Log.Handler()).Error("the console failed", "panic", value, "stack", string(debug.Stack()))
			c.layers = nil
			c.tabs.show(c.tabs.log)
		}
	}()
	work()
}

func (c *console) refresh() { c.players, c.tables = c.Universe.Players(), c.Universe.Tables() }

// followAddresses has a goroutine of its own, as asking the system can take a while.
func (c *console) followAddresses() {
	for {
		select {
		case <-time.After(addressesEvery):
			addresses := c.Addresses()
			c.report(func() { c.addresses = addresses })
		case <-c.closed:
			return
		}
	}
}

// report has the screen's goroutine run a function.
func (c *console) report(outcome func()) {
	select {
	case c.outcomes <- outcome:
	case <-c.closed:
	}
}

func (c *console) draw() {
	f := ui.NewFrame(c.display, c.theme)
	if c.animating = false; !c.isCovered() {
		c.drawTitle(f)
		c.tabs.draw(f)
	}
	for _, l := range c.layers {
		l.draw(f)
	}
	c.notice.draw(f)
	c.feeds.closeUnused()
	if !f.Same(c.frame.Frame) {
		c.display.Show(f.Frame)
	}
	c.frame = f
}

// isCovered reports whether a table's screen hides the pages.
func (c *console) isCovered() bool {
	if len(c.layers) == 0 {
		return false
	}
	_, watching := c.layers[0].(*watch)
	return watching
}

func (c *console) drawTitle(f *ui.Frame) {
	address, status := "", ui.Count(len(c.players), "player")
	if len(c.addresses) > 0 {
		address = c.addresses[0].HostPort()
	}
	if c.Universe.RegistrationClosed() {
		status = "registration closed · " + status
	}
	f.Title(c.Universe.Identity().Title, address, status)
	if c.Universe.ClassEnded() {
		f.Banner("The class has ended, and every table is paused. Press e to resume.", game.Orange)
	}
}

func (c *console) handle(event display.Event) {
	switch top := len(c.layers) - 1; {
	case event.Kind == display.Resize:
		c.frame.Canvas = nil // the terminal may have lost what it showed
	case event.Key == display.KeyF2:
		c.theme = display.NextTheme(c.frame.Theme)
	case top >= 0:
		// The layer may open another before it finishes.
		if c.layers[top].handle(event) {
			c.layers = append(c.layers[:top], c.layers[top+1:]...)
		}
	case isHelp(event):
		c.help()
	case !c.tabs.handle(event):
		press(c.commands(), event)
	}
}

func (c *console) open(l layer) { c.layers = append(c.layers, l) }

// table returns a table's line, if it is listed.
func (c *console) table(name string) (protocol.Table, bool) {
	for _, t := range c.tables {
		if t.Table == name {
			return t, true
		}
	}
	return protocol.Table{Table: name}, false
}
