package table

import (
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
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
	if t.queue.Err() != nil || r.reload && t.state == running {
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
	t.wakeAfter(t.untilDue())
}

// conclude does what follows from any request: presence, the clock, views and the limit.
func (t *Table) conclude() error {
	if t.step.changed {
		if err := t.presence.update(); err != nil {
			return err
		}
	}
	t.clock.Run(t.play.shouldRun())
	if err := t.audience.sendViews(); err != nil {
		return err
	}
	if t.step.moved && t.step.viewed {
		t.faults = 0
	}
	t.play.closeIfFull()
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
			t.Wake()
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

// move plays a world's move, at most once.
func (t *Table) move(m *Member, move protocol.Move) error {
	switch {
	case m.Client.IsDismissed() || m.removed:
		return nil // a newer connection has taken over
	case m.Seat == game.Spectator:
		return refusal.New(protocol.NoSeat, "you are watching; join the table to play")
	case move.N != nil && *move.N <= t.audience.lastMove(m):
		m.stale, m.urgent = true, true
		return nil
	case t.status() == protocol.Paused:
		return refusal.New(protocol.TablePaused, "the teacher has paused the game; wait until it goes on")
	}
	event := match.Event{Kind: match.Move, Seat: m.Seat, Move: move.Move}
	if move.N != nil {
		event.N = *move.N
	}
	if t.match.Host != nil {
		return t.presence.moveInWaitingRoom(m, event)
	}
	if t.Game.ViewRate > 0 {
		return t.play.apply(event)
	}
	return t.play.apply(event, t.audience.viewers(func(*Member) bool { return true })...)
}

// tick does what is due when the table's timer goes off.
func (t *Table) tick() error {
	if due := t.presence.due; !due.IsZero() && !time.Now().Before(due) {
		t.step.changed = true // which has the waits looked at
		return nil
	}
	return t.play.advance()
}
