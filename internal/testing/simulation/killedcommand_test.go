package simulation

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func universeCommand(t *testing.T, words ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), testenv.Build(t, "./cmd/universe"), words...)
	command.Env = testenv.Environment(t)
	return command
}

// killWhen runs the real binary, and kills it as soon as something is true, unless it ends first.
func killWhen(t *testing.T, isTime func() bool, words ...string) {
	command := universeCommand(t, words...)
	must(t, command.Start())
	ended := make(chan struct{}, 1)
	go func() {
		_ = command.Wait() // being killed is an error
		ended <- struct{}{}
	}()
	for len(ended) == 0 && !isTime() {
		runtime.Gosched() // not a sleep: the moment may last only microseconds
	}
	_ = command.Process.Kill() // it may have ended
	<-ended
}

func hasContent(pattern string) bool {
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 {
			return true
		}
	}
	return false
}

func expectToOpen(t *testing.T, dir string) {
	t.Helper()
	if reader, err := store.OpenReadOnly(dir); err == nil {
		must(t, errors.Join(reader.Loss(), reader.Close()))
	} else if !errors.Is(err, store.ErrNotFound) {
		t.Errorf("a reader gets %v", err)
	}
	s, err := store.Open(dir)
	must(t, err)
	must(t, errors.Join(s.Commit(&store.Change{Player: &store.Player{ID: 1, Name: "Ann"}}), s.Close()))
}

func TestAFirstStartMayBeKilledAtAnyStage(t *testing.T) {
	for _, stage := range []string{"universe.db-journal", "universe.db", "universe.db-wal", "universe.db-mark", "reserve"} {
		dir := t.TempDir()
		killWhen(t, func() bool { return hasContent(filepath.Join(dir, stage)) || hasContent(filepath.Join(dir, "reserve")) },
			"--listen", "127.0.0.1:0", "--data", dir)
		expectToOpen(t, dir)
	}
}

// The test above may miss the short time in which there is a journal, so this one makes it by hand.
func TestAFirstStartThatLeftAJournalIsRolledBack(t *testing.T) {
	writing, killed := t.TempDir(), t.TempDir()
	db, err := sql.Open("sqlite", filepath.Join(writing, "universe.db"))
	must(t, err)
	defer func() { _ = db.Close() }()
	_, err = db.Exec(`PRAGMA cache_size = 1; BEGIN; CREATE TABLE unfinished AS SELECT zeroblob(200000)`)
	must(t, errors.Join(err, os.CopyFS(killed, os.DirFS(writing))))
	if !hasContent(filepath.Join(killed, "universe.db")) || !hasContent(filepath.Join(killed, "universe.db-journal")) {
		t.Fatal("there is nothing to roll back")
	}
	expectToOpen(t, killed)
}

// longMove is a row of events that needs a few pages of its own.
var longMove = append(bytes.Repeat([]byte("m"), 10_000), '\n')

// addTable stores the table "tID" with some long moves, or as many as there is room for.
func addTable(s *store.Store, id int64, moves int) error {
	table := &store.Table{Table: protocol.Table{Table: fmt.Sprint("t", id), Game: "relay"}}
	err := s.Commit(&store.Change{TableID: id, Table: table, Header: []byte("header\n")})
	for ; err == nil && moves > 0; moves-- {
		err = s.Commit(&store.Change{TableID: id, Events: longMove})
	}
	return err
}

func expectMoves(t *testing.T, dir, table string, move []byte, moves int) {
	t.Helper()
	s, err := store.OpenReadOnly(dir)
	must(t, err)
	var record bytes.Buffer
	must(t, errors.Join(s.Loss(), s.Export(table, &record), s.Close()))
	if got := bytes.Count(record.Bytes(), move); got != moves {
		t.Errorf("%s has %d moves, want %d", table, got, moves)
	}
}

func twoLongTables(t *testing.T) (dir string) {
	dir = t.TempDir()
	s, err := store.OpenUnsynced(dir)
	must(t, err)
	must(t, errors.Join(addTable(s, 1, 500), addTable(s, 2, 500), s.Close()))
	return dir
}

func TestAKilledBackupLeavesAWholeFileOrNone(t *testing.T) {
	restored := t.TempDir()
	backup := filepath.Join(restored, "universe.db")
	killWhen(t, func() bool { return hasContent(filepath.Join(restored, "*")) }, "backup", backup, "--data", twoLongTables(t))
	if _, err := os.Stat(backup); err == nil {
		expectMoves(t, restored, "t2", longMove, 500)
	}
}

func TestAKilledDeleteCostsNoOtherTable(t *testing.T) {
	dir := twoLongTables(t)
	killWhen(t, func() bool { return hasContent(filepath.Join(dir, "universe.db-wal")) }, "delete", "t1", "--data", dir)
	expectToOpen(t, dir)
	expectMoves(t, dir, "t2", longMove, 500)
}
