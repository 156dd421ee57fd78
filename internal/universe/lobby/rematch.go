package lobby

import (
	"errors"
	"maps"
	"strconv"
	"strings"

	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// successorMark is in the names of successors only, so nobody can open one early.
const successorMark = "~"

func (l *Lobby) joinSuccessor(s *session.Session, m protocol.Join) error {
	p, err := l.directory.planRematch(m.Table)
	if err != nil {
		return err
	}
	s.Allowance.ChargeReading(p.skipped)
	p.openedBy(l.store, s, m.Watch)
	return l.directory.withSuccessor(p, func(t *table.Table) error { return enter(l.store, s, t, protocol.Join{Watch: m.Watch}) })
}

// rematch is the plan of the table at which a finished table's players play again.
type rematch struct {
	*plan
	// last is the table that it follows. skipped counts the finished rematches that were read to find that.
	last    store.Table
	skipped int
}

// planRematch follows a finished table or, if its players have played again already, the last of those games.
func (d *directory) planRematch(name string) (*rematch, error) {
	last, err := d.config.Store.Table(name)
	switch {
	case err != nil:
		return nil, refusal.New(protocol.NoTable, "there is no table %.50q; choose one from the lobby", name)
	case !last.IsFinished():
		return nil, refusal.New(protocol.NotOver, "the game at %s is not over yet", last.Name())
	}
	skipped := 0
	next, err := d.storedSuccessor(last)
	for ; err == nil && next.IsFinished(); skipped++ {
		last = next
		next, err = d.storedSuccessor(last)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, refusal.From(err, protocol.NotSaved)
	}
	given := map[string]string{}
	maps.Copy(given, last.Settings)
	maps.Copy(given, last.Rematch)
	delete(given, settings.Seed)
	p, err := d.plan(last.Game, given)
	if err != nil {
		return nil, err
	}
	p.Public, p.Follows, p.follows = last.Public, last.Name(), last.ID
	p.private, p.invited = last.Private, last.Company
	return &rematch{p, last, skipped}, nil
}

// storedSuccessor returns a table's successor, or [store.ErrNotFound].
func (d *directory) storedSuccessor(last store.Table) (store.Table, error) {
	found, err := d.config.Store.Tables(store.Filter{Follows: last.ID})
	if err != nil {
		return store.Table{}, err
	}
	if len(found) > 0 {
		return found[0], nil
	}
	// The first release did not store what a table follows. A successor is younger than its
	// table, so an older one with the right name followed a table that has been deleted.
	next, err := d.config.Store.Table(successorName(last.Name()))
	if err == nil && (next.Follows != 0 && next.Follows != last.ID || next.ID < last.ID || next.Game != last.Game) {
		err = store.ErrNotFound
	}
	return next, err
}

// errNameTaken says that a table with a successor's name follows some other table.
var errNameTaken = errors.New("the name is taken")

// withSuccessor uses the table of a rematch, opening it if need be. All who ask try the same
// names in the same order, so they agree on one table.
func (d *directory) withSuccessor(p *rematch, use func(*table.Table) error) (err error) {
	for name := p.Follows; err == nil; {
		name = successorName(name)
		// The name is read first: if the successor takes it meanwhile, the second look finds that.
		_, errName := d.config.Store.Table(name)
		next, errNext := d.storedSuccessor(p.last)
		switch {
		case errNext == nil:
			return d.withTable(next.Name(), nil, use)
		case !errors.Is(errNext, store.ErrNotFound):
			err = errNext
		case errors.Is(errName, store.ErrNotFound):
			result := d.withTable(name, p.plan, func(t *table.Table) error {
				if t.Plan != nil && t.Plan.Follows != p.Follows {
					return errNameTaken
				}
				return use(t)
			})
			if !errors.Is(result, errNameTaken) {
				return result
			}
		default:
			err = errName
		}
	}
	return refusal.From(err, protocol.NotSaved)
}

// successorName gives demo~2 for demo, and demo~3 for that.
func successorName(name string) string {
	first, suffix, _ := strings.Cut(name, successorMark)
	round, err := strconv.Atoi(suffix)
	if err != nil {
		round = 1
	}
	return first + successorMark + strconv.Itoa(round+1)
}

// FirstOfSeries gives demo for demo, demo~2 and every later rematch.
func FirstOfSeries(name string) string {
	first, _, _ := strings.Cut(name, successorMark)
	return first
}
