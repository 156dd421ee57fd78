package lobby

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// This file has the teacher's powers over single tables.

// Tables returns every table where somebody is, oldest first, then the most recent others.
func (t *Orders) Tables() []protocol.Table { return t.listing.all() }

// OpenTable opens a table with nobody at it but its computers, and returns its name.
// With no name given, it is public and is given one.
func (t *Orders) OpenTable(gameName, name string, given map[string]string) (string, error) {
	p, err := t.directory.plan(gameName, given)
	if err != nil {
		return "", err
	}
	open := func(at *table.Table) error {
		if name = at.Name; !p.opened(at) {
			return fmt.Errorf("there is a table called %s already", at.Name)
		}
		return at.OpenEmpty()
	}
	if name = plaintext.Tidy(name); name == "" {
		err = t.directory.withNewTable(p, open)
	} else if err = checkTableName(name); err == nil {
		err = t.directory.withTable(name, p, open)
	}
	return name, err
}

// PauseTable stops a table's time and refuses its moves, or lets it go on.
func (t *Orders) PauseTable(name string, paused bool) error {
	if !paused && t.ClassEnded() {
		return errors.New("the class has ended, which pauses every table; resume the class first")
	}
	return t.directory.withTable(name, nil, func(at *table.Table) error { return at.Pause(paused) })
}

// AddComputers seats computers at a table, and returns how many there was room for.
func (t *Orders) AddComputers(name string, count int) (added int, err error) {
	err = t.directory.withTable(name, nil, func(at *table.Table) (err error) {
		added, err = at.AddComputers(count)
		return err
	})
	return added, err
}

// CloseTable ends a table and sends everybody there to the lobby. Its record is kept.
func (t *Orders) CloseTable(name string) error {
	return t.CloseTableBecause(name, "the teacher has closed the table")
}

// CloseTableBecause is [Orders.CloseTable] with another reason for the players.
func (t *Orders) CloseTableBecause(name, reason string) error {
	return t.closeTable(name, reason, func([]*table.Member) error { return nil })
}

// RestartTable closes a table and moves everybody there to a fresh one like it, whose
// name it returns.
func (t *Orders) RestartTable(name string) (next string, err error) {
	err = t.closeTable(name, "the teacher has restarted the table", func(members []*table.Member) error {
		// The seated go first, in their order, and so keep their seats.
		slices.SortStableFunc(members, func(a, b *table.Member) int { return cmp.Compare(uint(a.Seat), uint(b.Seat)) })
		p, err := t.directory.planRematch(name)
		if err != nil {
			return err
		}
		return t.directory.withSuccessor(p, func(at *table.Table) error {
			next = at.Name
			for _, m := range members {
				_ = moveMember(t.store, t.sessions.Of(m.Client.Player().ID), m, at) // whoever is refused goes to the lobby
			}
			return at.OpenEmpty()
		})
	})
	return next, err
}

// closeTable closes a table and lets a function move its members elsewhere. Those who are
// left go to the lobby.
func (t *Orders) closeTable(name, reason string, move func([]*table.Member) error) error {
	var closed *table.Table
	var members []*table.Member
	err := t.directory.withTable(name, nil, func(at *table.Table) (err error) {
		if members, err = at.Close(); err == nil {
			closed = at
		}
		return err
	})
	if refusal.Is(err, protocol.TableBroken) {
		err = t.closeBroken(name)
	}
	if err == nil {
		err = move(members)
	}
	if closed != nil {
		_ = closed.Empty(reason) // a table that has stopped is empty
	}
	return err
}

// closeBroken closes a table that cannot be loaded.
func (t *Orders) closeBroken(name string) error {
	saved, err := t.store.Table(name)
	if err != nil {
		return err
	}
	saved.Closed = true
	if err = t.journal.Save(store.Change{TableID: saved.ID, Table: &saved}); err == nil {
		t.directory.config.Listed(saved)
	}
	return err
}
