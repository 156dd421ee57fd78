package universe

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/universe/universe/internal/match"
	"github.com/universe/universe/internal/store"
	"github.com/universe/universe/protocol"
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
	if err := cmp.Or(errTable, errSeats, errRecord); err != nil {
		return err
	}
	m, err := t.replay(record)
	if err != nil {
		return err
	}
	t.match, t.saved, t.owners, t.recordSize = m, saved, owners, len(record)
	t.clock = clockAt(max(m.Now(), t.clock.now()))
	_ = t.refresh()
	// Those who were here when the universe stopped are away until they return.
	return t.watched(t.notePresence)
}

// begin starts a new table's match, and its record, from nothing.
func (t *table) begin() error {
	// The header is made here, not in the plan, as one plan may open several tables and
	// each needs a seed of its own.
	fresh, err := match.NewHeader(t.game, t.origin.changed)
	if err != nil {
		return err
	}
	m, err := match.New(t.game, fresh)
	if err != nil {
		return err
	}
	header, err := new(m.Header()).AppendLine(nil)
	if err != nil {
		return err
	}
	t.parcel.change, t.parcel.letters = store.Change{Header: header}, nil
	t.match, t.owners, t.recordSize, t.relist = m, nil, len(header), true
	return nil
}

func (t *table) replay(record []byte) (m *match.Match, err error) {
	number := 0
	for line := range bytes.Lines(record) {
		number++
		err := t.watched(func() error {
			if m == nil {
				header, err := match.ParseHeader(line)
				if err == nil {
					m, err = match.Restart(t.game, header)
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

// forget drops a match that is ahead of its record, or that a panic may have left half
// changed. The next request builds it again.
func (t *table) forget() {
	t.lane.drain()
	t.lane, t.match = newLane(), nil
	t.clock.run(false)
	// A world whose joining was not committed was never told that it is here.
	t.dropVisits(func(v *visit) bool { return v.world.out.place() != v })
}

// fail deals with a request whose parcel cannot be sent.
func (t *table) fail(r request, err error) {
	panicked, ok := errors.AsType[*match.Panic](err)
	if ok {
		t.u.log.Error("the game's code panicked", "table", t.name, "panic", panicked.Value, "stack", panicked.Stack)
		err = refuse(protocol.TableBroken, "that made the rules fail (%s), so it did not happen; try something else", panicked.Value)
	}
	if t.unborn {
		refused := refusal(err, protocol.BadSettings)
		t.stillborn.Store(&refused)
		r.answer(refused)
		t.retire("")
		return
	}
	again := t.panicked
	t.panicked = true
	t.forget()
	r.answer(err)
	if again {
		t.setAside(errors.New("its rules failed twice running"))
		return
	}
	t.timer.Reset(0)
}

// failToLoad deals with a table that cannot be built.
func (t *table) failToLoad(r request, err error) {
	switch {
	case t.unborn:
		t.fail(r, err)
	case errors.Is(err, errClosing):
		t.retire("")
	case errors.Is(err, store.ErrNotFound): // its opening was never committed
		t.retire("the table could not be saved")
	default:
		r.answer(t.u.markBroken(t, err))
		t.retire(brokenReason(t.name, err.Error()))
	}
}

func (t *table) setAside(problem error) {
	t.retire(t.u.markBroken(t, problem).Error())
}

// markBroken sets a table aside, and returns the refusal for whoever asks for it. Its
// record is kept, and is tried again after a restart, when the rules may be mended.
func (u *Universe) markBroken(t *table, problem error) error {
	u.log.Error("setting a table aside", "table", t.name, "problem", problem)
	refused := refuse(protocol.TableBroken, "%s", brokenReason(t.name, problem.Error()))
	saved, err := u.store.Table(t.name)
	if err != nil {
		return refused
	}
	u.mu.Lock()
	u.setAside[store.Key(t.name)], t.room, t.settled = problem.Error(), false, true
	u.mu.Unlock()
	saved.Status, saved.Room, saved.Problem = protocol.Broken, false, problem.Error()
	// If this cannot be saved, the table is found to be broken again after a restart.
	_ = u.journal.save(store.Change{TableID: saved.ID, Table: &saved})
	u.lobby.list(saved)
	return refused
}

func brokenReason(table, problem string) string {
	return fmt.Sprintf("the table %s was set aside, because %s", table, problem)
}
