package table

import (
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/store"
)

// step is all that comes of one request: something to commit, and what to send after that.
type step struct {
	journal.Entry
	deliveries []delivery
	// changed is set when more than the game's state may have changed: who is here, or the details.
	changed bool
	// moved is set if the rules accepted a move, and viewed if they made a view.
	moved, viewed bool
}

// handle does one request as one step.
func (t *Table) handle(r request) {
	if t.queue.Err() != nil {
		t.become(loading, nil)
	}
	t.step = new(step)
	defer func() { t.step = nil }()
	if err := t.prepare(); err != nil {
		t.fail(r, err)
		return
	}
	var answer error
	if r.mover != nil {
		answer = t.move(r.mover, r.move)
	} else {
		answer = r.work()
	}
	// A refusal is an ordinary answer, except that a table whose opening is refused never exists.
	if runner.AsFault(answer) != nil || answer != nil && t.state == opening {
		t.fail(r, answer)
		return
	}
	if err := t.conclude(); err != nil {
		t.fail(r, err)
		return
	}
	t.submit(r, answer)
	t.timer.Reset(t.untilDue())
}

// conclude does what follows from any request: presence, the clock, views and the limit.
func (t *Table) conclude() error {
	if t.step.changed {
		if err := t.updatePresence(); err != nil {
			return err
		}
	}
	t.clock.Run(t.shouldRun())
	if err := t.sendViews(); err != nil {
		return err
	}
	if t.step.moved && t.step.viewed {
		t.faults = 0
	}
	t.closeIfFull()
	return nil
}

// submit hands the step to the journal. Once it is committed, its messages are sent and the
// request is answered.
func (t *Table) submit(r request, answer error) {
	s := t.step
	var line *store.Table
	if s.changed || t.isAgeStale() {
		t.saveDetails()
		line = t.publish()
	}
	if t.state == opening {
		t.become(running, nil)
	}
	s.Change.TableID = t.ID
	s.Done = func(err error) {
		if err != nil {
			r.answer(err)
			return
		}
		for _, d := range s.deliveries {
			d.deliver()
		}
		if line != nil {
			t.config.Listed(*line)
		}
		r.answer(answer)
	}
	t.queue.Submit(&s.Entry)
}
