package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/universe/universe/internal/testing/testenv"
)

// enterCheckout moves to a checkout whose programs only print their version, and so
// are quick to build.
func enterCheckout(t *testing.T) {
	program := &fstest.MapFile{Data: []byte(`package main; import "github.com/universe/universe/launch"; func main() { launch.Run() }`)}
	t.Chdir(t.TempDir())
	err := os.CopyFS(".", fstest.MapFS{
		"go.mod":                  {Data: []byte("module github.com/universe/universe\ngo 1.26\n")},
		"launch/launch.go":        {Data: []byte(`package launch; var release string; func Run() { print(release) }`)},
		"cmd/universe/main.go":    program,
		"cmd/world/main.go":       program,
		"README.md":               {Data: []byte("read me")},
		"LICENSE":                 {Data: []byte("MIT")},
		"docs/demo.md":            {Data: []byte("a demo")},
		"docs/design/war.md":      {},
		"examples/racket/war.rkt": {},
		"examples/python/ludo.py": {},
	})
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestAnArchiveUnpacksToProgramsThatKnowTheirVersion(t *testing.T) {
	tar := testenv.Need(t, "tar")
	if runtime.GOOS != "linux" {
		t.Skip("the archive's name is written out for Linux")
	}
	enterCheckout(t)
	r := release{Version: "v1.2.3", Out: "dist", Platforms: []string{"linux/" + runtime.GOARCH}}
	if err := r.run(io.Discard); err != nil {
		t.Fatal(err)
	}
	folder := "universe-v1.2.3-linux-" + runtime.GOARCH
	archive := filepath.Join("dist", folder+".tar.gz")
	first := read(t, archive)
	if got, want := string(read(t, "dist/SHA256SUMS")), fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(first), folder); got != want {
		t.Errorf("the checksums are %q, want %q", got, want)
	}
	if output, err := exec.Command(tar, "xzf", archive).CombinedOutput(); err != nil {
		t.Fatalf("tar: %v\n%s", err, output)
	}
	for _, program := range programs {
		if output, err := exec.Command(filepath.Join(folder, program)).CombinedOutput(); string(output) != "v1.2.3" {
			t.Errorf("%s printed %q (%v)", program, output, err)
		}
	}
	for _, document := range []string{"README.md", "LICENSE", "docs/demo.md"} {
		if !bytes.Equal(read(t, filepath.Join(folder, document)), read(t, document)) {
			t.Errorf("%s was changed", document)
		}
	}
	if err := r.run(io.Discard); err != nil || !bytes.Equal(read(t, archive), first) {
		t.Errorf("a second run gave other bytes (%v)", err)
	}
}

func TestAnArchiveHoldsEveryPageThatTheManualLinksTo(t *testing.T) {
	t.Chdir(testenv.Root(t))
	files, err := readDocuments()
	if err != nil {
		t.Fatal(err)
	}
	link := regexp.MustCompile(`]\(([\w./-]+\.(md|gif|png|rkt|py))[)#]`)
	for _, page := range files {
		for _, found := range link.FindAllSubmatch(page.content, -1) {
			target := path.Join(path.Dir(page.name), string(found[1]))
			if path.Ext(page.name) == ".md" && !slices.ContainsFunc(files, func(f file) bool { return f.name == target }) {
				t.Errorf("%s links to %s, which is left out", page.name, target)
			}
		}
	}
}

func TestZipKeepsFilesInOneFolder(t *testing.T) {
	packed, err := packZip("top", []file{{"world.exe", 0o755, []byte("MZ")}})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	if content, err := fs.ReadFile(archive, "top/world.exe"); string(content) != "MZ" {
		t.Errorf("got %q (%v)", content, err)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := (release{Version: "v1"}).run(io.Discard); err == nil || !strings.Contains(err.Error(), "top of a checkout") {
		t.Errorf("outside a checkout: %v", err)
	}
	enterCheckout(t)
	for want, r := range map[string]release{
		"only letters":     {Version: "../v 1"},
		"like linux/arm64": {Version: "v1", Out: "dist", Platforms: []string{"linux"}},
		"unsupported":      {Version: "v1", Out: "dist", Platforms: []string{"amiga/m68k"}},
	} {
		if err := r.run(io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", r, err, want)
		}
	}
}
