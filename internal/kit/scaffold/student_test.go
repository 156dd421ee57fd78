package scaffold

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// student works on a game in a folder outside the checkout, with no network.
type student struct {
	t      *testing.T
	folder string
	env    []string // for the game's own programs
	token  string
}

func (s *student) try(program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Dir, command.Env = s.folder, append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS=-buildvcs=false")
	output, err := command.CombinedOutput()
	return string(output), err
}

func (s *student) run(program string, args ...string) string {
	s.t.Helper()
	output, err := s.try(program, args...)
	if err != nil {
		s.t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return output
}

func (s *student) edit(file, old, replacement string) {
	s.t.Helper()
	path := filepath.Join(s.folder, file)
	content, err := os.ReadFile(path)
	if err != nil || !bytes.Contains(content, []byte(old)) {
		s.t.Fatalf("%s has no %q (%v)", file, old, err)
	}
	if err := os.WriteFile(path, bytes.ReplaceAll(content, []byte(old), []byte(replacement)), 0o644); err != nil {
		s.t.Fatal(err)
	}
}

var listening = regexp.MustCompile(`listen=(\S+)`)

// play builds and starts the game's universe, and sits down against the computer.
func (s *student) play() (world *universetest.World, joined protocol.Joined, stop func()) {
	s.t.Helper()
	s.run("go", "build", "-ldflags=-s", "-o", "bin/", "./cmd/universe")
	universe := exec.CommandContext(s.t.Context(), filepath.Join(s.folder, "bin", "universe"), "--listen", "127.0.0.1:0", "--plain")
	universe.Env = s.env
	log, err := universe.StderrPipe()
	if err == nil {
		err = universe.Start()
	}
	if err != nil {
		s.t.Fatal(err)
	}
	stop = func() { _, _ = universe.Process.Kill(), universe.Wait() }
	s.t.Cleanup(stop)
	var found []string
	for lines := bufio.NewScanner(log); found == nil; found = listening.FindStringSubmatch(lines.Text()) {
		if last := lines.Text(); !lines.Scan() {
			s.t.Fatalf("the universe did not start: %s", last)
		}
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	address, err := link.ParseAddress(found[1])
	if err != nil {
		s.t.Fatal(err)
	}
	world = universetest.Dial(s.t, address.Dial).Register(protocol.Register{Name: "Ann", Token: s.token})
	s.token = world.Welcome.Token
	return world, world.Join(protocol.Join{Game: "cafe-wars", Settings: protocol.Settings{"computers": "1"}}), stop
}

func TestAStudentMakesAGamePlaysItAndEditsARule(t *testing.T) {
	data := t.TempDir()
	s := &student{t: t, folder: t.TempDir(), env: append(testenv.Environment(t), "XDG_DATA_HOME="+data)}
	s.run(testenv.Build(t, "./cmd/universe"), "new", "Café Wars", "--source", testenv.Root(t))
	s.folder = filepath.Join(s.folder, "Café Wars")
	if output := s.run("go", "test", "./..."); !strings.Contains(output, "ok  \texample.com/cafewars") {
		t.Fatal(output)
	}

	world, first, stop := s.play()
	world.Play("3", 1)
	stop()

	if testenv.All() { // each edit costs seconds of linking
		s.edit("screen.go", "Your turn.", "Over to you.")
		s.edit("rules.go", "// most is how many", "/* Edited. */\n// most is the number of")
		s.edit("rules.go", "\n", "\r\n")
	}
	_, again, stop := s.play()
	if again.Table != first.Table || again.N != 1 {
		t.Errorf("with the same rules the game did not go on: %+v", again)
	}
	stop()

	s.edit("rules.go", "const most = 3", "const most = 4") // under which the old record would still replay
	world, fresh, _ := s.play()
	news := universetest.Expect[protocol.Mail](world).Text
	if fresh.Table == first.Table || fresh.N != 0 || !strings.Contains(news, first.Table) || !strings.Contains(news, "edited") || strings.Contains(news, ". ") {
		t.Errorf("after the edit the table is %+v, and the news %q", fresh, news)
	}
	world.Play("4", 1)

	if folders, err := os.ReadDir(data); len(folders) != 1 || folders[0].Name() != "universe-cafe-wars" {
		t.Errorf("the game's data is in %v (%v)", folders, err)
	}
}

// The module cache is empty, so only the game's own copy of Universe can be used.
func TestAGameNeedsOnlyGoAndItsNoteIsHeldToIt(t *testing.T) {
	s := &student{t: t, folder: t.TempDir()}
	made := filepath.Join(s.folder, "sticks")
	s.folder = filepath.Join(s.folder, "moved")
	if err := errors.Join(New(io.Discard, made, ""), os.Rename(made, s.folder)); err != nil {
		t.Fatal(err)
	}
	err := filepath.WalkDir(s.folder, func(path string, _ fs.DirEntry, err error) error {
		if text, _ := os.ReadFile(path); bytes.Contains(text, []byte(made)) || bytes.Contains(text, []byte(testenv.Root(t))) {
			t.Errorf("%s has an absolute path", path)
		}
		return err
	})
	// This test of the game's prints its draft.
	const printDraft = "package sticks\n\nimport \"testing\"\n\nfunc TestDraft(t *testing.T) { t.Logf(\"<%q>\", Game.Rules.Draft) }\n"
	if err = errors.Join(err, os.WriteFile(filepath.Join(s.folder, "draft_test.go"), []byte(printDraft), 0o644)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOMODCACHE", t.TempDir())
	draft := regexp.MustCompile(`<".*">`)
	before := draft.FindString(s.run("go", "test", "-trimpath", "-v", "./..."))

	s.edit("rules.go", "// most is how many", "// most is the number of")
	s.edit("DESIGN.md", `"sticks":13`, `"sticks":12`)
	output, err := s.try("go", "test", "-trimpath", "-v", "./...")
	if err == nil || !strings.Contains(output, "the universe did not send Bob") {
		t.Errorf("a wrong note gave %v:\n%s", err, output)
	}
	if after := draft.FindString(output); after != before || !strings.Contains(after, "wait for the other player") {
		t.Errorf("a comment changed the draft from\n%s\nto\n%s", before, after)
	}
}
