package testenv

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Universe is the real universe binary, running on a free port of loopback.
type Universe struct {
	// Address is its host and port, and Data its folder.
	Address, Data string
	Process       *os.Process

	t       testing.TB
	flags   []string
	command *exec.Cmd
	// ended is closed when its output ends.
	ended  chan struct{}
	mu     sync.Mutex
	output strings.Builder
}

var readyLine = regexp.MustCompile(`msg=ready listen=(\S+)`)

// StartUniverse starts a universe with an empty data folder, and waits until it is
// ready. It is killed when the test ends.
func StartUniverse(t testing.TB, flags ...string) *Universe {
	t.Helper()
	return startUniverse(t, Build(t, "./cmd/universe"), t.TempDir(), flags)
}

// Restart starts another universe on the same folder, once this one has ended. It has
// a new port, as the old one may have been given to somebody else by now.
func (u *Universe) Restart() *Universe {
	u.t.Helper()
	return startUniverse(u.t, u.command.Path, u.Data, u.flags)
}

func startUniverse(t testing.TB, binary, data string, flags []string) *Universe {
	t.Helper()
	u := &Universe{Data: data, t: t, flags: flags, ended: make(chan struct{})}
	u.command = exec.Command(binary, slices.Concat([]string{"--listen", "127.0.0.1:0", "--data", data}, flags)...)
	u.command.Env = Environment(t)
	output, err := u.command.StdoutPipe()
	if err == nil {
		u.command.Stderr = u.command.Stdout
		err = u.command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	u.Process = u.command.Process
	t.Cleanup(u.Kill)
	ready := make(chan string, 1)
	go func() {
		defer close(u.ended)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			u.mu.Lock()
			u.output.WriteString(lines.Text() + "\n")
			u.mu.Unlock()
			if found := readyLine.FindStringSubmatch(lines.Text()); found != nil && len(ready) == 0 {
				ready <- found[1]
			}
		}
	}()
	select {
	case u.Address = <-ready:
	case <-u.ended:
		t.Fatalf("the universe did not start:\n%s", u.Output())
	case <-time.After(time.Minute):
		t.Fatalf("the universe is not ready:\n%s", u.Output())
	}
	return u
}

// Output returns all that it has printed and logged so far.
func (u *Universe) Output() string {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.output.String()
}

// Kill ends it with no warning.
func (u *Universe) Kill() { u.Stop(os.Kill) }

// Stop sends it a signal, waits for it to end, and returns its exit status.
func (u *Universe) Stop(signal os.Signal) int {
	if u.command.ProcessState == nil {
		if err := u.Process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
			u.t.Error(err)
		}
		<-u.ended
		_ = u.command.Wait() // the status says how it went
	}
	return u.command.ProcessState.ExitCode()
}
