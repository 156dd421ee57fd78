package pack_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/universe/universe/internal/kit/pack"
	"github.com/universe/universe/internal/testing/testgame"
)

func copyOfGame(t *testing.T) string {
	folder := filepath.Join(t.TempDir(), "my game [2]")
	if err := os.CopyFS(folder, os.DirFS(testgame.Folder(t))); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestTheSameSourceGivesTheSameFileAnywhereWithNoNetwork(t *testing.T) {
	want, folder := testgame.File(t), copyOfGame(t)
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOMODCACHE", t.TempDir())
	if got, err := pack.Build(t.Context(), folder); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes that differ from the first %d: %v", len(got), len(want), err)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 3 {
		t.Errorf("the folder now has %v", entries)
	}
}

func TestAGameThatCannotBePackedSaysWhy(t *testing.T) {
	for source, want := range map[string]string{
		"package faulty\n\nvar Game = missing\n": "faulty.go:3:12: undefined: missing",
		"package faulty\n\nfunc {\n":             "faulty.go:3:",
		"package faulty\n":                       "must export its game",
		"package faulty\n\nvar Game = 1\n":       "must export its game",
		"package main\n\nfunc main() {}\n":       "must export its game",
	} {
		folder := copyOfGame(t)
		if err := os.WriteFile(filepath.Join(folder, "faulty.go"), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := pack.Build(t.Context(), folder)
		if failed, ok := errors.AsType[*pack.CompileError](err); !ok || !strings.Contains(failed.Output, want) {
			t.Errorf("%q gave %v", source, err)
		}
	}
	if _, err := pack.Build(t.Context(), t.TempDir()); err == nil || !strings.Contains(err.Error(), "not a game's folder") {
		t.Errorf("an empty folder gave %v", err)
	}
}
