// Package doctor finds out why a world cannot reach a universe or draw properly, and
// says what to try. It only asks a universe who it is, and never registers.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/discovery"
	"github.com/universe/universe/internal/network/link"
)

// World describes the program that is being checked.
type World struct {
	Release string
	Games   []string
}

// ErrProblems is what [Run] returns when a check failed.
var ErrProblems = errors.New("something is wrong; try what is suggested above")

// Run checks this machine, and then the connection to the universe at a typed address. If
// that is empty, it checks the universes that a search finds. It prints each finding at
// once.
func Run(ctx context.Context, out io.Writer, typed string, world World) error {
	e := examination{out: out, world: world, networks: discovery.Networks()}
	e.report("terminal", checkTerminal(thisTerminal(), os.Getenv))
	e.report("proxy", checkProxy(os.Getenv))
	e.report("network", checkNetwork(e.networks))
	if strings.TrimSpace(typed) == "" {
		e.examineNearby(ctx)
	} else if address, err := link.ParseAddress(typed); err != nil {
		e.report("address", problem(err.Error()))
	} else {
		e.examine(ctx, address)
	}
	if e.failed {
		return ErrProblems
	}
	return ctx.Err()
}

// examination is one run of the doctor.
type examination struct {
	out      io.Writer
	world    World
	networks []netip.Prefix
	// heard is true if the universe was found by its announcement. That shows that multicast
	// passes between the two machines.
	heard  bool
	failed bool
}

// finding is the outcome of one check.
type finding struct {
	verdict verdict
	text    string
	advice  []string
}

type verdict string

const (
	passed verdict = "ok"
	noted  verdict = "note"
	failed verdict = "FAIL"
)

func fine(text string) finding                      { return finding{passed, text, nil} }
func note(text string, advice ...string) finding    { return finding{noted, text, advice} }
func problem(text string, advice ...string) finding { return finding{failed, text, advice} }

// report prints a finding, and reports whether the checks that depend on it can go on.
func (e *examination) report(check string, f finding) bool {
	e.print(fmt.Sprintf("%-4s  %-10s  ", f.verdict, check), f.text)
	for _, advice := range f.advice {
		e.print(strings.Repeat(" ", 18)+"- ", advice)
	}
	e.failed = e.failed || f.verdict == failed
	return f.verdict != failed
}

// print writes a paragraph with a hanging indent. Wrapping also takes the control
// characters out of whatever the other machine said.
func (e *examination) print(start, paragraph string) {
	for _, line := range game.Wrap(paragraph, 79-len(start)) {
		fmt.Fprintln(e.out, start+line)
		start = strings.Repeat(" ", len(start))
	}
}

func (e *examination) examineNearby(ctx context.Context) {
	const typeIt = "Run `world doctor ADDRESS` with the address that the universe shows."
	var nearby []discovery.Nearby
	err := discovery.Search(ctx, func(n discovery.Nearby) { nearby = append(nearby, n) })
	switch {
	case err != nil:
		e.report("search", note(err.Error(), typeIt))
	case len(nearby) == 0:
		e.report("search", problem("no universe announced itself",
			"Check that one is running, and that both machines are on the same network.",
			"Many networks block multicast, and a typed address still works there. "+typeIt))
	}
	e.heard = true
	for _, n := range nearby {
		e.report("search", fine(fmt.Sprintf("heard %s at %s", n.Title, n.Address)))
		e.examine(ctx, n.Address)
	}
}
