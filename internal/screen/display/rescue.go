package display

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"golang.org/x/term"
)

// Some endings run no deferred call: a stack overflow in a game, a panic on another
// goroutine, os.Exit, kill -9. So a second process, the rescuer, waits for this one to
// die, and then restores the terminal and repeats the crash report where it can be read.

// rescuerVariable is set for the copy of this program that is to be the rescuer.
const rescuerVariable = "UNIVERSE_TERMINAL_RESCUER"

// Being here, and not in main, this holds for every program that opens a terminal.
func init() {
	if os.Getenv(rescuerVariable) != "" {
		rescue(os.Stdin, os.Stdout, os.Stderr)
		os.Exit(0)
	}
}

// undo is what tcell would have written: the usual keyboard, no mouse and no marked
// pastes; plain style, wrapping and a cursor; and then the shell's own screen.
const undo = "\x1b[?1l\x1b>\x1b[?9001l\x1b[<u\x1b[>4;0m" + "\x1b[?1000l\x1b[?1006l\x1b[?2004l" +
	"\x1b[0m\x1b[?7h\x1b[?25h" + "\x1b[?1049l"

// rescue is the rescuer's whole life. It closes ready once it knows how the terminal
// should be.
func rescue(crash io.Reader, terminal *os.File, ready io.Closer) {
	signal.Ignore(syscall.SIGHUP) // which the other's death may bring
	state, err := term.GetState(int(terminal.Fd()))
	if errors.Join(err, ready.Close()) != nil {
		return
	}
	// The first byte of a report is the cue, for once the program has gone the shell
	// takes the terminal as it finds it.
	first, _ := io.ReadAll(io.LimitReader(crash, 1))
	_ = term.Restore(int(terminal.Fd()), state) // if the shell has it already, it is no longer ours
	rest, _ := io.ReadAll(crash)
	fmt.Fprintf(terminal, "%s%s%s", undo, first, rest)
}

// startRescuer returns the function that sends the rescuer away unneeded. If there can
// be none, as on Windows, only those endings are the worse for it.
func startRescuer() (dismiss func()) {
	self, err := os.Executable()
	if err != nil || runtime.GOOS == "windows" {
		return func() {}
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return func() {}
	}
	// The runtime keeps a copy of the writer, so the pipe ends only when this process does.
	defer func() { _, _ = reader.Close(), writer.Close() }()
	rescuer := exec.Command(self)
	rescuer.Stdin, rescuer.Stdout, rescuer.Env = reader, os.Stdout, append(os.Environ(), rescuerVariable+"=1")
	ready, err := rescuer.StderrPipe()
	if err != nil || debug.SetCrashOutput(writer, debug.CrashOptions{}) != nil || rescuer.Start() != nil {
		return func() {}
	}
	_, _ = io.Copy(io.Discard, ready)
	return func() {
		_, _ = rescuer.Process.Kill(), rescuer.Wait() // it may be dead already
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{})
	}
}
