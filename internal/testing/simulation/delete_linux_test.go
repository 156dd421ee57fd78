package simulation

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe/store"
)

// smallDisk returns a folder that is a disk of its own.
func smallDisk(t *testing.T, mebibytes int) string {
	dir := t.TempDir()
	if err := unix.Mount("none", dir, "tmpfs", 0, fmt.Sprintf("size=%dm", mebibytes)); err != nil {
		testenv.Skip(t, "this test mounts a small disk, which needs root")
	}
	t.Cleanup(func() { must(t, unix.Unmount(dir, unix.MNT_DETACH)) })
	return dir
}

// deleteFromFullDisk fills a small disk to its last byte, and runs the real binary there.
func deleteFromFullDisk(t *testing.T, dir, table string) {
	if err := os.WriteFile(filepath.Join(dir, "other"), make([]byte, 32<<20), 0o600); !errors.Is(err, unix.ENOSPC) {
		t.Fatalf("the disk is not full: %v", err)
	}
	for _, words := range [][]string{{"tables"}, {"delete", table}} {
		if output, err := universeCommand(t, append(words, "--data", dir)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", words, err, output)
		}
	}
}

func sizeOfDatabase(t *testing.T, dir string) int {
	file, err := os.Stat(filepath.Join(dir, "universe.db"))
	must(t, err)
	return int(file.Size())
}

func TestDeleteFreesPagesThatTablesShared(t *testing.T) {
	const rounds = 16_000
	dir, move := smallDisk(t, 24), []byte(strings.Repeat("m", 400)+"\n")
	s, err := store.Open(dir)
	must(t, errors.Join(err, addTable(s, 1, 0), addTable(s, 2, 0)))
	for range rounds / 100 {
		must(t, s.Commit(slices.Repeat([]*store.Change{{TableID: 1, Events: move}, {TableID: 2, Events: move}}, 100)...))
	}
	must(t, s.Close())
	before := sizeOfDatabase(t, dir)
	deleteFromFullDisk(t, dir, "t2")
	after := sizeOfDatabase(t, dir)
	if t.Logf("%d bytes became %d", before, after); after > before*7/10 {
		t.Error("half of the database was deleted, but it hardly shrank")
	}
	expectMoves(t, dir, "t1", move, rounds)
}

func TestDeleteFreesRoomOnAFullDisk(t *testing.T) {
	for _, c := range []struct {
		name              string
		disk, kept, moves int
	}{
		{"filled by play", 20, 700, math.MaxInt},
		{"filled before the first checkpoint", 4, 10, math.MaxInt},
		{"filled by another program", 20, 700, 300},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := smallDisk(t, c.disk)
			s, err := store.Open(dir)
			must(t, err)
			must(t, addTable(s, 1, c.kept))
			if err := addTable(s, 2, c.moves); err != nil && !strings.Contains(err.Error(), "full") {
				t.Fatal(err)
			}
			_ = s.Close() // there may be no room to empty the WAL
			deleteFromFullDisk(t, dir, "t2")
			var disk unix.Statfs_t
			must(t, unix.Statfs(dir, &disk))
			if free := int64(disk.Bavail) * int64(disk.Bsize); free < 1<<20 { //nolint:unconvert // its type differs between processors
				t.Errorf("only %d bytes are free", free)
			}
			if size := sizeOfDatabase(t, dir); size > c.kept*len(longMove)*11/10+200_000 {
				t.Errorf("the database still has %d bytes", size)
			}
			expectMoves(t, dir, "t1", longMove, c.kept)
			expectToOpen(t, dir)
		})
	}
}
