//go:build unix

package e2e

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"unicode"

	"github.com/universe/universe/examples/tictactoe"
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/launch"
)

// TestMain turns this test's own binary into a student's world with a bug, if asked.
func TestMain(m *testing.M) {
	g := tictactoe.Game
	switch os.Getenv("E2E_BUG") {
	case "":
		m.Run()
		return
	case "stuck":
		g.Screen.Key = stuck(g.Screen.Key)
	case "print":
		g.Screen.Draw = printing(g.Screen.Draw)
	case "crash":
		g.Screen.Key = crashing(g.Screen.Key)
	case "panic":
		g.Preferences = []game.Setting{{Name: "file", Default: "small", File: func([]byte) error { panic("a student's bug") }}}
		g.Rules.Move = panicking(g.Rules.Move)
	}
	launch.World(launch.Offer(g))
}

// stuck returns a key handler like another, except that it never returns from a 5.
func stuck[W, M any](handler func(W, game.Key) (M, bool)) func(W, game.Key) (M, bool) {
	return func(w W, key game.Key) (M, bool) {
		if key == "5" {
			select {}
		}
		return handler(w, key)
	}
}

// printing returns a draw handler like another, which also prints.
func printing[W any](draw func(W, *game.Canvas)) func(W, *game.Canvas) {
	return func(w W, c *game.Canvas) {
		fmt.Println("debugging with fmt")
		println("debugging with println")
		draw(w, c)
	}
}

// panicking returns a move handler of the same type as another, which always panics.
func panicking[S, M any](func(S, game.Step, game.Seat, M) error) func(S, game.Step, game.Seat, M) error {
	return func(S, game.Step, game.Seat, M) error { panic("oops") }
}

// crashing returns a key handler whose 5 ends the program where no deferred call can help.
func crashing[W, M any](handler func(W, game.Key) (M, bool)) func(W, game.Key) (M, bool) {
	return func(w W, key game.Key) (M, bool) {
		if key == "5" {
			go panic("a student's bug")
		}
		return handler(w, key)
	}
}

func TestTheTerminalIsRestoredAfterACrashOrAKill(t *testing.T) {
	m := newMachine(t)
	term := m.playWithBug("crash")
	term.Answer("Your turn", "5")
	expectEnd(t, term, 2)
	term.Expect("created by")

	term = m.play()
	term.Expect("Continue")
	term.Kill()
	expectEnd(t, term, -1)
}

func TestTheTerminalIsRestoredAfterASignal(t *testing.T) {
	m := newMachine(t)
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP} {
		term := m.play("--game", "dungeon")
		term.Expect("Esc leave")
		term.Signal(signal)
		expectEnd(t, term, 0)
	}
}

func (m *machine) playWithBug(bug string) *termtest.Terminal {
	self, err := os.Executable()
	if err != nil {
		m.t.Fatal(err)
	}
	command := m.command(self, "--game", "tictactoe")
	command.Env = append(command.Env, "E2E_BUG="+bug)
	return termtest.Start(m.t, command)
}

func TestAPanicIsShownAndLoggedAndTheTerminalIsRestored(t *testing.T) {
	m := newMachine(t)
	if err := os.WriteFile(m.dir+"/small", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	m.env = append(m.env, "XDG_DATA_HOME="+m.dir)
	term := m.playWithBug("panic")
	term.Expect("panicked at terminal_test.go:")
	term.Answer("Your turn", "5")
	term.Expect("oops")
	term.Type(termtest.Interrupt)
	expectEnd(t, term, 0)
	log, err := os.ReadFile(filepath.Join(m.dir, "universe-tictactoe", "world.log"))
	if err != nil || !strings.Contains(string(log), ".panicking[") {
		t.Errorf("the log has no stack (%v):\n%s", err, log)
	}
}

func TestCtrlCEndsAWorldWhoseScreenIsStuck(t *testing.T) {
	term := newMachine(t).playWithBug("stuck")
	term.Expect("Your turn")
	term.Type("5" + termtest.Interrupt)
	expectEnd(t, term, 1)
	term.Expect("stuck")
}

func TestAnOddTerminalStillShowsTheGameAtAnySize(t *testing.T) {
	m := newMachine(t)
	m.env = append(m.env, "TERM=never-heard-of-it", "LC_ALL=C", "NO_COLOR=1", "WORLD_GAME=ludo", "WORLD_NAME=Zoë")
	term := m.play()
	if screen := term.Expect("Zoe"); strings.ContainsFunc(screen, func(r rune) bool { return r > unicode.MaxASCII }) {
		t.Errorf("this is not ASCII:\n%s", screen)
	}
	term.Resize(30, 8)
	term.Expect("80x24")
	term.Resize(160, 50)
	awaitGone(term, "80x24")
}

func TestMistakesGoToStandardErrorWithAFailingStatus(t *testing.T) {
	m := newMachine(t)
	// Something that is not a universe, and hangs up on everybody.
	other, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = other.Close() }()
	go func() {
		for conn, err := other.Accept(); err == nil; conn, err = other.Accept() {
			_ = conn.Close()
		}
	}()
	for args, want := range map[string]string{
		"":                                         "needs a terminal",
		"ftp://lab-3":                              "cannot start with",
		"--game chess":                             "choose from",
		"--game ludo --set players=9":              "players must be",
		"--game ludo --set players":                "has no value",
		"--set players=2":                          "needs --game",
		"--code ABCDEF":                            "needs --name",
		"replay missing.jsonl --json":              "missing.jsonl",
		"bots 127.0.0.1 --game relay":              "no computer player",
		"bots --game war --count 0 ::1":            "--count",
		"bots --game war " + other.Addr().String(): "check the address",
	} {
		if out, problem, status := m.run(m.world, strings.Fields(args)...); status == 0 || out != "" || !strings.Contains(problem, want) {
			t.Errorf("world %s: status %d, %q, %q; want %q", args, status, out, problem, want)
		}
	}
	term := m.play(other.Addr().String())
	expectEnd(t, term, 1)
	term.Expect("did not answer as a universe does")
}

func TestCtrlZGoesBackToTheShellUntilFg(t *testing.T) {
	m := newMachine(t)
	command := m.command("/bin/sh", "-i")
	command.Env = append(command.Env, "PS1=shell>", "WORLD="+m.world)
	term := termtest.Start(t, command)
	term.Answer("shell>", `"$WORLD" --game dungeon`+"\r")
	term.Answer("Esc leave", "\x1a")
	if term.Expect("Stopped"); !term.Restored() {
		t.Error("the shell was left on the world's screen")
	}
	term.Type("fg\r")
	term.Answer("Esc leave", "\x1b")
	term.Answer("Leave the table?", "\x1bOM") // the keypad's Enter
	term.Await("the table to be left", func(screen string) bool { return !strings.Contains(screen, "Leave the table?") })
}
