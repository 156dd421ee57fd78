package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/universe/universe/internal/engine/folderlock"
)

// Rebuild writes the database's file again and empties its WAL, so that neither keeps any bytes
// of what was deleted. It needs room for a copy. No universe may be using the store.
func Rebuild(s *Store) error {
	w := s.writer
	var busy, unused int
	w.script(`VACUUM`)
	if checkpoint := w.statement(`PRAGMA wal_checkpoint(TRUNCATE)`); checkpoint != nil {
		w.err = checkpoint.QueryRow().Scan(&busy, &unused, &unused)
	}
	err := w.err
	if w.err = nil; err != nil {
		return explainWrite(err)
	} else if busy != 0 {
		return errors.New("another program is reading the database")
	}
	return nil
}

// IsDatabase reports whether a file's name is that of a folder's own database.
func IsDatabase(name string) bool { return name == databaseFile }

// Exists reports whether a folder has a database, whatever state it is in.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseFile))
	return err == nil
}

// Erase deletes a folder's database, even a damaged one. It first calls a function that deletes
// whatever else must go, while no universe can start.
func Erase(dir string, first func() error) error {
	lock, err := folderlock.ForWriting(dir)
	if errors.Is(err, folderlock.ErrLocked) {
		return ErrLocked
	} else if err != nil {
		return err
	}
	defer lock.Unlock()
	if err := first(); err != nil {
		return err
	}
	// The database goes last, so that a command that was cut short can be given again.
	for _, name := range []string{reserveFile, databaseFile + markSuffix, databaseFile + walSuffix, databaseFile + "-shm", databaseFile + journalSuffix, databaseFile} {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
