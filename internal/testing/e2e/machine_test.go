//go:build unix

package e2e

import (
	"bufio"
	"bytes"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/internal/testing/testenv"
)

// machine is one account's folders, in which our two programs run.
type machine struct {
	t               *testing.T
	dir             string
	env             []string
	world, universe string
}

func newMachine(t *testing.T) *machine {
	t.Parallel()
	return &machine{
		t: t, dir: t.TempDir(), env: slices.Concat(testenv.Environment(t), termtest.Colour),
		world: testenv.Build(t, "./cmd/world"), universe: testenv.Build(t, "./cmd/universe"),
	}
}

func (m *machine) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(m.t.Context(), program, args...)
	command.Dir, command.Env = m.dir, slices.Clone(m.env)
	return command
}

// play starts a world in a terminal.
func (m *machine) play(args ...string) *termtest.Terminal {
	return termtest.Start(m.t, m.command(m.world, args...))
}

// run runs a program with no terminal, to its end.
func (m *machine) run(program string, args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	command := m.command(program, args...)
	command.Stdout, command.Stderr = &out, &errs
	_ = command.Run() // the status says how it went
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}

var loopback = regexp.MustCompile(`world (127\.0\.0\.1:\d+)`)

// serve starts a universe, and returns its address and a way to kill -9 it.
func (m *machine) serve(listen string) (address string, kill func()) {
	m.t.Helper()
	command := m.command(m.universe, "--listen", listen, "--max-rate", "0")
	out, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		m.t.Fatal(err)
	}
	kill = func() {
		_ = command.Process.Kill() // it may be dead already
		_ = command.Wait()
	}
	m.t.Cleanup(kill)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if found := loopback.FindStringSubmatch(lines.Text()); found != nil {
			return found[1], kill
		}
	}
	m.t.Fatal("the universe never said how to join")
	return "", nil
}

func awaitGone(term *termtest.Terminal, text string) {
	term.Await("no "+text, func(screen string) bool { return !strings.Contains(screen, text) })
}

func expectEnd(t *testing.T, term *termtest.Terminal, status int) {
	t.Helper()
	if got := term.Exit(); got != status || !term.Restored() {
		t.Errorf("the status is %d, want %d; restored: %v\n%s", got, status, term.Restored(), term)
	}
}
