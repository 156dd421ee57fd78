// Package store keeps a universe's players and records in one SQLite file. It does
// not know what the events in a record mean.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/universe/universe/internal/engine/folderlock"
	"github.com/universe/universe/internal/engine/wholefile"
)

const databaseFile = "universe.db"

// Errors that callers tell apart.
var (
	ErrLocked   = errors.New("another universe is using the folder")
	ErrNotFound = errors.New("not found")
	ErrDamaged  = errors.New("the record is damaged")
)

// Store is an open data folder. Any goroutine may read; one at a time may write.
type Store struct {
	dir     string
	readers *readers
	// writer and mark are unset in a store that was opened only to read.
	writer    *writer
	mark      mark
	lock      *folderlock.Lock
	heads     heads
	loss      error
	segments  segmentReader
	gameFiles cache[string, []byte]
}

func (s *Store) connect(options string) (*sql.DB, error) {
	path, err := filepath.Abs(s.path())
	if err != nil {
		return nil, err
	}
	// As a URL, so that a folder's name may hold ?, # or %.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "_pragma=busy_timeout(5000)&" + options}
	return sql.Open("sqlite", address.String())
}

func (s *Store) path() string { return filepath.Join(s.dir, databaseFile) }

// Dir returns the data folder.
func (s *Store) Dir() string { return s.dir }

// Backup writes a consistent copy of the database to a new file.
func (s *Store) Backup(path string) error {
	return wholefile.CreateWith(path, 0o600, func(file *os.File) error {
		if _, err := s.readers.Exec(`VACUUM INTO ?`, file.Name()); err != nil {
			return fmt.Errorf("%s was not written: %w", path, err)
		}
		return nil
	})
}

// Close closes the database and lets go of the folder.
func (s *Store) Close() error {
	var errs []error
	if s.readers != nil {
		errs = append(errs, s.readers.Close())
	}
	if s.writer != nil {
		errs = append(errs, s.writer.close())
		s.mark.close(s.path())
	}
	s.lock.Unlock()
	return errors.Join(errs...)
}

func unwritable(dir string, err error) error {
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	return fmt.Errorf("cannot write in the folder %s (%w); choose another", dir, err)
}

func (s *Store) damaged(err error) error {
	return fmt.Errorf("%s is damaged or unreadable (%w), and was left as it is; restore a backup, or choose another folder", s.path(), err)
}
