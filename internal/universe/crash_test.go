package universe_test

import (
	"bytes"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func recurse(depth int) int { return recurse(depth+1) + 1 } //nolint:staticcheck // it is meant never to end

func TestATableThatCrashedTheUniverseIsSetAside(t *testing.T) {
	start := func(dir string) *rig {
		r := &rig{T: t, config: universe.Config{Store: universetest.Store(t, dir), KeepCrashes: true}}
		r.config.Games = variant(func(g *counterDeclaration) {
			g.Rules.Move = func(c *counter, _ game.Step, _ game.Seat, _ string) error {
				c.Count = recurse(0)
				return nil
			}
		})
		r.Universe = universetest.Start(t, r.config)
		return r
	}
	if dir := os.Getenv("CRASH_IN"); dir != "" {
		debug.SetMaxStack(4 << 20)
		r := start(dir)
		r.register("Bob").Join(protocol.Join{Game: "counter", Table: "innocent"})
		r.sit("Ann").Play(`"add"`, 1)
		return
	}
	dir := t.TempDir()
	crash := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	crash.Env = append(os.Environ(), "CRASH_IN="+dir)
	if output, err := crash.CombinedOutput(); !bytes.Contains(output, []byte("stack overflow")) {
		t.Fatalf("the universe did not crash (%v): %s", err, output)
	}
	r := start(dir)
	for range 2 {
		cy := r.register("Cy")
		reason := r.refusal(cy, protocol.Join{Table: "t"}, protocol.TableBroken).Reason
		equal(r, "saying why and where in "+reason, strings.Contains(reason, "stack overflow") && strings.Contains(reason, "crash_test.go:"), true)
		cy.Join(protocol.Join{Table: "innocent"})
		r.restart()
	}
}
