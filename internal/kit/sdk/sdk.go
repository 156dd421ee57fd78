// Package sdk is the small copy of Universe that a game is built, tested and packed with. The
// copy is one Go module that requires no other, so using it needs no network.
package sdk

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/universe/universe"
)

// Module is the path of our module, and so of the copy. A game's go.mod replaces it with the
// folder that holds [Files].
const Module = "github.com/universe/universe"

const goMod = "module " + Module + "\n\ngo 1.26.0\n"

// included are patterns for our files in the copy. Tests are always left out.
var included = []string{
	"LICENSE", "game/*", "gametest/*", "protocol/*",
	"internal/engine/anygame/*", "internal/engine/designnote/*", "internal/engine/match/*",
	"internal/engine/quickjson/*", "internal/engine/settings/*",
	"internal/engine/plaintext/plaintext.go", "internal/engine/packed/abi/*",
	"internal/engine/runner/fault.go", "internal/engine/runner/handler.go", "internal/engine/runner/request.go",
}

// uniseg measures text, and is the only other module that a game needs. It becomes a package
// of the copy. A test holds this archive to the version in our go.mod.
//
//go:embed uniseg.zip
var uniseg []byte

const (
	unisegModule = "github.com/rivo/uniseg"
	unisegFolder = "internal/uniseg"
)

// Files returns the content of each file in the copy, by its path with slashes.
func Files() map[string][]byte {
	// What is embedded can always be read, so no error here is possible.
	files := map[string][]byte{"go.mod": []byte(goMod)}
	for _, pattern := range included {
		names, _ := fs.Glob(universe.Source, pattern)
		for _, name := range slices.DeleteFunc(names, isTest) {
			text, _ := universe.Source.ReadFile(name)
			files[name] = bytes.ReplaceAll(text, []byte(`"`+unisegModule+`"`), []byte(`"`+Module+"/"+unisegFolder+`"`))
		}
	}
	archive, _ := zip.NewReader(bytes.NewReader(uniseg), int64(len(uniseg)))
	for _, file := range archive.File {
		files[path.Join(unisegFolder, file.Name)], _ = fs.ReadFile(archive, file.Name)
	}
	return files
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }
