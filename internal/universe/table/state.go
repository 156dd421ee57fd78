package table

import (
	"errors"
	"fmt"
	"slices"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table/summary"
	"github.com/universe/universe/protocol"
)

// state is where a table is in its life. docs/architecture.md has a diagram.
type state string

const (
	// opening is a new table, of which nothing is stored yet.
	opening state = "opening"
	// loading is a stored table with no match. The next request replays its record.
	loading state = "loading"
	running state = "running"
	// setAside is a table whose game has failed. Its record is kept, and is tried again
	// after a restart, when the rules may have been mended.
	setAside state = "set aside"
	// unloaded is a table that has left memory.
	unloaded state = "unloaded"
)

// transitions has the states that may follow each state.
var transitions = map[state][]state{
	opening: {running, unloaded},
	loading: {running, setAside, unloaded},
	running: {loading, setAside, unloaded},
}

func (s state) isFinal() bool { return s == setAside || s == unloaded }

// mostFaults is how many failures in a row set a table aside.
const mostFaults = 2

// become is the one place where the state changes. The reason is for the last two states,
// and is told to whoever is at the table.
func (t *Table) become(next state, reason error) {
	if !slices.Contains(transitions[t.state], next) {
		panic(fmt.Sprintf("a table that is %s cannot become %s", t.state, next))
	}
	if t.state == opening && next == unloaded {
		t.openFailure = reason
	}
	if t.state = next; next == running {
		return
	}
	// The match may be ahead of its record, or half changed by a fault.
	t.queue.Drain()
	t.queue = t.config.Journal.NewQueue()
	t.clock.Run(false)
	t.dropMatch()
	switch next {
	case setAside:
		t.config.Log.Error("setting a table aside", "table", t.Name, "game", t.Game.Name, "problem", reason)
		// If this cannot be saved, the table is found to be broken again after a restart.
		line, err := summary.SaveAsBroken(t.config.Store, t.config.Journal, t.Name, reason.Error(), "")
		reason = Broken(t.Name, reason.Error())
		t.stop(reason, reason)
		if err == nil {
			t.config.Listed(line)
		}
	case unloaded:
		t.stop(reason, nil)
	}
}

func (t *Table) stop(reason, setAside error) {
	t.timer.Stop()
	t.config.Stopped(t, setAside)
	for _, m := range t.audience.members {
		if reason != nil {
			m.Client.SendToLobby(m, reason.Error())
		}
	}
	close(t.stopped)
}

// unplayable is the error for a record that would fail again, unlike a disk that is busy.
type unplayable struct{ error }

func (u unplayable) Unwrap() error { return u.error }

// fail deals with a step that went wrong. Nothing in that step has happened. A request that
// is left unanswered here is told that the table has stopped.
func (t *Table) fail(r request, err error) {
	fault := runner.AsFault(err)
	if fault != nil {
		t.config.Log.Error("the game's rules failed", "table", t.Name, "game", t.Game.Name, "fault", fault.Error(), "stack", fault.Stack, "output", fault.Output)
	}
	_, isUnplayable := errors.AsType[unplayable](err)
	switch {
	case errors.Is(err, link.ErrShuttingDown):
		t.become(unloaded, nil)
	case t.state == opening && fault != nil:
		t.become(unloaded, Broken(t.Name, fault.Error()))
	case t.state == opening:
		t.become(unloaded, refusal.From(err, protocol.BadSettings))
	case fault != nil && fault.Kind == runner.Busy: // which is not this table's mistake
		if t.dropMatch(); t.state == running {
			t.become(loading, nil)
		}
		r.answer(refusal.New(protocol.NotSaved, "%v; try again", fault))
		t.wakeAfter(retryDelay)
	// Compiled code that is too slow is still running. A packed game's has been stopped.
	case isUnplayable, fault != nil && fault.Kind == runner.TooSlow && t.Game.Digest == "":
		t.become(setAside, err)
	case fault != nil:
		t.undo(r, fault)
	case errors.Is(err, store.ErrNotFound): // its opening was never committed
		t.become(unloaded, errors.New("the table could not be saved"))
	default:
		r.answer(refusal.New(protocol.NotSaved, "the table cannot be read just now (%v); try again", err))
		t.wakeAfter(retryDelay)
	}
}

// undo takes back a step in which the game's code failed, by loading the table again.
func (t *Table) undo(r request, fault *runner.Fault) {
	t.become(loading, nil)
	t.wakeAfter(0)
	// A refusal of what somebody asked is ordinary, even if the rules were untidy about it.
	if fault.Kind == runner.ChangedAndRefused && (r.mover != nil || r.reply != nil) {
		r.answer(refusal.From(fault, protocol.BadMove))
		return
	}
	r.answer(refusal.New(protocol.TableBroken, "that did not happen, because %v; try something else", fault))
	if t.faults++; t.faults >= mostFaults {
		t.become(setAside, fmt.Errorf("its rules failed twice in a row (%w)", fault))
	}
}

// Broken is the refusal for a table that was set aside.
func Broken(name, problem string) error {
	return refusal.New(protocol.TableBroken, "the table %s was set aside, because %s", name, problem)
}
