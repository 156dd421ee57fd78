package scaffold

import (
	"bytes"
	"errors"
	"go/format"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/kit/sdk"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/relay"
)

func TestNamesAreTakenAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"sticks":                         "sticks sticks",
		"Café Wars":                      "cafe-wars cafewars",
		"Cafe\u0301_WARS!":               "cafe-wars cafewars",
		"Ann's game":                     "anns-game annsgame",
		"2048":                           "game-2048 game2048",
		"ＧＯ":                             "go mygo",
		"main":                           "main mymain",
		"launch":                         "launch mylaunch",
		"CON":                            "con mycon",
		"五子棋":                            "game-",
		`say "hi" \ {{.}}`:               "say-hi sayhi",
		"a very long name for a  g game": "a-very-long-name-for-a-g averylongnameforag",
		"a very long name for an x":      "a-very-long-name-for-an averylongnameforan",
	} {
		n, err := namesFor(typed)
		if got := n.Game + " " + n.Package; err != nil || !strings.HasPrefix(got, want) || n.Title != typed {
			t.Errorf("%q gave %+v, %v; want %s", typed, n, err, want)
		}
		g := relay.Game
		g.Name = n.Game
		runner.Compiled(g) // panics on a name that the universe would not take
		files, err := render(n, nil)
		if err != nil {
			t.Fatal(err)
		}
		maps.DeleteFunc(files, func(path string, _ []byte) bool { return strings.HasPrefix(path, "sdk/") })
		for path, content := range files {
			if formatted, err := format.Source(content); strings.HasSuffix(path, ".go") && (err != nil || !bytes.Equal(formatted, content)) {
				t.Errorf("for %q, %s is not formatted Go: %v", typed, path, err)
			}
		}
	}
}

func TestATitleStaysText(t *testing.T) {
	if got := escapeMarkdown("<b>*x*</b>"); got != `\<b\>\*x\*\</b\>` {
		t.Error(got)
	}
	if got := quoteForShell("my game"); !strings.ContainsAny(got[:1], `'"`) || quoteForShell("../café") != "../café" {
		t.Error(got)
	}
}

func TestRefusalsNameTheCauseAndWriteNothing(t *testing.T) {
	source := testenv.Root(t)
	t.Chdir(t.TempDir())
	if err := os.WriteFile("notes", []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{" ", source, "needs a name"},
		{"???", source, "needs a letter"},
		{"a\x1bb", source, "cannot be printed"},
		{"notes", source, "already exists"},
		{".", source, "already exists"},
		{"notes/inside", source, "cannot be"},
		{"sticks", ".", "not a checkout"},
		{"sticks", filepath.Join(source, "misspelt"), "misspelt"},
	} {
		if err := New(io.Discard, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q from %q gave %v, want %q", c[0], c[1], err, c[2])
		}
	}
	left, _ := os.ReadDir(".")
	if notes, _ := os.ReadFile("notes"); len(left) != 1 || string(notes) != "mine" {
		t.Errorf("the folder now holds %v, and the notes say %q", left, notes)
	}
}

func TestAFreshRepositoryIsUsedOnce(t *testing.T) {
	source := testenv.Root(t)
	folder := filepath.Join(t.TempDir(), "Snap")
	if err := os.MkdirAll(filepath.Join(folder, ".git"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	var out strings.Builder
	if err := New(&out, ".", " "+filepath.Join(source, "docs")+" "); err != nil || !strings.Contains(out.String(), "game snap") {
		t.Fatal(out.String(), err)
	}
	if err := New(io.Discard, folder, source); err == nil {
		t.Error("the game was overwritten")
	}
}

func TestACheckoutWithWindowsLineEndings(t *testing.T) {
	ours := checkout{folder: "/my code", goMod: []byte("module " + sdk.Module + "\r\n\r\ngo 1.26\r\n")}
	if got := string(ours.goModFor("example.com/x")); !strings.HasPrefix(got, "module example.com/x\n") || !strings.Contains(got, `=> "/my code"`) {
		t.Error(got)
	}
}

func TestAnUpdateRenewsOnlyTheCopy(t *testing.T) {
	source := testenv.Root(t)
	t.Chdir(t.TempDir())
	if err := Update(io.Discard, "."); err == nil || !strings.Contains(err.Error(), "game's folder") {
		t.Errorf("an empty folder gave %v", err)
	}
	err := errors.Join(os.WriteFile(".gitignore", []byte("mine"), 0o644), New(io.Discard, ".", ""))
	for _, name := range []string{"rules.go", "sdk/game/game.go", "sdk/game/gone.go"} {
		err = errors.Join(err, os.WriteFile(name, []byte("mine"), 0o644))
	}
	if err = errors.Join(err, Update(io.Discard, ".")); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		".gitignore": "mine", "rules.go": "mine", "sdk/game/gone.go": "", "sdk/game/game.go": string(sdk.Files()["game/game.go"]),
	} {
		if got, _ := os.ReadFile(name); string(got) != want {
			t.Errorf("%s holds %.40q", name, got)
		}
	}
	if err := New(io.Discard, "own", source); err != nil {
		t.Fatal(err)
	}
	if err := Update(io.Discard, "own"); err == nil || !strings.Contains(err.Error(), "checkout") {
		t.Errorf("a game that is built against a checkout gave %v", err)
	}
}
