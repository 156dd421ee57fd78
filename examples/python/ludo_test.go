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
	"github.com/universe/universe/internal/universe/tournament"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/protocol"
)

// serve starts a universe, and returns a function that runs the Python world against it.
func serve(t *testing.T) (*universe.Universe, func(args ...string) (string, error)) {
	python := testenv.Need(t, "python3")
	home := t.TempDir() // for its tokens
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	mux := http.NewServeMux()
	config := universe.Config{Games: runner.List{runner.Compiled(ludo.Game)}, MaxRate: universe.DefaultMaxRate}
	u := universetest.Start(t, config)
	websocket.Route(mux, u)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return u, func(args ...string) (string, error) {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		output, err := exec.CommandContext(ctx, python, append([]string{"-B", "ludo.py", server.URL}, args...)...).CombinedOutput()
		return strings.TrimSpace(string(output)), err
	}
}

func TestTwoPythonWorldsPlayLudoToTheEnd(t *testing.T) {
	_, run := serve(t)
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
	_, run := serve(t)
	if output, err := run("Ann", "players=99"); err == nil || !strings.HasPrefix(output, "players must be") {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestPythonWorldsFollowATournamentAndKeepTheirNames(t *testing.T) {
	if !testenv.All() {
		t.Skip("it plays four games; set UNIVERSE_TEST_ALL=1")
	}
	u, run := serve(t)
	for range 2 {
		var worlds sync.WaitGroup
		for _, name := range []string{"Ann", "Zoë"} {
			worlds.Go(func() {
				if output, err := run(name, "--tournament"); err != nil || !strings.HasPrefix(output, name+" is ready") || !strings.Contains(output, "You came") {
					t.Errorf("%s: %v\n%s", name, err, output)
				}
			})
		}
		ready := make(chan struct{}, 2)
		u.Tap(func(m universe.Traffic) {
			if _, is := m.Message.(protocol.List); is {
				ready <- struct{}{}
			}
		})
		<-ready
		<-ready
		settings := map[string]string{"rules": "short", "pace": "0"}
		if err := u.Tournament.Start(tournament.Options{Game: "ludo", Settings: settings, Rounds: 2, RunOn: true, Entry: tournament.Programs, Patience: time.Minute}); err != nil {
			t.Error(err)
		}
		worlds.Wait()
	}
}
