package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/universe/universe/internal/engine/folderlock"
)

// Open opens a data folder, making it if need be, and locks it. It never changes a
// database that is damaged, newer than this program, or somebody else's.
func Open(dir string) (*Store, error) {
	// Without fullfsync, macOS leaves a commit in the drive's memory.
	s, err := open(dir, "_pragma=synchronous(FULL)&_pragma=fullfsync(1)")
	if err == nil {
		reserveIn(dir).fill()
	}
	return s, err
}

// OpenUnsynced is [Open] without waiting for the disk, for tests that commit often.
// A power cut can lose its last commits.
func OpenUnsynced(dir string) (*Store, error) { return open(dir, "_pragma=synchronous(OFF)") }

func open(dir, options string) (_ *Store, err error) {
	s := &Store{dir: dir}
	if err = os.MkdirAll(dir, 0o700); err == nil {
		s.lock, err = folderlock.ForWriting(dir)
	}
	switch {
	case errors.Is(err, folderlock.ErrLocked):
		return nil, fmt.Errorf("%w %s", ErrLocked, dir)
	case errors.Is(err, folderlock.ErrElsewhere):
		return nil, fmt.Errorf("%w; or choose another folder", err)
	case err != nil:
		return nil, unwritable(dir, err)
	}
	if err := s.openForWriting(options); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Store) openForWriting(options string) error {
	s.rollBackFirstStart()
	version, position, err := s.inspect()
	if err = cmp.Or(err, s.loss); err != nil {
		return err
	}
	if version == 0 {
		if err := createFile(s.path()); err != nil {
			return unwritable(s.dir, err)
		}
		options += "&_pragma=auto_vacuum(INCREMENTAL)" // so that Delete can shrink the file on a full disk
	}
	db, err := s.connect("_pragma=journal_mode(WAL)&" + options)
	if err == nil {
		s.writer, err = newWriter(db, version)
	}
	if err != nil {
		return unwritable(s.dir, err)
	}
	if version < len(migrations) {
		if position, err = s.loadPosition(); err != nil {
			return err
		}
	}
	s.writer.lastRow = position
	s.mark = openMark(s.path(), position)
	return nil
}

// rollBackFirstStart undoes a first start that was killed. Until a new database has a WAL,
// SQLite uses a journal, which a read-only connection cannot roll back.
func (s *Store) rollBackFirstStart() {
	if sizeOf(s.path()+journalSuffix) == 0 || sizeOf(s.path()) == 0 {
		return
	}
	if db, err := s.connect("mode=rw"); err == nil {
		_, _ = db.Exec(`PRAGMA user_version`) // any read does it, and inspect reports a failure
		_ = db.Close()
	}
}

// createFile makes the database private, since it will hold return codes and secret seeds.
// It must not be opened and closed once it exists: that would drop this process's locks on it.
func createFile(path string) error {
	_ = os.Remove(path + markSuffix) // it may be left from a database that somebody deleted
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

// OpenReadOnly opens a data folder in which a universe on this machine may be running.
func OpenReadOnly(dir string) (_ *Store, err error) {
	s := &Store{dir: dir}
	nothing := fmt.Errorf("no universe has kept anything in %s: its database was %w", dir, ErrNotFound)
	if _, err := os.Stat(s.path()); err != nil {
		return nil, nothing
	}
	if s.lock, err = folderlock.ForReading(dir); err != nil {
		return nil, err
	}
	version, _, err := s.inspect()
	if err == nil && version == 0 {
		err = nothing
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// inspect opens the readers and checks the database, without changing it or its WAL. The
// version is 0 if no universe has been made there yet.
func (s *Store) inspect() (version int, position int64, err error) {
	// The mark is read first, so a universe that is running can only be ahead of it.
	marked, wasMade := readMark(s.path())
	db, err := s.connect("mode=ro&_pragma=cache_size(-512)")
	if err != nil {
		return 0, 0, err
	}
	s.readers = &readers{DB: db}
	s.segments.db = s.readers
	s.readers.SetMaxOpenConns(16) // so that loading long records holds up no look-up
	s.readers.SetMaxIdleConns(4)

	// SQLite must not see an empty database, because it would delete the WAL beside it.
	hasWAL := sizeOf(s.path()+walSuffix) > 0
	if info, err := os.Stat(s.path()); err != nil || info.Size() == 0 {
		// Deleting the database of a universe that has stopped is a way to start again.
		if hasWAL || marked > 0 || wasMade && err == nil {
			return 0, 0, lostEverything(s.path())
		}
		return 0, 0, nil
	}
	switch version, err = s.readVersion(); {
	case err != nil:
		return 0, 0, err
	case version == 0 && wasMade:
		return 0, 0, lostEverything(s.path())
	case version == 0:
		return 0, 0, nil
	}
	if position, err = s.loadPosition(); err == nil && position < marked {
		s.loss = lostCommits(s.path(), marked-position)
	}
	return version, position, err
}

// readVersion returns the schema's version, having checked that it is ours to use.
func (s *Store) readVersion() (version int, err error) {
	var application, objects int
	read := func() error {
		return s.readers.QueryRow(`SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
			FROM pragma_user_version, pragma_application_id`).Scan(&version, &application, &objects)
	}
	if err = read(); isFull(err) {
		reserveIn(s.dir).spend(roomToOpen)
		err = read()
	}
	switch {
	case isFull(err):
		return 0, fmt.Errorf("%s cannot be opened, because its disk is full; remove a few megabytes of other files, or choose another folder", s.path())
	case codeOf(err) == sqlite3.SQLITE_READONLY_ROLLBACK:
		return 0, nil // see rollBackFirstStart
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
