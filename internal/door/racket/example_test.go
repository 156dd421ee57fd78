package racket

import (
	"context"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/war"
)

// runExample starts a real big-bang world. The function returned waits for its output.
func (s site) runExample(name string, flags ...string) (wait func() string) {
	xvfb, racket := testenv.Need(s.t, "xvfb-run"), testenv.Need(s.t, "racket")
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	s.t.Cleanup(cancel)
	file := filepath.Join(testenv.Root(s.t), "examples", "racket", name)
	command := exec.CommandContext(ctx, xvfb, append([]string{"-a", racket, file, "--port", strconv.Itoa(s.address.Port)}, flags...)...)
	var output strings.Builder
	command.Stdout, command.Stderr, command.WaitDelay = &output, &output, time.Second
	if err := command.Start(); err != nil {
		s.t.Fatal(err)
	}
	return func() string {
		if err := command.Wait(); err != nil {
			s.t.Errorf("%s: %v\n%s", name, err, &output)
		}
		return output.String()
	}
}

func TestARealWarWorldPlaysAGoWorldToTheEnd(t *testing.T) {
	g := runner.Compiled(war.Game)
	// With no clock, the computer never plays a card for either of them.
	s := openSite(t, universe.Config{}, g, protocol.Settings{"cards": "4", "rounds": "9", "clock": "off", "seed": "racket"})
	other := s.goWorld()
	wait := s.runExample("war.rkt", "--name", "Ann", "--auto")

	var result *game.Result
	for n := int64(0); result == nil; {
		view := universetest.Await(other, func(v protocol.View) bool { return v.N == n || v.Result != nil })
		move, err := g.Computer(view.View, 0, 0)
		if result = view.Result; err != nil {
			t.Fatal(err)
		}
		if move != nil && result == nil {
			n++
			other.Send(protocol.Move{Move: move, N: &n})
		}
	}
	// To win, the world had to keep its deck right from mail alone. It exits only at done.
	if output := wait(); !strings.Contains(output, "Cards left") || result.Scores[1].Name != "Ann" || result.Scores[1].Score != 8 {
		t.Errorf("the result is %+v, and the world printed:\n%s", result, output)
	}
}
