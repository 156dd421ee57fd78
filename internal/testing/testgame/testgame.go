// Package testgame gives tests a packed game, whose source is in testdata/faulty.
//
// The game is called "faulty", seats two, and has a computer player. The move "add", or the key
// a, adds one to the view {"count":0} and to the screen's "Count: 0", until the setting "goal".
// Other moves make the mistake that they name, such as "panic", "loop" and "exit". The keys P, L
// and X send those three, and p, l and x make the same mistakes on the screen.
package testgame

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"

	"github.com/universe/universe/internal/kit/pack"
	"github.com/universe/universe/internal/kit/sdk"
	"github.com/universe/universe/internal/testing/testenv"
)

// Folder returns the game's folder.
func Folder(t testing.TB) string {
	return filepath.Join(testenv.Root(t), "internal", "testing", "testgame", "testdata", "faulty")
}

// File returns the packed game. Packing takes seconds, so the tests of all packages share the
// file for as long as its sources stay the same.
func File(t testing.TB) []byte {
	t.Helper()
	testenv.Need(t, "go")
	source, err := os.ReadFile(filepath.Join(Folder(t), "faulty.go"))
	if err != nil {
		t.Fatal(err)
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%s %s", source, sdk.Files()))
	path := filepath.Join(os.TempDir(), fmt.Sprintf("universe-test-%d-%x.wasm", os.Getuid(), digest[:6]))
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = lock.Unlock() }()
	file, err := os.ReadFile(path)
	if err == nil {
		return file
	}
	if file, err = pack.Build(t.Context(), Folder(t)); err == nil {
		err = os.WriteFile(path, file, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}
