// Package python tests the Python world against a real universe.
package python

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/universe/universe/internal/door/websocket"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/ludo"
)

// serve starts a universe, and returns a function that runs the Python world against it.
func serve(t *testing.T) func(args ...string) (string, error) {
	python := testenv.Need(t, "python3")
	mux := http.NewServeMux()
	config := universe.Config{Games: runner.List{runner.Compiled(ludo.Game)}, MaxRate: universe.DefaultMaxRate}
	websocket.Route(mux, universetest.Start(t, config))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return func(args ...string) (string, error) {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		output, err := exec.CommandContext(ctx, python, append([]string{"-B", "ludo.py", server.URL}, args...)...).CombinedOutput()
		return strings.TrimSpace(string(output)), err
	}
}

func TestTwoPythonWorldsPlayLudoToTheEnd(t *testing.T) {
	run := serve(t)
	var worlds sync.WaitGroup
	for _, name := range []string{"Ann", "Zoë"} {
		worlds.Go(func() {
			output, err := run(name, "players=2", "seed=python", "turn-seconds=0") // no clock: the computer never helps
			last := output[strings.LastIndex(output, "\n")+1:]
			if err != nil || !strings.Contains(last, "wins") {
				t.Errorf("%s: %v\n%s", name, err, output)
			}
		})
	}
	worlds.Wait()
}

func TestARefusalIsExplained(t *testing.T) {
	if output, err := serve(t)("Ann", "players=99"); err == nil || !strings.HasPrefix(output, "players must be") {
		t.Errorf("%v\n%s", err, output)
	}
}
