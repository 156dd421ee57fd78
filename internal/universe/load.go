package universe

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"runtime"

	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/store"
)

// load makes sure that the table has a match. Opening a table, continuing one, and
// recovering from a crash, a panic or a failed commit all come through here.
func (t *table) load() error {
	switch {
	case t.match != nil:
		return nil
	case t.unborn:
		return t.watched(t.begin)
	}
	saved, errTable := t.u.store.Table(t.name)
	owners, errSeats := t.u.store.Seats(t.id)
	record, errRecord := t.u.store.Record(t.id)
	if err := cmp.Or(errTable, errSeats, errRecord); errors.Is(err, store.ErrDamaged) {
		return unplayable{err}
	} else if err != nil {
		return err
	}
	m, err := t.replay(record)
	if err != nil {
		return unplayable{err}
	}
	t.match, t.details, t.stored, t.owners, t.recordSize = m, saved, saved, owners, len(record)
	t.clock = clockAt(max(m.Now, t.clock.now()))
	_ = t.refresh()
	// Those who were here when the universe stopped are away until they return.
	return t.watched(t.notePresence)
}

// begin starts a new table's match, and its record, from nothing.
func (t *table) begin() error {
	// The header is made here, not in the plan, as one plan may open several tables and
	// each needs a seed of its own.
	fresh, err := t.game.NewHeader(t.origin.changed)
	if err != nil {
		return err
	}
	m, err := t.game.Open(fresh)
	if err != nil {
		return err
	}
	header, err := new(m.Header).AppendLine(nil)
	if err != nil {
		return err
	}
	t.parcel.change, t.parcel.letters = store.Change{Header: header}, nil
	t.match, t.owners, t.recordSize, t.changed = m, nil, len(header), true
	return nil
}

func (t *table) replay(record []byte) (m *runner.Match, err error) {
	number := 0
	for line := range bytes.Lines(record) {
		if number++; number%16 == 0 {
			runtime.Gosched() // on one core, other tables would otherwise wait for whole time slices
		}
		err := t.watched(func() error {
			if m == nil {
				header, err := match.ParseHeader(line)
				if err == nil {
					m, err = t.game.Reopen(header)
				}
				return err
			}
			event, err := match.ParseEvent(line)
			if err == nil {
				_, err = m.Replay(event)
			}
			return err
		})
		switch {
		case errors.Is(err, match.ErrDraft):
			return nil, err
		case err != nil:
			return nil, fmt.Errorf("its record fails at line %d: %w", number, err)
		case t.u.isClosing():
			return nil, errClosing
		}
	}
	if m == nil {
		return nil, store.ErrDamaged
	}
	return m, nil
}
