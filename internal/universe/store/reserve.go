package store

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// SQLite needs free room even to delete. So a store keeps a file of no meaning, the reserve,
// and gives up its room when the disk is full. Errors are ignored: a store works without one.

const (
	reserveFile = "reserve"
	// reserveSize has room to copy a full WAL, of 4 MiB, into the database.
	reserveSize = 5 << 20
	// roomToOpen is enough for the index of the WAL, which even a reader must write.
	roomToOpen = 128 << 10
)

// reserve is that file's path.
type reserve string

func reserveIn(dir string) reserve { return reserve(filepath.Join(dir, reserveFile)) }

// fill takes at most half of the room that there is. It learns how much that is by
// writing, which also works under a quota.
func (r reserve) fill() {
	before := sizeOf(string(r))
	if before == reserveSize {
		return
	}
	file, err := os.OpenFile(string(r), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return
	}
	// Some disks store zeros in no room at all.
	added, _ := io.CopyN(file, rand.NewChaCha8([32]byte{}), 2*reserveSize-before)
	_ = file.Close()
	_ = os.Truncate(string(r), min(reserveSize, max(before, (before+added)/2)))
}

// spend gives some of the reserve's bytes back to the disk.
func (r reserve) spend(bytes int64) {
	_ = os.Truncate(string(r), max(0, sizeOf(string(r))-bytes))
}
