package store

import (
	"database/sql"
	"sync"
)

// readers are the connections that only read.
type readers struct {
	*sql.DB
	// statements has a *sql.Stmt for the text of each query. Values are never in that text, so there are few.
	statements sync.Map
}

// Query prepares each query only once, since that costs more than a look-up does.
func (r *readers) Query(query string, args ...any) (*sql.Rows, error) {
	known, found := r.statements.Load(query)
	if !found {
		prepared, err := r.Prepare(query)
		if err != nil {
			return nil, err
		}
		known, _ = r.statements.LoadOrStore(query, prepared) // closing the database closes them all
	}
	statement, _ := known.(*sql.Stmt)
	return statement.Query(args...)
}
