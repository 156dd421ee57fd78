package sdk

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/testenv"
)

func TestTheCopyBuildsWithNoOtherModule(t *testing.T) {
	folder := t.TempDir()
	for name, content := range Files() {
		target := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(target, content, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.Command("go", "build", "-trimpath", "./...")
	build.Dir, build.Env = folder, append(os.Environ(), "GOPROXY=off", "GOMODCACHE="+t.TempDir())
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v; is a file missing from the list in sdk.go?\n%s", err, output)
	}
	if ours, _ := os.ReadFile(filepath.Join(testenv.Root(t), "go.mod")); !bytes.HasPrefix(ours, []byte(goMod)) {
		t.Errorf("our go.mod does not start with %q", goMod)
	}
}

// A game must measure text as its world does. UNIVERSE_TEST_UPDATE=1 makes the archive again.
func TestUnisegIsTheVersionThatWeUse(t *testing.T) {
	folder, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", unisegModule).Output()
	if err != nil {
		t.Fatal(err)
	}
	names, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(folder)), "*.*"))
	var fresh bytes.Buffer
	archive, copied := zip.NewWriter(&fresh), Files()
	for _, name := range names {
		base := filepath.Base(name)
		if base != "LICENSE.txt" && (filepath.Ext(base) != ".go" || isTest(base) || strings.HasPrefix(base, "gen_")) {
			continue
		}
		content, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(copied[unisegFolder+"/"+base], content) {
			t.Errorf("%s differs; UNIVERSE_TEST_UPDATE=1 mends uniseg.zip", base)
		}
		entry, _ := archive.Create(base)
		_, _ = entry.Write(content)
	}
	if archive.Close() == nil && t.Failed() && os.Getenv("UNIVERSE_TEST_UPDATE") == "1" {
		t.Log("writing uniseg.zip:", os.WriteFile("uniseg.zip", fresh.Bytes(), 0o644))
	}
}
