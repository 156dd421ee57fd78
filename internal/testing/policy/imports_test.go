package policy

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/universe/universe/"

// layers lists the folders from the top down. Outside tests, a package imports only its
// own folder and those on later lines. docs/architecture.md says what each is for.
var layers = [][]string{
	{"cmd", "examples/cmd", "dungeon/cmd", "ludo/cmd", "bench", "docs"},
	{"launch"},
	{"internal/door", "internal/network/doctor", "internal/kit/scaffold", "internal/kit/try", "internal/kit/submit", "internal/engine/trace"},
	{"internal/console"},
	{"internal/universe"},
	{"internal/world"},
	{"internal/screen/forms", "internal/screen/gamescreen", "internal/screen/pager", "internal/screen/progress"},
	{"internal/screen/ui", "internal/network/discovery"},
	{"internal/screen/buttons"},
	{"gametest", "internal/screen/display", "internal/network/link", "internal/network/transfer"},
	{"internal/engine/versions", "internal/kit/pack"},
	{"internal/engine/packed", "internal/kit/sdk"},
	{"internal/engine/runner", "."},
	{"internal/engine/match"},
	{"internal/engine/anygame"},
	{"internal/engine/settings", "internal/engine/designnote", "internal/engine/conversation", "internal/engine/logfile"},
	gameFolders,
	{"protocol", "internal/engine/wholefile", "internal/engine/folderlock"},
	{"game", "internal/engine/quickjson"},
	{"internal/engine/plaintext"},
}

var gameFolders = []string{"dungeon", "ludo", "war", "relay", "examples"}

// forTests are the folders that only tests may import.
var forTests = []string{
	"internal/testing", "internal/universe/universetest", "internal/door/guest/guesttest",
}

// sockets are what the parts that know no network must not import.
var sockets = []string{"net/http", "github.com/gorilla/websocket", "golang.org/x/crypto/ssh"}

// outsideWorld is what would make a game's rules depend on more than their events.
var outsideWorld = []string{"net", "os", "time", "syscall", "crypto/rand", "io/ioutil", "log", "unsafe", "github.com/gdamore/tcell"}

func within(folder string, parents ...string) bool {
	return slices.ContainsFunc(parents, func(parent string) bool { return folder == parent || strings.HasPrefix(folder, parent+"/") })
}

// layerOf returns the first line of layers that holds a folder, and its entry there.
func layerOf(folder string) (line int, entry string) {
	for line, entries := range layers {
		for _, entry := range entries {
			if within(folder, entry) {
				return line, entry
			}
		}
	}
	return -1, ""
}

// objection says why one of our packages may not import something, if it may not.
func objection(folder, imported string) string {
	line, entry := layerOf(folder)
	ours, isOurs := strings.CutPrefix(imported, module)
	if imported+"/" == module {
		ours, isOurs = ".", true
	}
	switch {
	case within(folder, forTests...):
	case line < 0:
		return "its folder is in no layer"
	case isOurs:
		return objectionToOurs(line, entry, ours)
	case (slices.Contains(gameFolders, entry) || within(folder, "game", "protocol", "internal/engine/anygame")) && within(imported, outsideWorld...):
		return "rules know no network, disk, terminal or clock"
	case within(folder, "internal/universe", "internal/world", "internal/console") && within(imported, sockets...):
		return "it knows no socket"
	case imported == "github.com/gdamore/tcell/v2" && !within(folder, "internal/screen/display", "internal/door/ssh"):
		return "only the display knows the terminal"
	}
	return ""
}

func objectionToOurs(line int, entry, imported string) string {
	switch otherLine, otherEntry := layerOf(imported); {
	case within(imported, forTests...):
		return "that is for tests"
	case otherEntry == entry:
	case otherLine <= line:
		return "imports must point down"
	case slices.Contains(gameFolders, entry) && imported != "game":
		return "a game needs only the package game"
	case line > 0 && slices.Contains(gameFolders, otherEntry):
		return "only a command may know a particular game"
	}
	return ""
}

// sources parses the Go files that are not tests, by path from the root.
func sources(t *testing.T) map[string]*ast.File {
	t.Helper()
	parsed := map[string]*ast.File{}
	for file, text := range files(t, ".go") {
		if strings.HasSuffix(file, "_test.go") || strings.Contains(file, "testdata/") {
			continue
		}
		var err error
		if parsed[file], err = parser.ParseFile(token.NewFileSet(), file, text, parser.SkipObjectResolution); err != nil {
			t.Fatal(err)
		}
	}
	return parsed
}

func TestImportsPointDown(t *testing.T) {
	for file, parsed := range sources(t) {
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if why := objection(path.Dir(file), imported); why != "" {
				t.Errorf("%s may not import %s: %s", file, imported, why)
			}
		}
	}
}

// ownMachine is what opens files, starts programs or searches the network.
var ownMachine = []string{"os", "io/ioutil", "path/filepath", "syscall", "database/sql", module + "internal/world/home", module + "internal/network/discovery"}

// A guest's world runs in the universe's process, where any file would be the teacher's.
func TestAGuestHasNoFiles(t *testing.T) {
	imports := map[string][]string{}
	for file, parsed := range sources(t) {
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			imports[module+path.Dir(file)] = append(imports[module+path.Dir(file)], imported)
		}
	}
	// These two are the terminal and the socket. A guest is handed one of each, already open.
	delete(imports, module+"internal/screen/display")
	delete(imports, module+"internal/network/link")
	reached := []string{module + "internal/world"}
	for i := 0; i < len(reached); i++ {
		for _, imported := range imports[reached[i]] {
			if within(imported, ownMachine...) {
				t.Errorf("a guest's world uses %s, which imports %s", reached[i], imported)
			} else if !slices.Contains(reached, imported) {
				reached = append(reached, imported)
			}
		}
	}
	if !slices.Contains(reached, module+"internal/world/review") {
		t.Errorf("the imports were not followed: %v", reached)
	}
	for folder, all := range imports {
		if within(folder, module+"internal/door") && slices.ContainsFunc(all, func(imported string) bool { return within(imported, module+"internal/world/home") }) {
			t.Errorf("%s starts guests, so it may not import the world's home", folder)
		}
	}
}

func TestTheImportRulesObject(t *testing.T) {
	for _, c := range [][2]string{
		{"game", module + "protocol"}, {"ludo/internal/engine", "time"}, {"war", module + "ludo"}, {"war", module + "protocol"},
		{"internal/universe", module + "ludo"}, {"internal/universe", "net/http"}, {"internal/world", module + "internal/universe"},
		{"launch", module + "internal/testing/testenv"}, {"newcomer", "fmt"},
	} {
		if objection(c[0], c[1]) == "" {
			t.Errorf("%s was allowed to import %s", c[0], c[1])
		}
	}
}
