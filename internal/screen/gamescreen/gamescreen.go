// Package gamescreen shows a game's own screen as a widget. It knows no particular game.
package gamescreen

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/buttons"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// The smallest canvas that a game's screen is given.
const (
	Width  = 80
	Height = 18
	// A game that says it is narrow may also be given this.
	narrowWidth  = 48
	narrowHeight = 24
)

// Screen runs a game's own screen. It keeps the screen's clocks. If the game's code
// fails, it shows what happened, and starts a new screen: at the next view, or for a packed
// game after a pause.
type Screen struct {
	// Context is what the screen is told. Its owner sets Reviewing, Preferences and
	// Files, and reads Typing and TakesEscape. The Screen sets the rest.
	Context game.Context
	// Pending counts the unanswered moves. It is nil where none are sent.
	Pending func() int
	// Fault is the latest fault in the game's code, if there was one.
	Fault *runner.Fault

	game      *runner.Game
	screen    *runner.Screen // nil before the first view, and after a failure
	failed    string
	view      protocol.View
	area      ui.Rect
	held      heldKeys
	lastPress lastPress
	// These are for a web page. buttons are those of the instructions.
	canvases [2]*game.Canvas
	buttons  []display.Button
	// early is mail that came before the first view. The next ticks pass it to the screen.
	early []json.RawMessage

	timer timer
	// viewed is what the timer read when the view came.
	viewed time.Duration
	// restartAt is when a packed game that failed gets a new screen, after its pause.
	restartAt time.Time
	pause     time.Duration
}

// New returns a screen with the game's default preferences and no view yet.
func New(g *runner.Game, seat game.Seat) *Screen {
	preferences, _ := settings.Resolve(g.Preferences, nil) // anygame has checked the defaults
	return &Screen{
		game: g, timer: timer{set: time.Now()}, held: heldKeys{}, buttons: buttons.Of(g.Instructions.Controls),
		Context: game.Context{
			Seat: seat, Theme: game.Dark, Preferences: preferences, Files: map[string][]byte{},
			MouseX: -1, MouseY: -1, Width: Width, Height: Height,
		},
	}
}

// Update shows a whole view. Game time runs on from it unless the table is paused or over.
func (s *Screen) Update(view protocol.View) {
	s.view, s.viewed, s.Context.Result = view, s.timer.now(), view.Result
	s.showView()
}

func (s *Screen) showView() {
	if s.screen == nil && !time.Now().Before(s.restartAt) {
		s.screen, s.failed, s.restartAt = s.game.NewScreen(&s.Context), "", time.Time{}
	}
	s.run(func() error { return s.screen.Update(s.view.View) })
}

// Close frees the game's screen.
func (s *Screen) Close() {
	if s.screen != nil {
		s.screen.Close()
		s.screen = nil
	}
}

// SetTime moves the game time of the latest view, for a review that keeps its own.
func (s *Screen) SetTime(now game.Time) { s.view.Time, s.viewed = now, s.timer.now() }

// Handle gives the screen a key or a click, and returns its move, if any.
func (s *Screen) Handle(event display.Event) (move json.RawMessage) {
	s.Track(event)
	s.run(func() (err error) {
		switch {
		case event.Kind == display.Press:
			move, err = s.screen.Key(event.Key)
		case event.Kind == display.Click && s.area.Holds(event.X, event.Y):
			move, err = s.screen.Click(event.X-s.area.X, event.Y-s.area.Y)
		case event.Kind == display.Paste && s.Context.Typing:
			for _, r := range event.Text {
				if move == nil && err == nil && display.IsCharacter(game.Key(r)) {
					move, err = s.screen.Key(game.Key(r))
				}
			}
		}
		return err
	})
	return move
}

// Tick lets the screen animate, and returns its move, if any.
func (s *Screen) Tick() (move json.RawMessage) {
	defer s.held.tick()
	if !s.restartAt.IsZero() {
		s.showView()
	}
	if len(s.early) > 0 && s.screen != nil {
		data := s.early[0]
		s.early = s.early[1:]
		s.run(func() (err error) { move, err = s.screen.Mail(data); return err })
		return move
	}
	s.run(func() (err error) { move, err = s.screen.Tick(); return err })
	return move
}

