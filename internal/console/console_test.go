package console

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestScreens(t *testing.T) {
	for name, size := range map[string][2]int{"usual": {80, 24}, "projector": {160, 50}} {
		onBench(t, setUp{}, func(t *testing.T, b *bench) {
			b.Resize(size[0], size[1])
			ann, _ := b.pair()
			ann.Play("3", 1)
			b.register("Cy")
			var screens strings.Builder
			for _, key := range []game.Key{"1", "2", "m", "3", game.KeyEnter, game.KeyEscape, "4", "?"} {
				if b.keys(key); key != game.KeyEscape {
					fmt.Fprintf(&screens, "=== after %s\n%s", key, b)
				}
			}
			testenv.Golden(t, name, screens.String())
		})
	}
}

func TestAnyKeysAtAnySize(t *testing.T) {
	keys := []game.Key{
		game.KeyEnter, game.KeyEnter, game.KeyEscape, game.KeyUp, game.KeyDown, game.KeyLeft, game.KeyRight, game.KeyTab,
		game.KeyHome, game.KeyEnd, display.KeyPageUp, display.KeyPageDown, display.KeyF2,
	}
	for _, key := range "123456 ?aiyumrxlpctvhsoge" {
		keys = append(keys, game.Key(key))
	}
	for seed, traits := range []display.Traits{{}, {ASCII: true}, {Monochrome: true}} {
		onBench(t, setUp{traits: traits}, func(t *testing.T, b *bench) {
			for _, name := range []string{"\x1b[2J\aEve", strings.Repeat("漢", 30), "a\u202eb", "👩‍👩‍👧 e\u0301\u0301", "%s %d"} {
				w := b.register(name)
				w.Join(protocol.Join{Game: "race", Table: strings.Repeat("卓", 40), Watch: true})
				w.Send(protocol.Join{Game: "race"})
				w.Send(protocol.Join{Game: "\x1b]0;x\a", Table: name})
			}
			r := rand.New(rand.NewPCG(uint64(seed), 0))
			for range 700 {
				switch width, height := b.Size(); r.IntN(12) {
				case 0:
					b.Resize([]int{0, 1, 7, 40, 80, 133}[r.IntN(6)], []int{0, 1, 3, 9, 24, 45}[r.IntN(6)])
				case 1:
					b.Send(display.Event{Kind: display.Click, X: r.IntN(width + 1), Y: r.IntN(max(height-1, 1))})
				case 2:
					b.Send(display.Event{Kind: display.Wheel, Rows: 1 - 2*r.IntN(2)})
				default:
					b.Press(keys[r.IntN(len(keys))])
				}
				synctest.Wait()
				isUnsafe := func(c rune) bool { return c != '\n' && unicode.IsControl(c) || traits.ASCII && c > '~' }
				if strings.ContainsFunc(b.String(), isUnsafe) {
					t.Fatalf("the screen has what this terminal cannot show:\n%q", b)
				}
			}
		})
	}
}

func TestASlowDiskDoesNotHoldUpTheScreen(t *testing.T) {
	var stuck atomic.Pointer[chan struct{}]
	config := universe.Config{BeforeCommit: func() error {
		if wait := stuck.Load(); wait != nil {
			<-*wait
		}
		return nil
	}}
	onBench(t, setUp{config: config}, func(_ *testing.T, b *bench) {
		b.pair()
		free := make(chan struct{})
		stuck.Store(&free)
		b.keys("3", "p", game.KeyEnter)
		b.shows("Loading", "still working")
		b.keys(game.KeyEscape, "2")
		b.shows("Round trip")
		close(free)
		b.shows("race-1 is paused.")
	})
}

// stopped is a terminal that can be stopped, as by Ctrl+S.
type stopped struct {
	*display.Memory
	until *atomic.Pointer[chan struct{}]
}

func (s stopped) Show(frame display.Frame) {
	if wait := s.until.Load(); wait != nil {
		<-*wait
	}
	s.Memory.Show(frame)
}

func TestAStoppedTerminalDoesNotHoldUpTheUniverse(t *testing.T) {
	var until atomic.Pointer[chan struct{}]
	through := func(m *display.Memory) display.Display { return stopped{m, &until} }
	onBench(t, setUp{through: through}, func(_ *testing.T, b *bench) {
		ann, _ := b.pair()
		b.keys("3", game.KeyEnter)
		free := make(chan struct{})
		until.Store(&free)
		b.keys("x")
		for range keptMessages {
			ann.Move("0", 1)
			_ = universetest.Expect[protocol.Refused](ann)
			b.log.Info("more")
		}
		ann.Play("10", 1)
		close(free)
		b.shows("Ann wins.")
	})
}

