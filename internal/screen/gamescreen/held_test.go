package gamescreen

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// tellingScreen returns a screen whose moves say what its context holds.
func tellingScreen() *Screen {
	type world = game.World[int, int]
	s := New(runner.Compiled(game.Game[int, string, int, int]{
		Name: "telling",
		Rules: game.Rules[int, string, int]{
			Move: func(*int, game.Step, game.Seat, string) error { return nil },
			View: func(*int, game.Table, game.Seat) int { return 0 },
		},
		Screen: game.Screen[int, string, int]{
			Hover: true,
			Draw:  func(w *world, c *game.Canvas) { c.Text(0, 0, fmt.Sprint(w.MouseX, w.MouseY), game.Style{}) },
			Tick:  func(w *world) (string, bool) { return fmt.Sprint(w.Held), true },
			Click: func(w *world, _, _ int) (string, bool) {
				return fmt.Sprint(w.MouseX, w.MouseY, w.Width, w.Height), true
			},
		},
	}), 0)
	s.Update(protocol.View{View: json.RawMessage("0")})
	return s
}

func TestHeldKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := tellingScreen()
		after := func(wait time.Duration, want, why string) {
			t.Helper()
			time.Sleep(wait)
			if got := string(s.Tick()); got != `"map[`+want+`]"` {
				t.Errorf("%s: %s", why, got)
			}
		}
		s.Handle(display.Event{Kind: display.Press, Key: "W", Releases: true})
		s.Handle(display.Event{Kind: display.Press, Key: "d", Releases: true})
		after(ui.TickEvery, "d:true w:true", "two keys are down")
		s.Track(display.Event{Kind: display.Release, Key: "W"})
		after(time.Minute, "d:true", "one key was let go")
		s.Track(display.Event{Kind: display.Release, Key: "d"})
		s.Handle(display.Event{Kind: display.Press, Key: "a", Releases: true})
		s.Track(display.Event{Kind: display.Release, Key: "a"})
		after(ui.TickEvery, "a:true", "a tap between two ticks")
		after(ui.TickEvery, "", "the tap is over")
		for range 5 {
			s.Handle(display.Pressed(game.KeyUp))
			after(2*ui.TickEvery, "up:true", "a key repeats")
		}
		after(ui.TickEvery, "", "the repeats have stopped")
	})
}

func TestAScreenHasTheMouseAndItsOwnSize(t *testing.T) {
	s := tellingScreen()
	draw := func() string {
		f := &ui.Frame{Frame: display.Frame{Canvas: game.NewCanvas(100, 30)}}
		if s.Draw(f, ui.Rect{X: 2, Y: 1, W: 90, H: 20}); !f.Motion {
			t.Error("the screen did not ask for the mouse's motion")
		}
		return f.In(ui.Rect{X: 2, Y: 1, W: 9, H: 1}).String()
	}
	unseen := draw()
	s.Track(display.Event{Kind: display.Motion, X: 7, Y: 4})
	inside := draw()
	s.Track(display.Event{Kind: display.Motion, X: 7, Y: 25})
	if got := unseen + inside + draw(); got != "-1 -1\n5 3\n-1 -1\n" {
		t.Errorf("the mouse was at\n%s", got)
	}
	if got := string(s.Handle(display.Event{Kind: display.Click, X: 3, Y: 3})); got != `"1 2 90 20"` {
		t.Errorf("a click saw %s", got)
	}
}

func TestAGameScreenKeepsEarlyMailAndTheTime(t *testing.T) {
	type world = game.World[string, int]
	g := runner.Compiled(game.Game[int, int, int, string]{
		Name: "clock",
		Rules: game.Rules[int, int, int]{
			Move: func(*int, game.Step, game.Seat, int) error { return nil },
			View: func(*int, game.Table, game.Seat) int { return 0 },
		},
		Screen: game.Screen[string, int, int]{
			Mail: func(w *world, data json.RawMessage) (int, bool) { w.Local += string(data); return 0, false },
			Draw: func(w *world, c *game.Canvas) { c.Text(0, 0, fmt.Sprint(w.Local, " at ", w.Now), game.Style{}) },
		},
	})
	synctest.Test(t, func(t *testing.T) {
		stage := New(g, 0)
		stage.Mail(json.RawMessage("1"))
		for status, want := range map[protocol.Status]string{protocol.Playing: "1 at 1500", protocol.Paused: "1 at 500"} {
			stage.Update(protocol.View{View: json.RawMessage("0"), Time: 500, Status: status})
			time.Sleep(time.Second)
			stage.Tick()
			f := ui.NewFrame(display.NewMemory(80, 18, display.Traits{}), game.Dark)
			if stage.Draw(f, f.All()); strings.TrimSpace(f.Canvas.String()) != want {
				t.Errorf("%s: got %q, want %q", status, f.Canvas, want)
			}
		}
	})
}
