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

// A program can end without running its deferred calls: after a stack overflow, a panic on
// another goroutine, os.Exit or kill -9. That would leave the terminal unusable. So a second
// process, the rescuer, waits for this one to end. It then restores the terminal, and prints
// the crash report where it can be read.

// rescuerVariable is set for the copy of this program that is to be the rescuer.
const rescuerVariable = "UNIVERSE_TERMINAL_RESCUER"

// This is in init, not in main, so that every program that opens a terminal can be a rescuer.
func init() {
	if os.Getenv(rescuerVariable) != "" {
		rescue(os.Stdin, os.Stdout, os.Stderr)
		os.Exit(0)
	}
}

// undo has the escape sequences that tcell writes when it closes. They reset the keyboard,
// turn off the mouse, focus reports and bracketed paste, restore the style, wrapping and cursor, and return
// to the shell's screen.
const undo = "\x1b[?1l\x1b>\x1b[?9001l\x1b[<u\x1b[>4;0m" + "\x1b[?1000l\x1b[?1003l\x1b[?1004l\x1b[?1006l\x1b[?2004l" +
	"\x1b[0m\x1b[?7h\x1b[?25h\x1b[0 q" + "\x1b[?1049l"

// rescue is all that the rescuer does. It closes ready once it has saved the terminal's settings.
func rescue(crash io.Reader, terminal *os.File, ready io.Closer) {
	signal.Ignore(syscall.SIGHUP) // this may be sent when the main process ends
	state, err := term.GetState(int(terminal.Fd()))
	if errors.Join(err, ready.Close()) != nil {
		return
	}
	// Restore the terminal at the first byte of a crash report. The end of the report is too
	// late: once the program has ended, the shell keeps whatever settings it finds.
	first, _ := io.ReadAll(io.LimitReader(crash, 1))
	_ = term.Restore(int(terminal.Fd()), state) // this fails if the shell has already taken the terminal back
	rest, _ := io.ReadAll(crash)
	fmt.Fprintf(terminal, "%s%s%s", undo, first, rest)
}

// startRescuer starts the rescuer, and returns a function that stops it. If it cannot start,
// as on Windows, the program still works, but a crash does not restore the terminal.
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
