// Package termtest runs a program in a pseudo-terminal, types at it and reads its screen,
// as a person would. Only tests import it.
package termtest

import (
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"github.com/universe/universe/internal/testing/testenv"
)

// patience is how long a test waits for something that should happen at once.
const patience = time.Minute

// Some keys, as a terminal sends them.
const (
	Enter     = "\r"
	Escape    = "\x1b"
	Interrupt = "\x03"
	Up        = "\x1b[A"
	Down      = "\x1b[B"
	Right     = "\x1b[C"
	Left      = "\x1b[D"
)

// Terminal is a terminal with a program running in it.
type Terminal struct {
	t       testing.TB
	command *exec.Cmd
	pty     *os.File
	// ended is closed when the program has ended and all that it wrote has been read.
	ended chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator
	// changed is closed, and replaced, whenever the screen may have changed.
	changed chan struct{}
}

// Start runs a command in an 80x24 terminal, until the test ends. Add [Colour] to its Env.
func Start(t testing.TB, command *exec.Cmd) *Terminal {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no pseudo-terminals of this kind")
	}
	file, err := pty.StartWithSize(command, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		t.Fatal(err)
	}
	term := &Terminal{
		t: t, command: command, pty: file, screen: vt.NewEmulator(80, 24),
		ended: make(chan struct{}), changed: make(chan struct{}),
	}
	go func() { _, _ = io.Copy(io.Discard, term.screen) }() // its answers to queries, which would block it
	go term.read()
	t.Cleanup(term.Kill)
	return term
}

// World starts the real world, with a home folder of its own and no discovery.
func World(t testing.TB, arguments ...string) *Terminal {
	t.Helper()
	command := exec.Command(testenv.Build(t, "./cmd/world"), arguments...)
	command.Env = append(testenv.Environment(t), Colour...)
	return Start(t, command)
}

// Colour is what a usual terminal puts in a program's environment.
var Colour = []string{"TERM=xterm-256color", "LC_ALL=C.UTF-8", "NO_COLOR="}

func (term *Terminal) read() {
	defer close(term.ended)
	chunk := make([]byte, 32<<10)
	for err := error(nil); err == nil; {
		var n int
		n, err = term.pty.Read(chunk)
		term.mu.Lock()
		_, _ = term.screen.Write(chunk[:n])
		close(term.changed)
		term.changed = make(chan struct{})
		term.mu.Unlock()
	}
	_ = term.command.Wait() // Exit reports how it ended
	_ = term.pty.Close()
	if answers, ok := term.screen.InputPipe().(io.Closer); ok {
		answers.Close()
	}
}

// Type sends keys.
func (term *Terminal) Type(keys string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(keys); err != nil {
		term.t.Fatalf("typing %q: %v; the screen is:\n%s", keys, err, term)
	}
}

// Resize changes the window's size.
func (term *Terminal) Resize(columns, rows int) {
	term.t.Helper()
	term.mu.Lock()
	defer term.mu.Unlock()
	term.screen.Resize(columns, rows)
	if err := pty.Setsize(term.pty, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)}); err != nil {
		term.t.Fatal(err)
	}
}

// String returns the text on the screen.
func (term *Terminal) String() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.String()
}

// Restored reports whether the program has left the terminal as a shell expects it.
func (term *Terminal) Restored() bool {
	term.mu.Lock()
	defer term.mu.Unlock()
	return !term.screen.IsAltScreen() && !term.screen.CursorHidden()
}

// Expect waits until some text is on the screen, and returns the screen.
func (term *Terminal) Expect(text string) string {
	term.t.Helper()
	return term.Await(text, func(screen string) bool { return strings.Contains(screen, text) })
}

// Answer waits until some text is on the screen, and then types keys.
func (term *Terminal) Answer(text, keys string) {
	term.t.Helper()
	term.Expect(text)
	term.Type(keys)
}

// Await waits until the screen meets a condition, and returns it.
func (term *Terminal) Await(what string, met func(screen string) bool) string {
	term.t.Helper()
	timeout := time.After(patience)
	for last := false; ; {
		term.mu.Lock()
		screen, changed := term.screen.String(), term.changed
		term.mu.Unlock()
		if met(screen) {
			return screen
		}
		if last {
			term.t.Fatalf("waited in vain for %q; the screen is:\n%s", what, screen)
		}
		select {
		case <-changed:
		case <-term.ended:
			last = true
		case <-timeout:
			last = true
		}
	}
}

// Exit waits for the program to end, and returns its status.
func (term *Terminal) Exit() int {
	term.t.Helper()
	select {
	case <-term.ended:
	case <-time.After(patience):
		term.t.Fatalf("the program did not end; the screen is:\n%s", term)
	}
	return term.command.ProcessState.ExitCode()
}

// Signal sends the program a signal.
func (term *Terminal) Signal(signal os.Signal) {
	_ = term.command.Process.Signal(signal) // it may have ended already
}

// Kill ends the program with no warning, and waits for that.
func (term *Terminal) Kill() {
	term.Signal(os.Kill)
	<-term.ended
}
