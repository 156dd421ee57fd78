package scaffold

import (
	"bufio"
	"bytes"
	"io"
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

func (s *student) run(program string, args ...string) string {
	s.t.Helper()
	command := exec.Command(program, args...)
	command.Dir, command.Env = s.folder, append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS=-buildvcs=false")
	output, err := command.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output)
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
