// Package testenv gives tests what they need from the machine: other programs, our
// own binaries and golden files. Only tests import it.
package testenv

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// All reports whether every test must run, as in CI, where nothing may be skipped.
func All() bool { return os.Getenv("UNIVERSE_TEST_ALL") == "1" }

// Skip skips a test with a reason, or fails it if every test must run.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if All() {
		t.Fatal("UNIVERSE_TEST_ALL is set, but " + reason)
	}
	t.Skip(reason)
}

// Need returns the path of a program, known by any of some names, or skips the test.
func Need(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Skip(t, "this test needs "+strings.Join(names, " or ")+" on the PATH")
	return ""
}

// Root returns the folder of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return dir
		}
	}
	t.Fatalf("no go.mod is above the test's folder (%v)", err)
	return ""
}

// built has the path of each command that this process has brought up to date.
var built sync.Map

// Build returns the path of one of our commands, like "./cmd/world", up to date.
//
// Tests of all packages share the binary, because linking it takes seconds and the go
// command leaves one that is current alone. Under an emulator there is no go command, so
// UNIVERSE_TEST_PROGRAMS names a folder that has the programs already.
func Build(t testing.TB, command string) string {
	t.Helper()
	if folder := os.Getenv("UNIVERSE_TEST_PROGRAMS"); folder != "" {
		return Need(t, filepath.Join(folder, filepath.Base(command)))
	}
	if binary, ok := built.Load(command); ok {
		return fmt.Sprint(binary)
	}
	root := Root(t)
	digest := sha256.Sum256([]byte(root))
	binary := filepath.Join(os.TempDir(), fmt.Sprintf("universe-test-%d-%x", os.Getuid(), digest[:6]), filepath.FromSlash(command))
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if err := os.MkdirAll(filepath.Dir(binary), 0o700); err != nil {
		t.Fatal(err)
	}
	lock := flock.New(binary + ".lock")
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = lock.Unlock() }()
	build := exec.Command("go", "build", "-buildvcs=false", "-o", binary, command)
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build %s: %v\n%s", command, err, output)
	}
	built.Store(command, binary)
	return binary
}

// Environment returns the environment for one of our binaries in a test: its own home
// folder, no discovery, and none of the user's own settings for it.
func Environment(t testing.TB) []string {
	t.Helper()
	var env []string
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "UNIVERSE_") && !strings.HasPrefix(variable, "WORLD_") {
			env = append(env, variable)
		}
	}
	home := t.TempDir()
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		env = append(env, "XDG_"+kind+"_HOME="+filepath.Join(home, strings.ToLower(kind)))
	}
	return append(env, "UNIVERSE_DISCOVERY=off")
}

// Golden compares text with the file testdata/NAME.golden. With UNIVERSE_TEST_UPDATE=1
// it writes the file instead.
func Golden(t testing.TB, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".golden")
	if os.Getenv("UNIVERSE_TEST_UPDATE") == "1" {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; UNIVERSE_TEST_UPDATE=1 makes it", err)
	}
	if got != string(want) {
		t.Errorf("%s differs; if the change is right, UNIVERSE_TEST_UPDATE=1 keeps it\n--- got\n%s\n--- want\n%s", path, got, want)
	}
}
