package console

import (
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// showing is what a game's own code has made of a table's views. That code may be a
// student's, which may panic or never return, so it is called only through [feed.run].
type showing struct {
	stage    *ui.GameScreen
	controls []game.Control
	gauges   []game.Gauge
	// Each view is given to the stage and the gauges only once. These count them.
	staged, gauged int
}

// patience is how long the console waits for a game's code.
const patience = time.Second

// overdue has a channel for each game whose code is taking longer than that, which is
// closed if it ever returns. Go cannot stop it, so until then that game is not called
// again, for any table: each call could cost another processor.
type overdue map[*runner.Game]chan struct{}

func (o overdue) has(g *runner.Game) bool {
	select {
	case <-o[g]:
		delete(o, g)
	default:
	}
	return o[g] != nil
}

// run calls the game's code on a goroutine that can be left behind, with all that it has
// been given. It reports whether the work was done in time.
func (d *feed) run(work func(*showing, heard)) bool {
	s, seen, returned := d.showing, d.seen, make(chan struct{})
	if seen.game == nil || seen.views == 0 || d.overdue.has(seen.game) {
		return false
	}
	go func() {
		defer close(returned)
		defer func() { _ = recover() }() // a stage reports its own, and gauges are simply left out
		work(s, seen)
	}()
	select {
	case <-returned:
		return true
	case <-time.After(patience):
		d.overdue[seen.game], d.showing = returned, new(showing)
		return false
	}
}

// problem says why the game cannot be shown, if it cannot.
func (d *feed) problem() string {
	if d.overdue.has(d.seen.game) {
		return "The screen or the progress of " + d.seen.game.Title + " does not answer. Does it loop for ever?"
	}
	return d.seen.problem
}

// progress asks the game how far it has got.
func (d *feed) progress() []game.Gauge {
	if d.showing.gauged != d.seen.views {
		d.run(func(s *showing, seen heard) {
			s.gauged = seen.views
			s.gauges, _ = seen.game.Progress(seen.view.View)
		})
	}
	return d.showing.gauges
}

// handle gives the game's screen a key or a click. A spectator's move goes nowhere.
func (d *feed) handle(event display.Event) {
	if d.showing.stage != nil {
		d.run(func(s *showing, _ heard) { s.stage.Handle(event) })
	}
}

// drawGame paints a table's game, and returns its keys.
func (c *console) drawGame(f *ui.Frame, r ui.Rect, d *feed) []game.Control {
	c.animating = true
	// The game draws on a frame of its own, so that it cannot spoil ours if it is late.
	own := &ui.Frame{Frame: display.Frame{Canvas: game.NewCanvas(f.Canvas.Size()), Theme: f.Theme}, ASCII: f.ASCII}
	switch {
	case d.seen.problem == "" && d.run(func(s *showing, seen heard) { s.draw(own, r, seen) }):
		copyCells(f.In(r), own.In(r))
		return d.showing.controls
	case d.problem() != "":
		f.Notice(r, d.problem(), ui.Warning)
	default:
		f.Notice(r, "Loading…", ui.Faint)
	}
	return nil
}

func (s *showing) draw(f *ui.Frame, r ui.Rect, seen heard) {
	if s.stage == nil {
		s.stage = ui.NewGameScreen(seen.game, game.Spectator)
	}
	if s.staged != seen.views {
		s.staged = seen.views
		s.stage.Update(seen.view)
	}
	s.stage.Tick()
	s.stage.Draw(f, r)
	s.controls = s.stage.Controls()
}

func copyCells(to, from *game.Canvas) {
	width, height := from.Size()
	for y := range height {
		for x := range width {
			cell := from.At(x, y)
			to.Text(x, y, cell.Glyph, cell.Style)
		}
	}
}
