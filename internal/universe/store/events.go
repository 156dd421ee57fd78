package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The events of all tables go in one SQL table, in the order they were committed, so
// a commit touches only its last page or two. An index by table would add a page for
// each table in the commit. Instead each row names its table's previous row, and a
// record is read backwards from its head.
//
// Heads are not written with each commit either. They are kept in memory, written out
// at a checkpoint now and then, and found again after a crash from the rows since.

// rowsPerCheckpoint bounds the rows that are scanned when a store is opened.
const rowsPerCheckpoint = 20_000

// heads has the last row of each table that has had events since the checkpoint.
type heads struct {
	// mu guards changes, and reads by any goroutine but the one that commits.
	mu         sync.Mutex
	rows       map[int64]int64
	checkpoint int64
	// through is the last row that has been taken in. A commit can be read a moment before it is.
	through int64
}

// load finds the heads again, and returns the highest row id ever used.
func (h *heads) load(db *readers) (lastRow int64, err error) {
	err = db.QueryRow(`SELECT coalesce((SELECT value FROM facts WHERE name = ?), 0)`, string(lastCheckpoint)).Scan(&h.checkpoint)
	if err != nil {
		return 0, err
	}
	h.rows, lastRow = map[int64]int64{}, h.checkpoint
	err = eachRow(db, func(rows *sql.Rows) error {
		var table, head int64
		err := rows.Scan(&table, &head)
		h.rows[table], lastRow = head, max(lastRow, head)
		return err
	}, `SELECT table_id, max(id) FROM events WHERE id > ? GROUP BY table_id`, h.checkpoint)
	h.through = lastRow
	return lastRow, err
}

func (h *heads) of(table int64) (head, through int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.rows[table], h.through
}

// advance takes in a commit that has succeeded.
func (h *heads) advance(moved map[int64]int64, checkpoint bool, lastRow int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	maps.Copy(h.rows, moved)
	h.through = lastRow
	if checkpoint {
		clear(h.rows)
		h.checkpoint = lastRow
	}
}

// rowsAtOnce is how many rows one statement inserts. Running a statement costs several
// times more than adding a row to it.
const rowsAtOnce = 16

func (s *Store) appendEvents(changes []*Change, moved map[int64]int64) {
	const columns = 3
	w := s.writer
	firstRow := w.lastRow + 1
	values := make([]any, 0, columns*len(changes))
	for _, change := range changes {
		if len(change.Events) == 0 {
			continue
		}
		previous := max(moved[change.TableID], s.heads.rows[change.TableID])
		if previous == 0 {
			w.scan(&previous, `SELECT head FROM tables WHERE id = ?`, change.TableID)
		}
		for rest := change.Events; len(rest) > 0; previous = w.lastRow {
			var lines []byte
			lines, rest = cutRow(rest)
			w.lastRow++
			values = append(values, change.TableID, previous, string(lines))
		}
		moved[change.TableID] = w.lastRow
	}
	if len(values) == 0 {
		return
	}
	// The first row is given its id, as a commit with no events uses one up. SQLite counts on
	// from there, which spares it a search for each row.
	w.exec(`INSERT INTO events VALUES (?, ?, ?, ?)`, firstRow, values[0], values[1], values[2])
	for rows := range slices.Chunk(values[columns:], columns*rowsAtOnce) {
		w.exec(`INSERT INTO events (table_id, previous, lines) VALUES (?, ?, ?)`+strings.Repeat(`, (?, ?, ?)`, len(rows)/columns-1), rows...)
	}
}

// cutRow takes a row's worth of lines from some events. A row is read whole, so an imported
// game must not be one row.
func cutRow(events []byte) (lines, rest []byte) {
	if len(events) > segmentSize {
		if end := bytes.IndexByte(events[segmentSize:], '\n'); end >= 0 {
			return events[:segmentSize+end+1], events[segmentSize+end+1:]
		}
	}
	return events, nil
}

func (s *Store) writeHeads(moved map[int64]int64) {
	all := maps.Clone(s.heads.rows)
	maps.Copy(all, moved)
	for table, head := range all {
		s.writer.exec(`UPDATE tables SET head = ? WHERE id = ?`, head, table)
	}
	s.writer.setFact(lastCheckpoint, strconv.FormatInt(s.writer.lastRow, 10))
}

// orDamaged tells damage, which lasts, from a disk that is only busy or out of reach.
func orDamaged(err error) error {
	if failed, ok := errors.AsType[*sqlite.Error](err); ok && failed.Code()&0xff != sqlite3.SQLITE_CORRUPT {
		return err
	}
	return fmt.Errorf("%w: %w", ErrDamaged, err)
}

func eachRow(db querier, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := db.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
