package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/universe/universe/internal/engine/folderlock"
)

// files are a folder's database, WAL and mark, by the endings of their names.
type files map[string][]byte

func readFiles(dir string) files {
	all := files{}
	for _, suffix := range []string{"", walSuffix, markSuffix} {
		if content, err := os.ReadFile(filepath.Join(dir, databaseFile+suffix)); err == nil {
			all[suffix] = content
		}
	}
	return all
}

func (f files) folder(t *testing.T) string {
	dir := t.TempDir()
	for suffix, content := range f {
		must(t, os.WriteFile(filepath.Join(dir, databaseFile+suffix), content, 0o600))
	}
	return dir
}

// crashed returns the folder of a store that is still open, so its files are as a crash would
// leave them. It has 200 commits in its WAL, of which the last has no events.
func crashed(t *testing.T) string {
	dir := t.TempDir()
	s := opened(t, OpenUnsynced, dir)
	must(t, s.Commit(newTable(1)))
	for range 198 {
		must(t, s.Commit(&Change{TableID: 1, Events: []byte("move\n")}))
	}
	must(t, s.Commit(&Change{Facts: map[Fact]string{ClassEnded: "on"}}))
	return dir
}

func TestALossIsNoticedAndTheFilesAreKept(t *testing.T) {
	source := crashed(t)
	for name, c := range map[string]struct {
		spoil func(files)
		want  string
	}{
		"a flipped bit":              {func(f files) { f[walSuffix][len(f[walSuffix])/2] ^= 1 }, "lost its latest changes"},
		"one in the last commit":     {func(f files) { f[walSuffix][len(f[walSuffix])-1] ^= 1 }, "(about 1)"},
		"a WAL cut short":            {func(f files) { f[walSuffix] = f[walSuffix][:len(f[walSuffix])/2] }, "lost its latest changes"},
		"a damaged WAL header":       {func(f files) { f[walSuffix][17] ^= 1 }, "once held a universe"},
		"no WAL":                     {func(f files) { delete(f, walSuffix) }, "once held a universe"},
		"an emptied database":        {func(f files) { f[""] = nil }, "once held a universe"},
		"no database":                {func(f files) { delete(f, "") }, "once held a universe"},
		"emptied, and with no mark":  {func(f files) { f[""] = nil; delete(f, markSuffix) }, "once held a universe"},
		"emptied after a clean stop": {func(f files) { f[""], f[markSuffix] = nil, nil; delete(f, walSuffix) }, "once held a universe"},
	} {
		t.Run(name, func(t *testing.T) {
			before := readFiles(source)
			c.spoil(before)
			dir := before.folder(t)
			reader, err := OpenReadOnly(dir)
			if err == nil {
				err = errors.Join(reader.Loss(), reader.Close())
			}
			if err == nil {
				t.Error("a reader is told nothing")
			}
			for range 2 {
				if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), c.want) {
					t.Fatalf("got %v, want %s", err, c.want)
				}
			}
			for suffix, content := range before {
				if !bytes.Equal(readFiles(dir)[suffix], content) {
					t.Errorf("%s%s was changed", databaseFile, suffix)
				}
			}
		})
	}
}

func TestWhatIsNoLossOpens(t *testing.T) {
	source := crashed(t)
	for name, change := range map[string]func(files){
		"a crash":                 func(files) {},
		"half of the next commit": func(f files) { f[walSuffix] = append(f[walSuffix], make([]byte, 3000)...) },
		"a damaged mark":          func(f files) { f[markSuffix][0] ^= 1 },
		"a loss that was accepted": func(f files) {
			f[walSuffix][len(f[walSuffix])-1] ^= 1
			delete(f, markSuffix)
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := readFiles(source)
			change(f)
			checkRecords(t, opened(t, OpenUnsynced, f.folder(t)), map[int64]*bytes.Buffer{1: bytes.NewBufferString("header\n" + strings.Repeat("move\n", 198))})
		})
	}
}

func TestAStoppedUniverseMayBeRestoredOrStartedAgain(t *testing.T) {
	dir, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup")
	s := opened(t, OpenUnsynced, dir)
	must(t, s.Backup(backup))
	must(t, errors.Join(s.Commit(newTable(1)), s.Close()))
	must(t, os.Rename(backup, s.path()))
	must(t, opened(t, OpenUnsynced, dir).Close())
	must(t, os.Remove(s.path()))
	opened(t, OpenUnsynced, dir)
}

func TestADatabaseInUseOnAnotherMachineIsNotOpened(t *testing.T) {
	dir := t.TempDir()
	must(t, opened(t, OpenUnsynced, dir).Close())
	must(t, os.WriteFile(filepath.Join(dir, "in-use-on-lab-3.network"), nil, 0o600))
	for _, open := range []func(string) (*Store, error){Open, OpenReadOnly} {
		if _, err := open(dir); !errors.Is(err, folderlock.ErrElsewhere) {
			t.Errorf("got %v", err)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, databaseFile+walSuffix)); err == nil {
		t.Error("SQLite has been there")
	}
}

func TestACommitWaitsForTheDrive(t *testing.T) {
	s := opened(t, Open, t.TempDir())
	var synchronous, full int64
	s.writer.scan(&synchronous, `PRAGMA synchronous`)
	s.writer.scan(&full, `PRAGMA fullfsync`)
	if got := fmt.Sprint(synchronous, full, s.writer.err); got != "2 1 <nil>" {
		t.Errorf("synchronous and fullfsync are %s", got)
	}
}