// Animated reports whether the screen needs every tick.
func (s *Screen) Animated() bool { return s.screen == nil || !s.screen.FollowsViews() }

// Mail gives the screen game data, and returns its move, if any.
func (s *Screen) Mail(data json.RawMessage) (move json.RawMessage) {
	if s.view.View == nil || len(s.early) > 0 && s.screen != nil {
		s.early = append(s.early, data)
		return nil
	}
	s.run(func() (err error) { move, err = s.screen.Mail(data); return err })
	return move
}

// Controls returns the game's keys that matter now.
func (s *Screen) Controls() (controls []game.Control) {
	s.run(func() (err error) { controls, err = s.screen.Controls(); return err })
	return controls
}

// MyTurn reports whether the game is waiting for this seat.
func (s *Screen) MyTurn() (mine bool) {
	s.run(func() (err error) { mine, err = s.screen.MyTurn(); return err })
	return mine
}

// Fits reports whether a rectangle is large enough for any game.
func Fits(r ui.Rect) bool { return r.W >= Width && r.H >= Height }

func (s *Screen) fits(r ui.Rect) bool {
	return Fits(r) || s.game.Narrow && r.W >= narrowWidth && r.H >= narrowHeight
}

// Draw paints the game, or says why it cannot.
func (s *Screen) Draw(f *ui.Frame, r ui.Rect) {
	s.area, s.Context.Theme, s.Context.ASCII = ui.Rect{}, f.Theme, f.ASCII
	if f.Describes() {
		s.describe(f)
		return
	}
	if !s.fits(r) {
		drawTooSmall(f, r)
		return
	}
	s.area, s.Context.Width, s.Context.Height, f.Motion = r, r.W, r.H, f.Motion || s.game.Hover
	s.run(func() error { return s.screen.Draw(f.In(r)) })
	f.Typing = f.Typing || s.Context.Typing
	if s.failed != "" {
		f.In(r).Fill(ui.Plain)
		f.Notice(r, s.failed, ui.Warning)
	}
}

// drawTooSmall uses the longest wording that is not itself cut off.
func drawTooSmall(f *ui.Frame, r ui.Rect) {
	all, size := f.All(), fmt.Sprintf("%dx%d", display.UsualWidth, display.UsualHeight)
	for _, text := range []string{
		fmt.Sprintf("This window is %dx%d. Make it %s, or the font smaller, to see the game.", all.W, all.H, size),
		"Enlarge to " + size, size,
	} {
		if len(game.Wrap(text, r.W)) <= r.H && r.W >= len(size) {
			f.Notice(r, text, ui.Warning)
			return
		}
	}
}

// run calls one of the screen's handlers, if there is a screen.
func (s *Screen) run(handler func() error) {
	if s.screen == nil {
		return
	}
	now := s.timer.now()
	s.Context.Clock, s.Context.Now = gameTime(now), s.view.Time
	if s.view.Status != protocol.Paused && s.view.Result == nil {
		s.Context.Now += gameTime(now - s.viewed)
	}
	s.Context.Held = s.held.at(time.Now())
	if s.Pending != nil {
		s.Context.Pending = s.Pending()
	}
	err := handler()
	if err == nil {
		return
	}
	s.Close()
	s.Context.Typing, s.Context.TakesEscape = false, false
	s.failed = fmt.Sprintf("This world cannot show that version of %s (%v).", s.game.Title, err)
	if fault := runner.AsFault(err); fault != nil {
		s.failed = fmt.Sprintf("The screen of %s failed: %v. The game itself is safe.", s.game.Title, fault)
		s.Fault = fault
	}
	// The pause grows, so that a screen which always loops does not keep a core busy.
	if s.game.Digest != "" {
		s.pause = min(max(2*s.pause, 3*time.Second), time.Minute)
		s.restartAt = time.Now().Add(s.pause)
	}
}

func gameTime(d time.Duration) game.Time { return game.Time(d.Milliseconds()) }

// Keys returns the keys that a game lists, in its instructions or just now, for a [ui.KeyUser].
func (s *Screen) Keys() (keys []game.Key) {
	if s.Context.Typing {
		return nil
	}
	for _, control := range slices.Concat(s.game.Instructions.Controls, s.Controls()) {
		keys = append(keys, control.Keys...)
	}
	return keys
}
