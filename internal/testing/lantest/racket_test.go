package lantest

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/internal/testing/testenv"
)

// racket runs a Racket program on a host. Each host has a display of its own.
func (c classroom) racket(host int, arguments ...string) *termtest.Terminal {
	return c.run(host, append([]string{testenv.Need(c.t, "xvfb-run"), "-a", testenv.Need(c.t, "racket")}, arguments...)...)
}

// racketServer waits until the server listens on a port.
func (c classroom) racketServer(host int, port string, arguments ...string) {
	c.racket(host, arguments...)
	c.run(host, "sh", "-c", "until ss -ltn | grep -q :"+port+"; do sleep 0.2; done; echo listening").Expect("listening")
}

func TestRealRacketWorldsTalkToTheirServerOnAnotherMachine(t *testing.T) {
	c := newClassroom(t, 4)
	c.serve(1, "--racket-server", "10.77.0.2")
	c.racketServer(2, "4567", "testdata/echo-server.rkt")
	for host := 3; host <= 4; host++ {
		c.racket(host, "testdata/echo.rkt").Expect("Every value came back.")
	}
}

func TestTheChaseExampleIsPlayedAndTraced(t *testing.T) {
	c, data := newClassroom(t, 2), t.TempDir()
	examples := filepath.Join(testenv.Root(t), "examples", "racket")
	c.serve(1, "--racket-server", "4568", "--data", data)
	c.racketServer(1, "4568", filepath.Join(examples, "chase-server.rkt"), "--port", "4568")
	c.racket(2, filepath.Join(examples, "chase.rkt"), "--auto", "10.77.0.1").Expect("The server said bye.")

	trace := exec.Command("sh", "-c", `"$0" export racket-server-1 --data "$1" | "$0" trace -`, c.universe, data)
	trace.Env = testenv.Environment(t)
	diagram, err := trace.CombinedOutput()
	for _, want := range []string{`W0->>U: 2. (REGISTER ((name "Ann")))`, `(dots ("Ann" 180 135))`, ". quit\n", ". bye\n"} {
		if err != nil || !strings.Contains(string(diagram), want) {
			t.Fatalf("the trace lacks %s (%v):\n%s", want, err, diagram)
		}
	}
}
