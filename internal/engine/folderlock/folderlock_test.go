package folderlock

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

var lab1, lab2, fileServer = machine{"lab-1", true}, machine{"lab-2", true}, machine{"files", false}

func hold(t *testing.T, lock func(string) (*Lock, error), dir string) *Lock {
	t.Helper()
	l, err := lock(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Unlock)
	return l
}

func expectRefusal(t *testing.T, lock func(string) (*Lock, error), dir string, want error) error {
	t.Helper()
	_, err := lock(dir)
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
	return err
}

func TestAFolderBelongsToOneMachineUntilItsLastProgramLeaves(t *testing.T) {
	for _, pair := range [][2]machine{{lab1, lab2}, {lab1, fileServer}, {fileServer, lab1}} {
		first, second, dir := pair[0], pair[1], t.TempDir()
		writer, reader := hold(t, first.lockForWriting, dir), hold(t, first.lockForReading, dir)
		_ = expectRefusal(t, first.lockForWriting, dir, ErrLocked)
		_ = expectRefusal(t, second.lockForReading, dir, ErrElsewhere)
		writer.Unlock()
		_ = expectRefusal(t, second.lockForWriting, dir, ErrElsewhere)
		reader.Unlock()
		hold(t, second.lockForWriting, dir)
	}
}

// crash leaves what a killed program leaves. Where locks do not cross the network, a running
// program looks just the same.
func crash(t *testing.T, m machine, dir string) {
	l := hold(t, m.lockForWriting, dir)
	if err := errors.Join(l.writer.Unlock(), l.claim.Unlock()); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyTheMachineThatCrashedMayGoOn(t *testing.T) {
	dir := t.TempDir()
	crash(t, lab1, dir)
	if err := expectRefusal(t, lab2.lockForReading, dir, ErrElsewhere); !strings.HasSuffix(err.Error(), filepath.Join(dir, "in-use-on-lab-1.network")) {
		t.Errorf("this does not name the file to delete: %v", err)
	}
	hold(t, lab1.lockForWriting, dir).Unlock()
	hold(t, lab2.lockForWriting, dir)
}

func TestAMachineWithANewNameKeepsItsOwnDisk(t *testing.T) {
	dir := t.TempDir()
	crash(t, machine{name: "old/name"}, dir)
	hold(t, machine{name: "new"}.lockForWriting, dir).Unlock()
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("only the lock should be left of %v", left)
	}
}

func TestTwoMachinesAreNeverInsideAtOnce(t *testing.T) {
	dir := t.TempDir()
	var inside [2]atomic.Int32
	var all sync.WaitGroup
	for program := range 4 {
		all.Go(func() {
			for range 100 {
				if l, err := []machine{lab1, lab2}[program%2].lockForReading(dir); err == nil {
					inside[program%2].Add(1)
					if _, _ = os.ReadDir(dir); inside[1-program%2].Load() > 0 {
						t.Error("both machines are inside")
					}
					inside[program%2].Add(-1)
					l.Unlock()
				}
			}
		})
	}
	all.Wait()
}