func TestWatchingGivesTheGameItsKeysButNoMoves(t *testing.T) {
	onBench(t, setUp{}, func(t *testing.T, b *bench) {
		ann, _ := b.pair()
		if _, err := b.u.OpenTable("race", "empty", nil); err != nil {
			t.Fatal(err)
		}
		b.keys("2", game.KeyEnter, "q", "x")
		ann.Play("3", 1)
		ann.Send(protocol.Say{Text: "catch me"})
		b.shows("Keys pressed: 2", "===> Ann", "\n> Bo", "Ann runs.", "Ann: catch me")
		b.keys("?", game.KeyDown, game.KeyDown, game.KeyEscape)
		b.shows("Keys pressed: 2", "Ann: catch me")
		b.hides("SECRET")
		if watching := b.u.Tables()[0].Watching; watching != 0 {
			t.Errorf("the console counts as %d spectators", watching)
		}
		b.keys("!")
		b.shows("panicked")
		if err := b.u.CloseTable("race-1"); err != nil {
			t.Fatal(err)
		}
		b.shows("the teacher has closed the table")
		b.keys(display.KeyPageDown)
		b.shows("empty", "Keys pressed: 0")
	})
}

func TestAGameWithoutProgressStillGetsACard(t *testing.T) {
	plain, faulty := race, race
	plain.Name, plain.Progress = "plain", nil
	faulty.Name, faulty.Progress = "faulty", func(raceView) []game.Gauge { panic("a student's mistake") }
	onBench(t, setUp{config: universe.Config{Games: runner.List{runner.Compiled(plain), runner.Compiled(faulty)}}}, func(_ *testing.T, b *bench) {
		b.register("Ann").Join(protocol.Join{Game: "plain"})
		b.register("Bo").Join(protocol.Join{Game: "faulty"})
		b.keys("4")
		b.shows("plain-1", "Ann", "faulty-2", "Bo", "1 event")
	})
}

func TestAGameThatNeverReturnsCostsOnlyItsPicture(t *testing.T) {
	for _, where := range []string{"Draw", "Key", "Progress"} {
		var calls atomic.Int32
		var free chan struct{}
		hang := func(here string) {
			if here == where {
				calls.Add(1)
				<-free
			}
		}
		stuck := race
		stuck.Name, stuck.Title = "stuck", "Stuck"
		stuck.Screen.Draw = func(w *game.World[int, raceView], c *game.Canvas) { hang("Draw"); race.Screen.Draw(w, c) }
		stuck.Screen.Key = func(*game.World[int, raceView], game.Key) (int, bool) { hang("Key"); return 0, false }
		stuck.Progress = func(raceView) []game.Gauge { hang("Progress"); return nil }
		onBench(t, setUp{config: universe.Config{Games: runner.List{runner.Compiled(stuck)}}}, func(t *testing.T, b *bench) {
			free = make(chan struct{})
			b.register("Cy").Join(protocol.Join{Game: "stuck"})
			b.pair()
			defer close(free)
			b.keys("4", game.KeyEnter, "x", "x", "x")
			// The teacher's keys work at once, long before the runner's deadline.
			b.Press(game.KeyTab)
			if synctest.Wait(); calls.Load() != 1 || !strings.Contains(b.String(), "Every player sees this") {
				t.Fatalf("after %d calls of %s the screen is:\n%s", calls.Load(), where, b)
			}
			b.keys(game.KeyEscape)
			time.Sleep(runner.ScreenDeadline)
			b.shows("The screen of Stuck failed", "console_test.go:")
			b.keys(display.KeyPageDown, "x")
			b.shows("> Ann")
			b.keys(display.KeyPageUp)
			if b.shows("The screen of Stuck failed"); calls.Load() != 1 {
				t.Errorf("%s was called %d times, and never returned", where, calls.Load())
			}
			b.keys(game.KeyEscape)
			b.shows("Log (1)")
		})
	}
}

