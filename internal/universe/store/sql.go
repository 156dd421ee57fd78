package store

import (
	"context"
	"database/sql"
)

// A package that has SQL tables of its own also keeps its own queries. It writes with a
// [Statement] in a [Change], and reads with [Store.Read].

// Statement is some SQL that writes.
type Statement struct {
	SQL  string
	Args []any
}

// SQL returns a statement. Its text must be a constant, since it is prepared once and kept.
func SQL(text string, args ...any) Statement { return Statement{text, args} }

// Read lets a function query the database as it is at one moment. Commits go on meanwhile.
func (s *Store) Read(ctx context.Context, read func(*Snapshot) error) error {
	tx, err := s.readers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it wrote nothing
	snapshot := &Snapshot{tx: tx}
	if err := read(snapshot); err != nil {
		return err
	}
	return snapshot.err
}

// Snapshot is the database at one moment. It remembers the first error and skips the later
// queries, so that they read as a plain list. [Store.Read] returns that error.
type Snapshot struct {
	tx  *sql.Tx
	err error
}

// Each runs a query. It scans each row into some variables, and then calls a function, if it is given one.
func (s *Snapshot) Each(query Statement, into []any, then func()) {
	if s.err != nil {
		return
	}
	s.err = eachRow(s.tx, func(rows *sql.Rows) error {
		err := rows.Scan(into...)
		if err == nil && then != nil {
			then()
		}
		return err
	}, query.SQL, query.Args...)
}

// Has reports whether an SQL table has a column. A store that was opened only to read has not
// been migrated, so it may lack some.
func (s *Snapshot) Has(table, column string) (has bool) {
	s.Each(SQL(`SELECT count(*) FROM pragma_table_info(?) WHERE name = ?`, table, column), []any{&has}, nil)
	return has
}

// querier is a database or a transaction.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}
