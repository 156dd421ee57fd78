package ui_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// countingPage counts what a loop does to it. The key "!" makes it panic.
type countingPage struct {
	keys                 string
	draws, ticks, closes int
	animated, delays     bool
}

func (p *countingPage) Draw(f *ui.Frame) {
	p.draws++
	f.Title("Counting", "", "")
}

func (p *countingPage) Handle(event display.Event) {
	if event.Key == "!" {
		panic("a bad key")
	}
	p.keys += string(event.Key)
}

func (p *countingPage) Tick() bool {
	p.ticks++
	return p.animated
}

func (p *countingPage) Close()            { p.closes++ }
func (p *countingPage) DelaysInput() bool { return p.delays }

type runningLoop struct {
	*ui.Loop
	screen *display.Memory
	page   *countingPage
	ended  chan error
}

// do runs a function on the loop, and waits until the screen has been drawn.
func (r runningLoop) do(function func()) {
	r.Post(r.Context(), function)
	synctest.Wait()
}

func (r runningLoop) press(keys ...game.Key) {
	r.screen.Press(keys...)
	synctest.Wait()
}

func withLoop(t *testing.T, test func(t *testing.T, r runningLoop)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		screen := display.NewMemory(80, 24, display.Traits{})
		r := runningLoop{ui.NewLoop(screen), screen, &countingPage{}, make(chan error, 1)}
		go func() { r.ended <- r.Run(t.Context(), func() { r.Open(r.page) }) }()
		synctest.Wait()
		test(t, r)
	})
}

func TestOnlyTheTopDialogIsDrawnAndGivenKeys(t *testing.T) {
	withLoop(t, func(t *testing.T, r runningLoop) {
		chosen := false
		r.do(func() {
			r.Tell("Lower", strings.Repeat("tall\n", 10))
			r.Choose("Upper", "", ui.Option("No", nil), ui.Option("Yes", func() { chosen = true }))
		})
		if shown := r.screen.String(); !strings.Contains(shown, "Counting") || !strings.Contains(shown, "Upper") || strings.Contains(shown, "Lower") {
			t.Errorf("the screen shows:\n%s", shown)
		}
		r.press("y", "x", game.KeyEnter, "z")
		if !chosen || r.page.keys != "z" {
			t.Errorf("chosen is %v, and the page below got %q", chosen, r.page.keys)
		}
	})
}

func TestDelayedKeysAreNotLost(t *testing.T) {
	withLoop(t, func(t *testing.T, r runningLoop) {
		r.do(func() { r.page.delays = true })
		if r.press("a", "b"); r.page.keys != "" {
			t.Errorf("the page got %q too early", r.page.keys)
		}
		if r.do(func() { r.page.delays = false }); r.page.keys != "ab" {
			t.Errorf("the page got %q", r.page.keys)
		}
	})
}

func TestAStillPictureIsTickedButSeldomDrawn(t *testing.T) {
	withLoop(t, func(t *testing.T, r runningLoop) {
		r.do(func() { r.page.animated = true })
		time.Sleep(10 * time.Second)
		synctest.Wait()
		if r.page.ticks != 200 || r.page.draws > 60 {
			t.Errorf("%d ticks and %d frames in ten seconds", r.page.ticks, r.page.draws)
		}
	})
}

func TestCancelledWorkIsNotFinished(t *testing.T) {
	withLoop(t, func(t *testing.T, r runningLoop) {
		r.do(func() {
			r.Await("Working…", func(ctx context.Context) func() {
				<-ctx.Done()
				return func() { t.Error("it was finished") }
			})
		})
		if r.press(game.KeyEnter, game.KeyEscape, "a"); r.page.keys != "a" {
			t.Errorf("the page below got %q", r.page.keys)
		}
	})
}

func TestAPanicInBackgroundWorkEndsTheLoopAndClosesItsPages(t *testing.T) {
	withLoop(t, func(t *testing.T, r runningLoop) {
		r.do(func() { r.Go(func() { panic("slow work") }) })
		recovered, _ := errors.AsType[ui.Panic](<-r.ended)
		if recovered.Value != "slow work" || !strings.Contains(recovered.Stack, "loop_test.go") || r.page.closes != 1 {
			t.Errorf("the page was closed %d times after %v", r.page.closes, recovered)
		}
	})
}

func TestALoopWithOnPanicGoesOn(t *testing.T) {
	withLoop(t, func(t *testing.T, r runningLoop) {
		var told string
		r.do(func() { r.OnPanic = func(p ui.Panic) { told = p.Value } })
		if r.press("!", "a"); told != "a bad key" || r.page.keys != "a" {
			t.Errorf("told %q, and the page got %q", told, r.page.keys)
		}
	})
}