func TestAWatchedGameIsAnimated(t *testing.T) {
	var ticks atomic.Int32
	narrow := race
	narrow.Name, narrow.Screen.Narrow = "narrow", true
	narrow.Screen.Tick = func(*game.World[int, raceView]) (int, bool) { ticks.Add(1); return 0, false }
	onBench(t, setUp{config: universe.Config{Games: runner.List{runner.Compiled(narrow)}}}, func(t *testing.T, b *bench) {
		b.register("Ann").Join(protocol.Join{Game: "narrow"})
		b.keys("3", game.KeyEnter)
		ticks.Store(0)
		if time.Sleep(time.Second); ticks.Load() < 19 {
			t.Errorf("the game had %d ticks in a second", ticks.Load())
		}
		b.keys(game.KeyEscape)
		ticks.Store(0)
		if time.Sleep(time.Second); ticks.Load() > 0 {
			t.Errorf("the game had %d ticks after it left the screen", ticks.Load())
		}
	})
}

func TestSendEveryoneOffersWhatAGameSuggestsForAClass(t *testing.T) {
	timed := race
	timed.Settings = append(slices.Clone(race.Settings), game.Setting{Name: "length", Default: "long", ForClass: "brief", Choices: []string{"long", "brief"}})
	config := universe.Config{Games: runner.List{runner.Compiled(timed)}}
	onBench(t, setUp{config: config}, func(_ *testing.T, b *bench) {
		b.keys("s", game.KeyEnter)
		b.shows("Send everyone: ", "brief")
		b.keys(game.KeyEscape, "o", game.KeyEnter)
		b.shows("Open a table: ", "long")
		b.hides("brief")
	})
}

func TestAPanicCostsOnlyTheDialog(t *testing.T) {
	faulty := race
	faulty.Name, faulty.Title = "faulty", "Faulty"
	faulty.Settings = []game.Setting{race.Settings[0], {Name: "laps", Max: 9, DefaultFrom: func(s game.Settings) string {
		if s["players"] != "4" {
			panic("a student's mistake")
		}
		return "1"
	}}}
	var broken atomic.Bool
	through := func(m *display.Memory) display.Display { return panicky{m, &broken} }
	config := universe.Config{Games: runner.List{runner.Compiled(faulty)}}
	onBench(t, setUp{config: config, through: through, fails: true}, func(_ *testing.T, b *bench) {
		b.keys("s", "f", game.KeyDown, game.KeyLeft, game.KeyHome)
		b.shows("Send everyone: Faulty", "laps")
		b.hides("the console failed")
		broken.Store(true)
		b.keys(game.KeyUp, game.KeyHome)
		b.shows("the console failed panic=our own mistake")
		b.keys("2")
		b.shows("Nobody is connected")
	})
}

// panicky is a display that panics once, when it is told to.
type panicky struct {
	*display.Memory
	broken *atomic.Bool
}

func (p panicky) Show(frame display.Frame) {
	if p.broken.Swap(false) {
		panic("our own mistake")
	}
	p.Memory.Show(frame)
}

func TestTheLogCallsForAttentionAndStaysBounded(t *testing.T) {
	onBench(t, setUp{}, func(_ *testing.T, b *bench) {
		for i := range keptLogLines + 10 {
			b.log.Info("line", "number", i)
		}
		b.log.With("table", "t").WithGroup("disk").Error("cannot save", "error", "full\x1b[0m")
		b.log.Debug("noise")
		b.shows("Log (1)")
		b.keys("6")
		b.shows("! cannot save table=t disk.error=full")
		b.hides("warning", "noise")
		b.keys(game.KeyHome)
		b.log.Info("latest")
		b.shows("number=11")
		b.hides("number=10 ", "latest")
		b.keys(game.KeyEnd)
		b.shows("latest")
	})
}

func TestQuitting(t *testing.T) {
	for name, quit := range map[string]func(b *bench){
		"q":      func(b *bench) { b.keys("Q", "y") },
		"Ctrl+C": func(b *bench) { b.keys(game.KeyTab); b.Send(display.Event{Kind: display.Interrupt}) },
		"gone":   func(b *bench) { b.Close() },
	} {
		onBench(t, setUp{}, func(t *testing.T, b *bench) {
			b.keys("q", game.KeyEnter, "2")
			b.shows("Nobody is connected")
			quit(b)
			select {
			case <-b.ended:
			case <-time.After(time.Minute):
				t.Errorf("%s did not end the console", name)
			}
		})
	}
}
