package universe

import (
	"errors"
	"fmt"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// unplayable is the error for a record that would fail again, unlike a disk that is busy.
type unplayable struct{ error }

func (u unplayable) Unwrap() error { return u.error }

// fail deals with a request whose parcel cannot be sent. Nothing in that parcel happened.
func (t *table) fail(r request, err error) {
	panicked, didPanic := errors.AsType[*runner.Fault](err)
	if didPanic {
		t.u.log.Error("the game's code panicked", "table", t.name, "panic", panicked.Message, "stack", panicked.Stack)
	}
	switch _, isUnplayable := errors.AsType[unplayable](err); {
	case errors.Is(err, errClosing):
		t.retire("")
	case isUnplayable, didPanic && t.unborn:
		t.setAside(err)
	case t.unborn:
		t.stillborn.Store(new(refusal(err, protocol.BadSettings)))
		t.retire("")
	case didPanic:
		t.forget()
		r.answer(refuse(protocol.TableBroken, "that made the rules fail (%s), so it did not happen; try something else", panicked.Message))
		if t.panicked {
			t.setAside(errors.New("its rules failed twice running"))
		}
		t.panicked = true
		t.timer.Reset(0)
	case errors.Is(err, store.ErrNotFound): // its opening was never committed
		t.retire("the table could not be saved")
	default:
		r.answer(refuse(protocol.NotSaved, "the table cannot be read just now (%v); try again", err))
		t.timer.Reset(retryAfter)
	}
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

// setAside gives a table up as broken. Its record is kept, and is tried again after a
// restart, when the rules may have been mended. Whoever was waiting for the table looks
// for it again, and is then told.
func (t *table) setAside(problem error) {
	u := t.u
	u.log.Error("setting a table aside", "table", t.name, "problem", problem)
	refused := brokenTable(t.name, problem.Error())
	t.lane.drain() // or an earlier parcel could undo what is saved here
	if saved, err := u.store.Table(t.name); err == nil {
		saved.Status, saved.Room, saved.Problem = protocol.Broken, false, problem.Error()
		// If this cannot be saved, the table is found to be broken again after a restart.
		_ = u.journal.save(store.Change{TableID: saved.ID, Table: &saved})
		u.lobby.list(saved)
		u.mu.Lock()
		u.broken[store.Key(t.name)] = refused
		u.mu.Unlock()
	} else {
		t.stillborn.Store(&refused)
	}
	t.retire(refused.Reason)
}

func brokenTable(name, problem string) protocol.Refused {
	return refusal(fmt.Errorf("the table %s was set aside, because %s", name, problem), protocol.TableBroken)
}

func isPanic(err error) bool {
	_, ok := errors.AsType[*runner.Fault](err)
	return ok
}
