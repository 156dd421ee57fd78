package lobby

import (
	"github.com/universe/universe/internal/universe/history"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
)

// Orders is the teacher's way to the lobby's tables. No message from a world leads here.
type Orders struct {
	store     *store.Store
	journal   *journal.Journal
	sessions  *session.Registry
	directory *directory
	listing   *listing
	history   *history.History
	pause     *classPause
}

// Plan checks a game's name and settings.
func (t *Orders) Plan(gameName string, given map[string]string) (table.Plan, error) {
	p, err := t.directory.plan(gameName, given)
	if err != nil {
		return table.Plan{}, err
	}
	return p.Plan, nil
}

// WithTable uses a table, which is loaded if need be.
func (t *Orders) WithTable(name string, use func(*table.Table) error) error {
	return t.directory.withTable(name, nil, use)
}

// WithNewTable opens a table that holds its seats for some people, and uses it. With no name
// it is public, and is given one. If a table has the name already, that one is used.
func (t *Orders) WithNewTable(name string, p table.Plan, invited []store.Person, use func(*table.Table) error) error {
	if name != "" {
		return t.directory.withTable(name, &plan{Plan: p, invited: invited}, use)
	}
	return t.directory.withNewTable(&plan{Plan: p, invited: invited}, use)
}

// Loaded returns the tables that are in memory.
func (t *Orders) Loaded() []*table.Table { return t.directory.tables() }

// CheckTableLimit refuses a player who may have no more tables.
func (t *Orders) CheckTableLimit(s *session.Session) error { return checkTableLimit(t.store, s) }

// Refresh has the list sent again, as something that it shows has changed.
func (t *Orders) Refresh() { t.listing.refresh() }
