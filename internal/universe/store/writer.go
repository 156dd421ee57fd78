package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Change is some things to write. The zero value of each field writes nothing.
type Change struct {
	// TableID is the table that Table, Events and Seats belong to.
	TableID int64
	Table   *Table
	// Header is the first line of a new table's record. It comes with Table.
	Header []byte
	// Events are further lines of its record, each ending in a newline.
	Events []byte
	Seats  []Seat
	Scores []Score

	Player *Player
	Token  *Token
	Facts  map[Fact]string
	Games  *GameChange
	// Statements are run after the fields above are written.
	Statements []Statement
}

// IsEmpty reports whether there is nothing to write.
func (c *Change) IsEmpty() bool {
	return c.Table == nil && c.Player == nil && c.Token == nil && c.Games == nil && len(c.Events)+len(c.Seats)+len(c.Scores)+len(c.Facts)+len(c.Statements) == 0
}

// Commit writes changes in one transaction, and returns once they are on the disk.
// If it fails, none of them was made.
func (s *Store) Commit(changes ...*Change) error {
	w := s.writer
	moved := make(map[int64]int64, len(changes)) // the new heads, kept apart until they are true
	checkpoint, minute := false, w.minute
	err := w.transaction(func() {
		for _, change := range changes {
			w.writeTable(change)
			w.writePlayer(change)
			w.writeGames(change)
			for fact, value := range change.Facts {
				w.setFact(fact, value)
			}
			for _, statement := range change.Statements {
				w.exec(statement.SQL, statement.Args...)
			}
		}
		firstRow := w.lastRow + 1
		if s.appendEvents(changes, moved); len(moved) == 0 {
			w.countCommit()
		} else {
			minute = w.writeMinute(firstRow, changes)
		}
		if checkpoint = w.lastRow-s.heads.checkpoint >= rowsPerCheckpoint; checkpoint {
			s.writeHeads(moved)
		}
	})
	if err != nil {
		return explainWrite(err)
	}
	w.minute = minute
	s.heads.advance(moved, checkpoint, w.lastRow)
	s.mark.set(w.lastRow)
	return nil
}

// codeOf returns SQLite's code for an error, or 0.
func codeOf(err error) int {
	if failed, ok := errors.AsType[*sqlite.Error](err); ok {
		return failed.Code()
	}
	return 0
}

// isFull reports whether there was no room for the database or its WAL, or for the WAL's index.
func isFull(err error) bool {
	code := codeOf(err)
	return code == sqlite3.SQLITE_FULL || code == sqlite3.SQLITE_IOERR_SHMSIZE || code == sqlite3.SQLITE_IOERR_SHMOPEN
}

func explainWrite(err error) error {
	if isFull(err) {
		return errors.New("the disk is full")
	}
	return fmt.Errorf("the disk failed or is full: %w", err)
}

// writer is the one connection that writes. Within a transaction it remembers the
// first error and skips the rest, so that the statements read as a plain list.
type writer struct {
	db         *sql.DB
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	err        error
	// lastRow is the highest id ever given to a row of events, or to a commit that had none.
	lastRow int64
	// minute is the last that was committed. See minutes.go.
	minute int64
}

func newWriter(db *sql.DB, version int) (*writer, error) {
	conn, err := db.Conn(context.Background())
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	w := &writer{db: db, conn: conn, statements: map[string]*sql.Stmt{}}
	return w, w.migrate(version)
}

func (w *writer) transaction(statements func()) error {
	w.exec(`BEGIN IMMEDIATE`)
	if w.err == nil {
		statements()
	}
	w.exec(`COMMIT`)
	err := w.err
	if err != nil {
		// This fails if SQLite has already rolled back, as it does when the disk is full.
		_, _ = w.conn.ExecContext(context.Background(), `ROLLBACK`)
	}
	w.err = nil
	return err
}

// statement returns a query, prepared once, or nil after an error.
func (w *writer) statement(query string) *sql.Stmt {
	if w.err != nil {
		return nil
	}
	statement, ok := w.statements[query]
	if !ok {
		if statement, w.err = w.conn.PrepareContext(context.Background(), query); w.err == nil {
			w.statements[query] = statement
		}
	}
	return statement
}

func (w *writer) exec(query string, args ...any) {
	if statement := w.statement(query); statement != nil {
		_, w.err = statement.Exec(args...)
	}
}

func (w *writer) scan(result *int64, query string, args ...any) {
	if statement := w.statement(query); statement != nil {
		w.err = statement.QueryRow(args...).Scan(result)
	}
}

func (w *writer) script(text string) {
	if w.err == nil {
		_, w.err = w.conn.ExecContext(context.Background(), text)
	}
}

func (w *writer) close() error {
	var errs []error
	for _, statement := range w.statements {
		errs = append(errs, statement.Close())
	}
	return errors.Join(append(errs, w.conn.Close(), w.db.Close())...)
}
