package store

import (
	"encoding/binary"
	"fmt"
	"os"
	"strconv"
)

// After a crash, the latest commits are only in the write-ahead log (WAL). If that file is
// damaged, SQLite drops them without a word. So each commit raises a number in the database,
// its position, and then copies it to a small file beside it, the mark. A database that is
// behind its mark has lost something.
//
// The mark is never synced, so it adds no wait for the disk. After a power cut it may be
// behind the database, which does no harm, but it is never ahead.

// The files beside the database have these endings.
const walSuffix, journalSuffix, markSuffix = "-wal", "-journal", "-mark"

// mark is the open file. It holds a position, and then the same with its bits inverted as a check.
type mark struct{ file *os.File }

// set ignores errors. A mark that stays behind is no reason to refuse a move.
func (m mark) set(position int64) {
	var content [16]byte
	binary.BigEndian.PutUint64(content[:], uint64(position))
	binary.BigEndian.PutUint64(content[8:], ^uint64(position))
	_, _ = m.file.WriteAt(content[:], 0)
}

// readMark returns 0 for a mark that is missing or damaged.
func readMark(database string) (position int64, exists bool) {
	content, err := os.ReadFile(database + markSuffix)
	if len(content) == 16 && binary.BigEndian.Uint64(content) == ^binary.BigEndian.Uint64(content[8:]) {
		position = int64(binary.BigEndian.Uint64(content))
	}
	return position, err == nil
}

func openMark(database string, position int64) (m mark) {
	// On a full disk there may be no room for it, and deleting tables must still work.
	m.file, _ = os.OpenFile(database+markSuffix, os.O_WRONLY|os.O_CREATE, 0o600)
	m.set(position)
	return m
}

// close is called after the database is closed. If the WAL has gone, it cannot be lost,
// and somebody may now put an older backup in the database's place.
func (m mark) close(database string) {
	if sizeOf(database+walSuffix) == 0 {
		m.set(0)
	}
	_ = m.file.Close()
}

// countCommit raises the position for a commit that has no events. One that has events
// needs no extra write, because the id of its last row is the position.
func (w *writer) countCommit() {
	w.lastRow++
	w.setFact(lastCommit, strconv.FormatInt(w.lastRow, 10))
}

// loadPosition finds the heads and returns the database's position.
func (s *Store) loadPosition() (int64, error) {
	lastRow, err := s.heads.load(s.readers)
	if err == nil {
		err = s.readers.QueryRow(`SELECT max(?, coalesce((SELECT value + 0 FROM facts WHERE name = ?), 0))`, lastRow, string(lastCommit)).Scan(&lastRow)
	}
	if err != nil {
		return 0, s.damaged(err)
	}
	return lastRow, nil
}

// Loss says what a store that was opened only to read has lost, if anything. What is left
// can still be read. [Open] refuses such a store.
func (s *Store) Loss() error { return s.loss }

func lostCommits(database string, count int64) error {
	return fmt.Errorf("%[1]s has lost its latest changes (about %[2]d), because %[3]s was damaged or removed, and the files were left as they are; "+
		"to go on without those changes, copy the folder somewhere safe and delete %[1]s%[4]s; or else restore a backup, or choose another folder",
		database, count, databaseFile+walSuffix, markSuffix)
}

func lostEverything(database string) error {
	return fmt.Errorf("%s once held a universe, but it or its log %s is now damaged, empty or missing, and the files were left as they are; "+
		"move the folder away and restore a backup, or choose another folder", database, databaseFile+walSuffix)
}

// sizeOf returns 0 for a file that is missing.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
