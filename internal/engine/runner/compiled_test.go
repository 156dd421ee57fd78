package runner_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
)

type world = game.World[struct{}, int]

// faulty is a game whose Move and Draw both make a mistake.
func faulty(mistake func()) *runner.Game {
	return runner.Compiled(game.Game[int, string, int, struct{}]{
		Name: "faulty",
		Rules: game.Rules[int, string, int]{
			Move: func(*int, game.Step, game.Seat, string) error { mistake(); return nil },
			View: func(state *int, _ game.Table, _ game.Seat) int { return *state },
		},
		Screen: game.Screen[struct{}, string, int]{Draw: func(*world, *game.Canvas) { mistake() }},
	})
}

func nextLine() string {
	_, _, line, _ := runtime.Caller(1)
	return fmt.Sprint("compiled_test.go:", line+1)
}

func TestAFaultNamesItsKindAndTheAuthorsLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		place, never := make(chan string, 1), make(chan struct{})
		defer close(never)
		for kind, mistake := range map[runner.FaultKind]func(){
			runner.Panicked: func() {
				place <- nextLine()
				_ = strings.Repeat("within Go's own library", len(place)-2)
			},
			runner.TooSlow: func() {
				place <- nextLine()
				<-never
			},
			runner.Exited: func() {
				place <- nextLine()
				runtime.Goexit()
			},
		} {
			g := faulty(mistake)
			header, _ := g.NewHeader(nil)
			m, err := g.Open(header)
			for _, event := range []match.Event{{Kind: match.Join}, {Kind: match.Move, Move: []byte(`""`)}} {
				if err == nil {
					_, err = m.Apply(event)
				}
			}
			if fault, want := runner.AsFault(err), <-place; fault == nil || fault.Kind != kind || fault.Place != want {
				t.Errorf("got %v, want %s at %s", err, kind, want)
			}
		}
	})
}

func TestAScreenThatLoopsIsCalledAndReportedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		never := make(chan struct{})
		defer close(never)
		var calls, reports atomic.Int32
		g := faulty(func() {
			calls.Add(1)
			<-never
		})
		var screens sync.WaitGroup
		for range 30 {
			screens.Go(func() {
				if !runner.AsFault(g.NewScreen(new(game.Context)).Draw(game.NewCanvas(80, 18))).Repeated {
					reports.Add(1)
				}
			})
		}
		screens.Wait()
		if calls.Load() != 1 || reports.Load() != 1 {
			t.Errorf("it was called %d times and reported %d times", calls.Load(), reports.Load())
		}
	})
}

func FuzzBlame(f *testing.F) {
	f.Add("goroutine 7 [running labels:{\"table\": \"74\"}]:\nmain.f()\n\t/a/rules.go:42 +0x1\n\ngoroutine 1 [select]:\n")
	f.Fuzz(func(t *testing.T, report string) {
		if table, fault := runner.Blame(report); fault == nil && table != "" {
			t.Errorf("%q is blamed with no fault", table)
		}
	})
}
