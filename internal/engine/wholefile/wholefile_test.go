package wholefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func expectOnly(t *testing.T, path, want string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if all, _ := os.ReadDir(filepath.Dir(path)); string(got) != want || len(all) != 1 {
		t.Errorf("the file holds %q, want %q; its folder holds %v", got, want, all)
	}
}

func TestTheNameNeverLeadsToHalfAFile(t *testing.T) {
	path, full := filepath.Join(t.TempDir(), "file"), errors.New("the disk is full")
	for _, before := range []string{"", "old"} {
		err := ReplaceWith(path, 0o600, func(file *os.File) error {
			_, _ = file.WriteString("half")
			if got, _ := os.ReadFile(path); string(got) != before {
				t.Errorf("a kill would leave %q, want %q", got, before)
			}
			return full
		})
		if !errors.Is(err, full) {
			t.Errorf("got %v", err)
		}
		if err := Replace(path, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		expectOnly(t, path, "old")
	}
}

func TestCreateKeepsAFileThatCameMeanwhile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	err := CreateWith(path, 0o600, func(*os.File) error { return Create(path, []byte("theirs"), 0o600) })
	if !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	expectOnly(t, path, "theirs")
}

func TestAnErrorNamesTheFileThatWasAskedFor(t *testing.T) {
	err := Create(filepath.Join(t.TempDir(), "missing", "game.jsonl"), nil, 0o600)
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "game.jsonl") {
		t.Errorf("got %v", err)
	}
}

func TestAFileThatIsOpenForAMomentIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	reader, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	err = ReplaceWith(path, 0o600, func(file *os.File) error {
		time.AfterFunc(100*time.Millisecond, func() { _ = reader.Close() })
		return holding([]byte("new"))(file)
	})
	if err != nil {
		t.Fatal(err)
	}
	expectOnly(t, path, "new")
}

func TestNamesThatWindowsForbids(t *testing.T) {
	for text, want := range map[string]string{
		"nul": "_nul", "CON.x": "_CON.x", "com1.": "_com1", "console": "console", "..": "_", "../a:b": "..-a-b", "Zoë~2.": "Zoë-2",
	} {
		if got := SafeName(text); got != want {
			t.Errorf("SafeName(%q) = %q, want %q", text, got, want)
		}
	}
	if err := Replace(filepath.Join(t.TempDir(), "nul.jsonl"), nil, 0o600); (err != nil) != (runtime.GOOS == "windows") {
		t.Errorf("writing nul.jsonl gives %v", err)
	}
}
