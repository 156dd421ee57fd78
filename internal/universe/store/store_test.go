package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/universe/universe/protocol"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func opened(t *testing.T, open func(string) (*Store, error), dir string) *Store {
	t.Helper()
	s, err := open(dir)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func newTable(id int64) *Change {
	table := &Table{Table: protocol.Table{Table: fmt.Sprint("T", id), Game: "g", Updated: id}}
	return &Change{TableID: id, Table: table, Header: []byte("header\n")}
}

func checkRecords(t *testing.T, s *Store, want map[int64]*bytes.Buffer) {
	t.Helper()
	for id, record := range want {
		stored, err := s.Record(id)
		must(t, err)
		got, err := io.ReadAll(stored)
		if must(t, err); !bytes.Equal(got, record.Bytes()) {
			t.Fatalf("table %d has %d bytes of record, want %d", id, len(got), record.Len())
		}
	}
}

func TestRecordsSurviveCheckpointsFailuresAndRestarts(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "odd name #1 100%")
	if runtime.GOOS != "windows" {
		dir += "?"
	}
	s := opened(t, OpenUnsynced, dir)
	r := rand.New(rand.NewPCG(1, 1))
	want := map[int64]*bytes.Buffer{}
	for id := int64(1); id <= 6; id++ {
		must(t, s.Commit(newTable(id)))
		want[id] = bytes.NewBufferString("header\n")
	}
	for round := range 6 {
		// Fewer tables play in each round, so some rest across a checkpoint.
		changes := make([]*Change, rowsPerCheckpoint/4+1)
		for i := range changes {
			changes[i] = &Change{TableID: 1 + r.Int64N(int64(6-round)), Events: fmt.Appendf(nil, "%d.%d\n", round, i)}
			want[changes[i].TableID].Write(changes[i].Events)
		}
		if s.Commit(changes[0], newTable(1)) == nil {
			t.Fatal("a second table 1 was stored")
		}
		must(t, s.Commit(changes...))
		if round%2 == 0 {
			must(t, s.Close())
			s = opened(t, OpenUnsynced, dir)
		}
	}
	if s.heads.checkpoint == 0 {
		t.Fatal("there was no checkpoint")
	}
	checkRecords(t, s, want)
	checkRecords(t, opened(t, OpenReadOnly, dir), want)
}

// A reader that has not heard of a commit is where the store itself is, just after making one.
func TestARecordIsNeverBehindItsTable(t *testing.T) {
	dir := t.TempDir()
	s := opened(t, OpenUnsynced, dir)
	must(t, s.Commit(newTable(1), newTable(2), &Change{TableID: 1, Events: []byte("first\n")}))
	reader := opened(t, OpenReadOnly, dir)
	over := newTable(1).Table
	over.Status = protocol.Over
	must(t, s.Commit(&Change{TableID: 1, Table: over, Events: []byte("last\n")}, &Change{TableID: 2, Events: []byte("other\n")}))
	if saved, err := reader.Table("T1"); err != nil || !saved.IsFinished() {
		t.Fatalf("the table is %q (%v)", saved.Status, err)
	}
	checkRecords(t, reader, map[int64]*bytes.Buffer{1: bytes.NewBufferString("header\nfirst\nlast\n"), 2: bytes.NewBufferString("header\nother\n")})
}

func TestDeletingTakesOnlyTheTablesNamed(t *testing.T) {
	dir := t.TempDir()
	s := opened(t, OpenUnsynced, dir)
	must(t, s.Commit(newTable(1), newTable(2),
		&Change{TableID: 1, Events: []byte("kept\n")}, &Change{TableID: 2, Events: []byte("gone\n"), Seats: []Seat{{Player: 1, Kept: true}}}))
	second, err := s.Table("t2")
	must(t, err)
	must(t, s.Delete([]Table{second}))
	must(t, s.Close())

	// The id is used again, and must inherit nothing.
	s = opened(t, OpenUnsynced, dir)
	must(t, s.Commit(newTable(2), &Change{TableID: 1, Events: []byte("more\n")}))
	checkRecords(t, s, map[int64]*bytes.Buffer{1: bytes.NewBufferString("header\nkept\nmore\n"), 2: bytes.NewBufferString("header\n")})
	if own, err := s.Tables(Filter{Player: 1}); err != nil || len(own) != 0 {
		t.Errorf("the player still has %v, %v", own, err)
	}
}