type trackingPage struct {
	countingPage
	tracked []display.Event
}

func (p *trackingPage) Track(event display.Event) { p.tracked = append(p.tracked, event) }

func TestOnlyAPageThatAsksHearsOfReleases(t *testing.T) {
	withLoop(t, func(t *testing.T, r runningLoop) {
		send := func(events ...display.Event) {
			for _, event := range events {
				r.screen.Send(event)
			}
			synctest.Wait()
		}
		down := func(key game.Key) display.Event { return display.Event{Kind: display.Press, Key: key, Releases: true} }
		up := func(key game.Key) display.Event { return display.Event{Kind: display.Release, Key: key} }
		if send(down("a"), up("a")); r.page.keys != "a" {
			t.Errorf("a plain page got %q", r.page.keys)
		}
		tracker := &trackingPage{}
		r.do(func() { r.Open(tracker) })
		send(down("w"), down("d"), up("x"), display.Event{Kind: display.Motion})
		r.do(func() { r.Tell("In the way", "") })
		send(up("w"), display.Event{Kind: display.Blur}, up("d"))
		if !slices.Equal(tracker.tracked, []display.Event{up("w"), up("d")}) || r.InFocus() {
			t.Errorf("it tracked %+v, and being in focus is %v", tracker.tracked, r.InFocus())
		}
	})
}

func TestTheCursorRestsOnTheChosenItemWhichARussianLetterChooses(t *testing.T) {
	withLoop(t, func(t *testing.T, r runningLoop) {
		chosen := false
		r.do(func() { r.Confirm("Sure?", "", func() { chosen = true }) })
		r.press(game.KeyDown)
		if f := r.screen.Frame(); f.Cursor == nil || f.Canvas.At(f.Cursor.X+2, f.Cursor.Y).Glyph != "Y" {
			t.Errorf("the cursor is at %v on\n%s", f.Cursor, f.Canvas)
		}
		if r.press(game.KeyUp, "н"); !chosen {
			t.Error("the key in the place of y did not choose Yes")
		}
	})
}

func TestARestingLoopTakesKeysAndDrawsAfterwards(t *testing.T) {
	withLoop(t, func(t *testing.T, r runningLoop) {
		r.do(func() {
			r.page.animated = true
			r.Rest = func(_ time.Duration, active bool) time.Duration {
				return map[bool]time.Duration{true: time.Second, false: time.Minute}[active]
			}
		})
		// The page is read on the loop, which goes on ticking it.
		page := func() (now countingPage) {
			r.do(func() { now = *r.page })
			return now
		}
		before := page()
		time.Sleep(time.Second / 2)
		r.press("a")
		if now := page(); now.keys != "a" || now.draws != before.draws || now.ticks != before.ticks {
			t.Errorf("while it rests, the page is %+v", now)
		}
		time.Sleep(time.Second / 2)
		synctest.Wait()
		if now := page(); now.draws != before.draws+1 || now.ticks != before.ticks+1 {
			t.Errorf("after the rest, the page is %+v", now)
		}
		time.Sleep(30 * time.Second)
		synctest.Wait()
		before = page()
		if r.press("b"); page().draws != before.draws+1 {
			t.Error("a key did not end an idle person's rest")
		}
	})
}

func TestAGuestsKeyAndItsAnswerAndItsReleaseAreDrawnOnce(t *testing.T) {
	withLoop(t, func(t *testing.T, r runningLoop) {
		var frames atomic.Int64
		r.do(func() {
			r.Rest = func(time.Duration, bool) time.Duration {
				frames.Add(1)
				return 0
			}
		})
		expect := func(when string, want int64) {
			t.Helper()
			synctest.Wait()
			if got := frames.Swap(0); got != want {
				t.Errorf("%s, %d frames were drawn, and not %d", when, got, want)
			}
		}
		frames.Store(0)
		r.screen.Send(display.Event{Kind: display.Press, Key: "a", Releases: true})
		expect("before the answer", 0)
		r.do(func() {})
		expect("at the answer", 1)
		r.screen.Send(display.Event{Kind: display.Release, Key: "a"})
		time.Sleep(10 * time.Millisecond)
		expect("after the release", 0)

		// More keys do not make the wait longer.
		for range 3 {
			r.press("b")
			time.Sleep(2 * time.Millisecond)
		}
		expect("after keys that got no answer", 1)
		time.Sleep(2 * ui.IdleTick)
		if synctest.Wait(); frames.Load() == 0 {
			t.Error("no tick drew a frame")
		}
	})
}
