package store

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
)

// A record's rows are linked backwards, but it is read forwards, and may be too long to
// hold. So its rows are walked once, to divide them into segments. A reader then needs only
// one segment at a time. The lists of segments, and some of their text, are shared by all readers.

const (
	// segmentSize is the length at which a segment, or a row, is ended.
	segmentSize = 64 << 10
	// These bound the caches.
	cachedRecords = 64
	cachedText    = 16 << 20
)

// segment is some rows of a record that follow one another.
type segment struct {
	lastRow, length int64
}

// placedSegment is a segment, and how many bytes there are from its start to the record's end.
type placedSegment struct {
	segment
	fromEnd int64
}

// segmentReader reads segments, and keeps some for the next reader.
type segmentReader struct {
	db *readers
	// lists is by table and head.
	lists cache[[2]int64, []placedSegment]
	texts cache[segment, []byte]
}

// record is a table's record as it was when it was opened.
type record struct {
	reader   *segmentReader
	table    int64
	header   []byte
	segments []placedSegment // newest first
	size     int64
}

// Record opens a table's record, which is JSON Lines. Later events are not in it.
func (s *Store) Record(table int64) (*io.SectionReader, error) {
	return s.openRecord(table, func(header []byte) []byte { return header })
}

func (s *Store) openRecord(table int64, editHeader func([]byte) []byte) (*io.SectionReader, error) {
	// Memory is read first: a checkpoint writes a head to the disk before forgetting it. Rows that
	// memory does not have yet count too, or a finished table could be seen without its last move.
	head, through := s.heads.of(table)
	r := &record{reader: &s.segments, table: table}
	err := s.readers.QueryRow(`SELECT header, max(head, ?1, coalesce((SELECT max(id) FROM events WHERE id > ?2 AND table_id = ?3), 0))
		FROM tables WHERE id = ?3`, head, through, table).Scan(&r.header, &head)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, orDamaged(err)
	}
	r.segments, err = s.segments.lists.get([2]int64{table, head}, 1, cachedRecords, func() ([]placedSegment, error) { return s.segments.divide(table, head) })
	if err != nil {
		return nil, err
	}
	r.header = editHeader(r.header)
	if r.size = int64(len(r.header)); len(r.segments) > 0 {
		r.size += r.segments[len(r.segments)-1].fromEnd
	}
	return io.NewSectionReader(r, 0, r.size), nil
}

// ReadAt implements [io.ReaderAt]. The section around it keeps reads within the record.
func (r *record) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < int64(len(r.header)) {
		n = copy(p, r.header[offset:])
	}
	for n < len(p) {
		fromEnd := r.size - offset - int64(n)
		i, _ := slices.BinarySearchFunc(r.segments, fromEnd, func(s placedSegment, target int64) int { return cmp.Compare(s.fromEnd, target) })
		s := r.segments[i]
		text, err := r.reader.text(s.segment, func() ([]byte, error) {
			text, _, err := r.reader.readSegment(r.table, s.lastRow)
			if err == nil && int64(len(text)) != s.length {
				err = errEventsMissing
			}
			return text, err
		})
		if err != nil {
			return n, err
		}
		n += copy(p[n:], text[s.fromEnd-fromEnd:])
	}
	return n, nil
}

var errEventsMissing = fmt.Errorf("%w: some of its events are missing", ErrDamaged)

// text returns a segment's text from the cache, or else loads it. The first release stored
// an imported game as one row of any length. Such a segment must not push all others out.
func (s *segmentReader) text(of segment, load func() ([]byte, error)) ([]byte, error) {
	const overhead = 1 << 10
	return s.texts.get(of, overhead+min(of.length, cachedText/2), cachedText, load)
}

// divide lists a table's segments, newest first.
func (s *segmentReader) divide(table, head int64) (segments []placedSegment, err error) {
	var fromEnd int64
	for head != 0 {
		text, previous, err := s.readSegment(table, head)
		if err != nil {
			return nil, err
		}
		found := segment{head, int64(len(text))}
		_, _ = s.text(found, func() ([]byte, error) { return text, nil }) // it will be wanted soon
		fromEnd += found.length
		segments, head = append(segments, placedSegment{found, fromEnd}), previous
	}
	return segments, nil
}

// chain lists the rows of table ?1 backwards from row ?2, until it has ?3 bytes. It stops at
// a row that points anywhere but back.
const chain = `WITH RECURSIVE chain (id, previous, lines, length) AS (
	SELECT id, previous, lines, octet_length(lines) FROM events WHERE id = ?2 AND table_id = ?1
	UNION ALL
	SELECT e.id, e.previous, e.lines, length + octet_length(e.lines) FROM chain JOIN events e ON e.id = chain.previous
		WHERE e.table_id = ?1 AND e.id < chain.id AND length < ?3
) SELECT previous, lines FROM chain`

// readSegment returns the text of the segment that ends with a row, and the row before it.
func (s *segmentReader) readSegment(table, lastRow int64) (text []byte, previous int64, err error) {
	defer runtime.Gosched() // a long record must not keep the core from other work
	var parts [][]byte
	earlier := lastRow
	err = eachRow(s.db, func(rows *sql.Rows) error {
		var lines []byte
		err := rows.Scan(&earlier, &lines)
		parts = append(parts, lines)
		return err
	}, chain, table, lastRow, segmentSize)
	switch {
	case err != nil:
		return nil, 0, orDamaged(err)
	case earlier >= lastRow:
		return nil, 0, errEventsMissing
	case len(parts) == 1:
		return parts[0], earlier, nil
	}
	slices.Reverse(parts)
	return slices.Concat(parts...), earlier, nil
}

// Export writes any table's record, finished or not. An unfinished one holds the secret
// seed, so this is for the universe's owner. It needs no running universe.
func (s *Store) Export(name string, w io.Writer) error {
	saved, err := s.Table(name)
	if errors.Is(err, ErrNotFound) {
		return fmt.Errorf("there is no table %q in %s", name, s.Dir())
	}
	var record io.Reader
	if err == nil {
		record, err = s.PortableRecord(saved)
	}
	if err == nil {
		_, err = io.Copy(w, record)
	}
	return err
}
