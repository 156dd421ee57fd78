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

	"github.com/gofrs/flock"

	"github.com/universe/universe/internal/system/wholefile"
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
	readers *sql.DB
	// writer and lock are nil in a store that was opened only to read.
	writer *writer
	lock   *flock.Flock
	heads  heads
	// segments is by table and head. See record.go.
	segments cache[[2]int64, []placedSegment]
	texts    cache[segment, []byte]
	gameFiles cache[string, []byte]
}

// Open opens a data folder, making it if need be, and locks it. It never changes a
// database that is damaged, newer than this program, or somebody else's.
func Open(dir string) (*Store, error) { return open(dir, "FULL") }

// OpenUnsynced is [Open] without waiting for the disk, for tests that commit often.
// A power cut can lose its last commits.
func OpenUnsynced(dir string) (*Store, error) { return open(dir, "OFF") }

func open(dir, synchronous string) (*Store, error) {
	s := &Store{dir: dir, lock: flock.New(filepath.Join(dir, "lock"))}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, unwritable(dir, err)
	}
	switch locked, err := s.lock.TryLock(); {
	case err != nil:
		return nil, unwritable(dir, err)
	case !locked:
		return nil, fmt.Errorf("%w %s", ErrLocked, dir)
	}
	if err := s.openForWriting(synchronous); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Store) openForWriting(synchronous string) error {
	// The database holds return codes and secret seeds, so it is made private. It must
	// not be opened and closed once it exists: that would drop this process's locks on it.
	if file, err := os.OpenFile(s.path(), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return unwritable(s.dir, err)
	}
	version, err := s.openReaders()
	if err != nil {
		return err
	}
	db, err := s.connect("_pragma=journal_mode(WAL)&_pragma=synchronous(" + synchronous + ")")
	if err == nil {
		s.writer, err = newWriter(db, version)
	}
	if err != nil {
		return unwritable(s.dir, err)
	}
	if s.writer.lastRow, err = s.heads.load(s.readers); err != nil {
		return s.damaged(err)
	}
	return nil
}

// OpenReadOnly opens a data folder without its lock, so a universe may be running there.
func OpenReadOnly(dir string) (*Store, error) {
	s := &Store{dir: dir}
	if info, err := os.Stat(s.path()); err != nil || info.Size() == 0 {
		return nil, fmt.Errorf("no universe has kept anything in %s: its database was %w", dir, ErrNotFound)
	}
	_, err := s.openReaders()
	if err == nil {
		if _, err = s.heads.load(s.readers); err != nil {
			err = s.damaged(err)
		}
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// openReaders returns the schema's version, having checked that it is ours to use.
func (s *Store) openReaders() (version int, err error) {
	if s.readers, err = s.connect("mode=ro&_pragma=cache_size(-512)"); err != nil {
		return 0, err
	}
	s.readers.SetMaxOpenConns(16) // so that loading long records holds up no look-up
	s.readers.SetMaxIdleConns(4)
	var application, objects int
	err = s.readers.QueryRow(`SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_user_version, pragma_application_id`).Scan(&version, &application, &objects)
	switch {
	case err != nil:
		return 0, s.damaged(err)
	case objects > 0 && application != applicationID:
		return 0, fmt.Errorf("%s is another program's database, and was left as it is; choose another folder", s.path())
	case version > len(migrations):
		return 0, fmt.Errorf("%s was written by a newer release (schema %d; this one reads up to %d), and was left as it is; upgrade, or choose another folder",
			s.path(), version, len(migrations))
	}
	return version, nil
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
	}
	if s.lock != nil {
		errs = append(errs, s.lock.Unlock())
	}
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
