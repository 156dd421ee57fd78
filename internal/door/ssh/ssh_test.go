package ssh

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/door/guest/guesttest"
	"github.com/universe/universe/internal/testing/termtest"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
)

// served is a door on a port of its own.
type served struct {
	*Door
	t       *testing.T
	address string
	stop    func()
}

func serve(t *testing.T, config universe.Config, limits guest.Limits) served {
	return serveFrom(t, guesttest.Start(t, config, limits), t.TempDir())
}

func serveFrom(t *testing.T, pool *guest.Pool, folder string) served {
	door, err := New(pool, folder)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		door.Serve(ctx, listener)
	}()
	s := served{door, t, listener.Addr().String(), func() { cancel(); <-stopped }}
	t.Cleanup(s.stop)
	return s
}

// newKey returns the path of a new key for a client.
func newKey(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "key")
	if _, err := makeHostKey(path); err != nil {
		t.Fatal(err)
	}
	return path
}

const noKey = "none"

// client returns the real ssh client's command, which uses none of the user's own files.
func client(t *testing.T, address, user, key string, more ...string) *exec.Cmd {
	host, port, _ := net.SplitHostPort(address)
	command := exec.Command(testenv.Need(t, "ssh"), slices.Concat([]string{
		"-F", "none", "-p", port, "-l", user, "-o", "IdentityFile=" + key, "-o", "IdentityAgent=none", "-o", "SendEnv=LC_ALL",
		"-o", "StrictHostKeyChecking=accept-new", "-o", "UserKnownHostsFile=" + filepath.Join(t.TempDir(), "hosts"), host,
	}, more)...)
	command.Env = slices.Concat(os.Environ(), termtest.Colour, []string{"SSH_ASKPASS_REQUIRE=never"})
	return command
}

func (s served) ssh(user, key string, more ...string) *termtest.Terminal {
	return termtest.Start(s.t, client(s.t, s.address, user, key, more...))
}

func TestTheHostKeyLastsAndIsNeverReplaced(t *testing.T) {
	folder := t.TempDir()
	first, err := New(nil, folder)
	if err != nil {
		t.Fatal(err)
	}
	if second, err := New(nil, folder); err != nil || second.Fingerprint() != first.Fingerprint() {
		t.Errorf("the key changed (%v)", err)
	}
	path := filepath.Join(folder, hostKeyFile)
	if err := os.WriteFile(path, []byte("damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err = New(nil, folder)
	if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path) || string(kept) != "damaged" {
		t.Errorf("New returned %v, and left %q", err, kept)
	}
}

func TestThereIsNoCommandFileTransferOrForwarding(t *testing.T) {
	t.Parallel()
	s := serve(t, universe.Config{}, guest.UsualLimits)
	evidence := filepath.Join(t.TempDir(), "evidence")
	for want, arguments := range map[string][]string{
		"run ssh with no command":     {"touch", evidence},
		"no commands or files":        {"-s", "sftp"},
		"needs a terminal":            {"-T"},
		"administratively prohibited": {"-W", s.address},
		"forwarding failed":           {"-N", "-o", "ExitOnForwardFailure=yes", "-R", "127.0.0.1:0:" + s.address},
	} {
		output, err := client(t, s.address, "ann", noKey, arguments...).CombinedOutput()
		if err == nil || !strings.Contains(string(output), want) {
			t.Errorf("ssh %v ended with %v, and said:\n%s", arguments, err, output)
		}
	}
	if _, err := os.Stat(evidence); err == nil {
		t.Error("the command was run")
	}
	guesttest.AwaitGuests(t, s.pool, 0)
}

func TestAFullHallSaysSo(t *testing.T) {
	t.Parallel()
	s := serve(t, universe.Config{}, guest.Limits{})
	s.ssh("ann", noKey).Expect("limit of 0 guests")
}

func FuzzApply(f *testing.F) {
	f.Add("pty-req", []byte("\x00\x00\x00\x05xterm\xff\xff\xff\xff\x00\x00\x00\x18\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"))
	f.Add("window-change", []byte(strings.Repeat("\xff", 16)))
	f.Add("env", []byte("\x00\x00\x00\x04PATH\x00\x00\x00\x01/"))
	f.Add("env", []byte("\x00\x00\x00\x04LANG\x00\x00\x00\x80"+strings.Repeat("x", 128)))
	f.Add("x11-req", []byte{})
	f.Fuzz(func(t *testing.T, kind string, payload []byte) {
		s := &session{tty: newTty(nil, nil), variables: map[string]string{}}
		if s.apply(kind, payload) && !slices.Contains([]string{"pty-req", "window-change", "env"}, kind) {
			t.Errorf("%q was granted", kind)
		}
		if size, _ := s.tty.WindowSize(); size.Width > guest.MostColumns || size.Height > guest.MostRows || min(size.Width, size.Height) < 0 {
			t.Errorf("the window became %+v", size)
		}
		for name, value := range s.variables {
			if !slices.Contains(terminalVariables, name) || len(value) > longestVariable {
				t.Errorf("%s=%s was kept", name, value)
			}
		}
	})
}
