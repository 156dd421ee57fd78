// Command bench measures the real universe beside a bare WebSocket relay, under the same
// load over loopback. Run it from the checkout; docs/performance.md explains each figure.
//
// It needs Linux, where it reads each server's CPU time and memory from /proc.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/universe/universe/bench/internal/relay"
)

type options struct {
	Quick  bool     `help:"Only compare with the relay, and briefly."`
	JSON   bool     `name:"json" help:"Print the figures as one JSON object."`
	Only   []string `enum:"relay,flood,scale,dungeon,guests,stored,review,disk,packed" help:"Run only these parts: ${enum}."`
	Beside []string `type:"existingfile" placeholder:"BINARY" help:"Also compare with another build of the universe. May be repeated."`
	Rounds int      `default:"3" help:"How many turns each server takes in the comparison."`
	// Relay makes this program the relay, which must be a process of its own to be measured.
	Relay bool `hidden:""`
}

// bench is one run: the servers to measure, and the figures so far.
type bench struct {
	options
	dir, universeBinary string
	// span is how long each load is measured for.
	span    time.Duration
	figures map[string]float64
	// cleanups stop the servers and the worlds of the part that is running.
	cleanups []func()
}

// parts are the measurements, in order.
var parts = []struct {
	name string
	run  func(*bench) error
}{
	{"relay", (*bench).compare}, {"flood", (*bench).flood}, {"scale", (*bench).scale},
	{"dungeon", (*bench).dungeon}, {"guests", (*bench).guests}, {"stored", (*bench).stored}, {"review", (*bench).review}, {"disk", (*bench).slowDisk}, {"packed", (*bench).packed},
}

func main() {
	var o options
	kong.Parse(&o, kong.Name("bench"), kong.Description("Measures the universe beside a bare WebSocket relay."))
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	if o.Relay {
		return relay.Serve()
	}
	if runtime.GOOS != "linux" {
		return errors.New("this needs Linux, to read a process's CPU time and memory from /proc")
	}
	dir, err := os.MkdirTemp("", "universe-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	b := &bench{options: o, dir: dir, universeBinary: filepath.Join(dir, "universe"), span: 5 * time.Second, figures: map[string]float64{}}
	build := exec.Command("go", "build", "-o", b.universeBinary, "github.com/universe/universe/cmd/universe")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build the universe; run this in the checkout: %w\n%s", err, output)
	}
	if o.Quick {
		b.span, b.Only = 2*time.Second, []string{"relay"}
	}
	keepOffServersCore()
	for _, part := range parts {
		if len(b.Only) > 0 && !slices.Contains(b.Only, part.name) {
			continue
		}
		err := part.run(b)
		b.cleanUp()
		if err != nil {
			return fmt.Errorf("%s: %w", part.name, err)
		}
	}
	if o.JSON {
		return json.NewEncoder(os.Stdout).Encode(b.figures)
	}
	return nil
}

func (b *bench) later(cleanup func()) { b.cleanups = append(b.cleanups, cleanup) }

func (b *bench) cleanUp() {
	for _, cleanup := range slices.Backward(b.cleanups) {
		cleanup()
	}
	b.cleanups = nil
}
