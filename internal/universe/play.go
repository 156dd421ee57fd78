package universe

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/protocol"
)

// move plays a world's move, at most once.
func (t *table) move(v *visit, m protocol.Move) error {
	switch {
	case v.world.done.Load() || v.departed:
		return nil // a newer connection has taken over
	case v.seat == game.Spectator:
		return refuse(protocol.NoSeat, "you are watching; join the table to play")
	case m.N != nil && *m.N <= t.match.Seat(v.seat).N:
		v.stale, v.urgent = true, true
		return nil
	case t.status() == protocol.Paused:
		return refuse(protocol.TablePaused, "the teacher has paused the game; wait until it goes on")
	}
	event := match.Event{Kind: match.Move, Seat: v.seat, Move: m.Move}
	if m.N != nil {
		event.N = *m.N
	}
	return t.apply(event)
}

// tick plays the next thing that is due: the rules' alarm, or a computer's move.
func (t *table) tick() error {
	started := time.Now()
	if !t.clock.running() || started.Before(t.restUntil) {
		return nil
	}
	defer t.rest(started)
	before := t.shape()
	outcome, err := t.match.Advance(t.clock.now(), rand.Uint64())
	if err != nil || outcome == nil {
		return err
	}
	return t.record(before, *outcome)
}

// rest keeps what a table does unasked to a quarter of a core, after a short burst. A
// crowd of computers then plays more slowly, instead of slowing everybody else.
func (t *table) rest(workingSince time.Time) {
	const burst = 200 * time.Millisecond
	if earliest := workingSince.Add(-burst); t.restUntil.Before(earliest) {
		t.restUntil = earliest
	}
	t.restUntil = t.restUntil.Add(4 * time.Since(workingSince))
}

// apply puts an event to the rules. If they accept it, it goes in the parcel with its
// mail, and every view is stale.
func (t *table) apply(event match.Event) error {
	if t.details.Closed {
		return refuse(protocol.TableOver, "%s has been closed; choose another table", t.name)
	}
	event.Time = t.clock.now()
	before := t.shape()
	outcome, err := t.match.Apply(event)
	if err != nil {
		return withCode(err)
	}
	return t.record(before, outcome)
}

func (t *table) record(before shape, outcome runner.Outcome) error {
	event, effects := outcome.Event, outcome.Effects
	lines, err := event.AppendLine(t.parcel.change.Events)
	if err != nil {
		return &runner.Fault{Message: "the event cannot be recorded: " + err.Error()}
	}
	t.recordSize += len(lines) - len(t.parcel.change.Events)
	t.parcel.change.Events = lines

	if event.Kind == match.Move {
		t.panicked = false
	}
	if t.shape() != before || len(effects.Dismissed) > 0 || event.Kind != match.Move && event.Kind != match.Wake {
		t.changed = true
	}
	if event.Result != nil {
		t.finish(event.Result)
	}
	if event.Kind == match.Move && !effects.Deferred {
		effects.Hurried = append(effects.Hurried, event.Seat)
	}
	t.spread(effects)
	return nil
}

// closeIfFull closes a table a little before its record reaches the limit, so that the
// whole of it can still be imported.
func (t *table) closeIfFull() {
	if t.recordSize < match.LargestRecord-(2<<20) || t.details.Closed {
		return
	}
	t.details.Closed = true
	reason := fmt.Sprintf("the table was closed, as its record has reached the limit of %d MiB", match.LargestRecord>>20)
	for _, v := range t.visits {
		t.write(v, protocol.Left{Table: t.name, Reason: reason}, false)
	}
	t.dropVisits(func(*visit) bool { return true })
}

// spread addresses an event's effects to those who are here.
func (t *table) spread(effects match.Effects) {
	for i := range effects.Mail {
		effects.Mail[i].Text = harmless(effects.Mail[i].Text) // the rules may be quoting a player
	}
	for _, v := range t.visits {
		v.stale = true
		for _, mail := range effects.Mail {
			if mail.IsFor(v.seat) {
				t.write(v, protocol.Mail{Text: mail.Text, Data: mail.Data}, mail.To != game.Spectator)
			}
		}
		for _, seat := range effects.Hurried {
			v.urgent = v.urgent || seat == v.seat
		}
		for _, dismissal := range effects.Dismissed {
			if dismissal.Seat == v.seat {
				v.urgent = true
				t.write(v, protocol.Done{Code: protocol.Dismissed, Reason: dismissal.Reason}, false)
			}
		}
	}
}

// withCode gives a code to the refusals that are the same in every game.
func withCode(err error) error {
	switch {
	case errors.Is(err, match.ErrOver):
		return refuse(protocol.TableOver, "the game is over; play again, or go back to the lobby")
	case errors.Is(err, match.ErrNoRoom):
		return refusal(err, protocol.NoRoom)
	case errors.Is(err, match.ErrNoSeat):
		return refuse(protocol.NoSeat, "that seat was given up; join the table again")
	}
	return err
}