func TestABackupOfAnOpenStoreOpens(t *testing.T) {
	dir, restored := t.TempDir(), t.TempDir()
	must(t, opened(t, Open, dir).Commit(newTable(1), &Change{TableID: 1, Events: []byte("event\n")}))
	reader := opened(t, OpenReadOnly, dir)
	must(t, reader.Backup(filepath.Join(restored, databaseFile)))
	if err := reader.Backup(filepath.Join(restored, databaseFile)); !errors.Is(err, os.ErrExist) {
		t.Errorf("a second backup to the same file gives %v", err)
	}
	checkRecords(t, opened(t, Open, restored), map[int64]*bytes.Buffer{1: bytes.NewBufferString("header\nevent\n")})
}

func TestASecondUniverseIsRefused(t *testing.T) {
	dir := t.TempDir()
	first := opened(t, OpenUnsynced, dir)
	if _, err := Open(dir); !errors.Is(err, ErrLocked) {
		t.Fatalf("got %v", err)
	}
	must(t, first.Close())
	opened(t, OpenUnsynced, dir)
}

func TestADatabaseThatCannotBeUsedIsLeftAsItIs(t *testing.T) {
	edit := func(statement string) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			db, err := sql.Open("sqlite", path)
			must(t, err)
			_, err = db.Exec(statement)
			must(t, errors.Join(err, db.Close()))
		}
	}
	scribble := func(from, to int64) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			file, err := os.OpenFile(path, os.O_WRONLY, 0)
			must(t, err)
			_, err = file.WriteAt(bytes.Repeat([]byte("junk"), int(to-from)/4), from)
			must(t, errors.Join(err, file.Close()))
		}
	}
	for name, c := range map[string]struct {
		spoil func(*testing.T, string)
		want  string
	}{
		"newer":         {edit(`PRAGMA user_version = 99`), "newer release"},
		"another's":     {edit(`PRAGMA application_id = 0; PRAGMA user_version = 0`), "another program's"},
		"not SQLite":    {scribble(0, 4096), "damaged"},
		"pages spoiled": {scribble(4096, 40960), "damaged"},
		"cut short":     {func(t *testing.T, path string) { must(t, os.Truncate(path, 5000)) }, "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, databaseFile)
			must(t, opened(t, OpenUnsynced, dir).Close())
			c.spoil(t, path)
			before, _ := os.ReadFile(path)
			if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %s", err, c.want)
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestTokensAreStoredHashedAndOnlySoMany(t *testing.T) {
	dir := t.TempDir()
	s := opened(t, OpenUnsynced, dir)
	must(t, s.Commit(&Change{Player: &Player{ID: 1, Name: "Ann"}}))
	for i := range tokensPerPlayer + 1 {
		must(t, s.Commit(&Change{Token: &Token{Secret: fmt.Sprint("secret-", i), Player: 1}}))
	}
	if _, err := s.PlayerByToken("secret-0"); !errors.Is(err, ErrNotFound) {
		t.Errorf("the oldest token gives %v", err)
	}
	if p, err := s.PlayerByToken("secret-1"); err != nil || p.Name != "Ann" {
		t.Errorf("the next gives %v, %v", p, err)
	}
	must(t, s.Close())
	if file, _ := os.ReadFile(filepath.Join(dir, databaseFile)); bytes.Contains(file, []byte("secret-")) || !bytes.Contains(file, []byte("Ann")) {
		t.Error("the file should hold the name, and no token")
	}
}

func TestScoresKeepTheBestAndCountTheWins(t *testing.T) {
	s := opened(t, OpenUnsynced, t.TempDir())
	for id, name := range []string{"Winner", "Scorer", "Neither"} {
		must(t, s.Commit(&Change{Player: &Player{ID: int64(id + 1), Name: name}}))
	}
	must(t, s.Commit(&Change{Scores: []Score{{1, "g", -5, true}, {1, "g", -9, true}, {2, "g", 80, false}, {3, "g", 1, false}}}))
	if best, err := s.BestScores(1, false); err != nil || fmt.Sprint(best) != "[{g Winner -5 2 2} {g Scorer 80 0 1}]" {
		t.Errorf("the best are %v, %v", best, err)
	}
}
