package spectator

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/gamescreen"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// Table is one table that is being watched. It has two goroutines: readLoop takes the
// universe's messages, and gameLoop calls the game's code.
type Table struct {
	stop   context.CancelFunc
	used   time.Time
	events chan display.Event

	mu    sync.Mutex
	state State
	// The console sets these each time that it draws, and gameLoop clears them.
	wantsGauges  bool
	wantsPicture *picture
}

// State is what is known of a table.
type State struct {
	View protocol.View
	// Log is the latest news and chat.
	Log    []ui.Line
	Gauges []game.Gauge
	// Problem says why there is nothing to see, or nothing more.
	Problem string

	game *runner.Game
	// views counts the views, so that the game is given each one only once.
	views   int
	picture picture
}

// picture is a game's screen, drawn in one area of a frame of its own.
type picture struct {
	frame    *ui.Frame
	area     ui.Rect
	controls []game.Control
}

const (
	keptLogLines = 20
	// waitingEvents is how many keys may wait for the game's code. More are dropped.
	waitingEvents = 64
)

func watch(loop *ui.Loop, conn client.Conn, name string, games runner.Games) *Table {
	ctx, stop := context.WithCancel(loop.Context())
	context.AfterFunc(ctx, func() { conn.Close(link.Goodbye) })
	t := &Table{stop: stop, events: make(chan display.Event, waitingEvents)}
	loop.Go(func() { t.readLoop(conn, name, games) })
	loop.Go(func() { t.gameLoop(ctx, func() { loop.Post(ctx, func() {}) }) })
	return t
}

// State returns the latest state.
func (t *Table) State() (state State) {
	t.update(func(s *State) { state = *s })
	return state
}

// Progress is like [Table.State], and also keeps the state's Gauges up to date.
func (t *Table) Progress() State {
	t.update(func(*State) { t.wantsGauges = true })
	return t.State()
}

// Handle passes a key or a click to the game's screen. Any move that it makes is dropped.
func (t *Table) Handle(event display.Event) {
	select {
	case t.events <- event:
	default:
	}
}

// Draw paints the latest picture of the game, asks for the next, and returns the game's keys.
func (t *Table) Draw(f *ui.Frame, r ui.Rect) []game.Control {
	blank := &ui.Frame{Frame: display.Frame{Canvas: game.NewCanvas(f.Canvas.Size()), Theme: f.Theme}, ASCII: f.ASCII}
	t.update(func(*State) { t.wantsPicture = &picture{frame: blank, area: r} })
	switch s := t.State(); {
	case s.Problem != "":
		f.Notice(r, s.Problem, ui.Warning)
	case s.picture.frame == nil || s.picture.area != r:
		f.Notice(r, "Loading…", ui.Faint)
	default:
		f.In(r).Copy(s.picture.frame.In(r))
		return s.picture.controls
	}
	return nil
}

// update calls a function with the lock held.
func (t *Table) update(change func(*State)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change(&t.state)
}

func (t *Table) readLoop(conn client.Conn, name string, games runner.Games) {
	for err := conn.Send(protocol.Join{Table: name, Watch: true}); err == nil; {
		var message protocol.Message
		message, err = conn.Receive()
		var g *runner.Game
		if joined, ok := message.(protocol.Joined); ok {
			g, _ = games.Version(joined.Game, joined.Digest, nil) // the table has just loaded it
		}
		t.update(func(s *State) { s.apply(message, g) })
	}
}

func (s *State) apply(message protocol.Message, g *runner.Game) {
	var line ui.Line
	switch m := message.(type) {
	case protocol.Joined:
		s.game = g
	case protocol.View:
		s.View, s.views = m, s.views+1
	case protocol.Mail:
		line = ui.Styled(m.Text, ui.Plain)
	case protocol.Said:
		line = ui.Styled(m.Name+": ", ui.NameStyle(m.Name)).Add(m.Text, ui.Plain)
	case protocol.Refused:
		s.Problem = m.Reason
	case protocol.Left:
		s.Problem = m.Reason
	}
	if line.String() != "" {
		// This makes a new slice, because the console may be drawing the old one.
		s.Log = slices.Concat(s.Log[max(len(s.Log)-keptLogLines+1, 0):], []ui.Line{line})
	}
}

// gameLoop makes the gauges and the picture, when the console has asked for them.
func (t *Table) gameLoop(ctx context.Context, redraw func()) {
	var screen *gamescreen.Screen
	var gaugedViews, drawnViews int
	ticker := time.NewTicker(ui.TickEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			if screen != nil {
				screen.Close()
			}
			return
		case event := <-t.events:
			if screen != nil {
				screen.Handle(event)
			}
			continue
		case <-ticker.C:
		}
		s, wantsGauges, p := t.takeWork()
		if s.game == nil || s.views == 0 {
			continue
		}
		if wantsGauges && gaugedViews != s.views {
			if gaugedViews = s.views; t.updateGauges(s) {
				redraw()
			}
		}
		if p == nil {
			continue
		}
		if screen == nil {
			screen = gamescreen.New(s.game, game.Spectator)
		}
		if drawnViews != s.views {
			drawnViews = s.views
			screen.Update(s.View)
		}
		screen.Tick()
		screen.Draw(p.frame, p.area)
		p.controls = screen.Controls()
		t.update(func(s *State) { s.picture = *p })
		redraw()
	}
}

func (t *Table) takeWork() (s State, wantsGauges bool, wantsPicture *picture) {
	t.mu.Lock()
	defer t.mu.Unlock()
	wantsGauges, wantsPicture, t.wantsGauges, t.wantsPicture = t.wantsGauges, t.wantsPicture, false, nil
	return t.state, wantsGauges, wantsPicture
}

// updateGauges reports whether they changed. If the game's Progress panics, there are none.
func (t *Table) updateGauges(old State) bool {
	gauges, err := old.game.Progress(old.View.View)
	t.update(func(s *State) {
		s.Gauges = gauges
		if fault := runner.AsFault(err); fault != nil && fault.Kind == runner.TooSlow {
			s.Problem = fmt.Sprintf("The screen of %s failed: %v.", s.game.Title, fault)
		}
	})
	return !slices.Equal(gauges, old.Gauges)
}
