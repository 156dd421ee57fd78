package table

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/universe/universe/internal/universe/table/summary"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/protocol"
)

// move plays a world's move, at most once.
func (t *Table) move(m *Member, move protocol.Move) error {
	switch {
	case m.Client.IsDismissed() || m.removed:
		return nil // a newer connection has taken over
	case m.Seat == game.Spectator:
		return refusal.New(protocol.NoSeat, "you are watching; join the table to play")
	case move.N != nil && *move.N <= t.lastMove(m):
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
		return t.moveInWaitingRoom(m, event)
	}
	if t.Game.ViewRate > 0 {
		return t.apply(event)
	}
	return t.apply(event, t.viewers(func(*Member) bool { return true })...)
}

// lastMove returns the number of the last move that was accepted from a member's seat.
func (t *Table) lastMove(m *Member) int64 { return max(t.match.Seat(m.Seat).N, m.answered) }

// apply puts an event to the rules. The viewers are those whose views are sure to be sent next.
func (t *Table) apply(event match.Event, viewers ...game.Seat) error {
	if t.details.Closed {
		return t.errClosed()
	}
	event.Time = t.clock.Now()
	before := t.match.Status
	outcome, err := t.match.Apply(event, viewers...)
	switch {
	case err == nil:
		return t.record(&outcome, &before)
	case errors.Is(err, match.ErrOver):
		return refusal.New(protocol.TableOver, "the game is over; play again, or go back to the lobby")
	case errors.Is(err, match.ErrNoRoom):
		return refusal.From(err, protocol.NoRoom)
	case errors.Is(err, match.ErrNoSeat):
		return refusal.New(protocol.NoSeat, "that seat was given up; join the table again")
	}
	return err
}

func (t *Table) errClosed() error {
	return refusal.New(protocol.TableOver, "%s has been closed; choose another table", t.Name)
}

// record adds an accepted event to the step, with its mail. Every view is now stale.
func (t *Table) record(outcome *runner.Outcome, before *match.Status) error {
	event, s := &outcome.Event, t.step
	lines, err := event.AppendLine(s.Change.Events)
	if err != nil {
		return &runner.Fault{Kind: runner.Panicked, Message: "the event cannot be recorded: " + err.Error()}
	}
	t.recordSize += len(lines) - len(s.Change.Events)
	s.Change.Events = lines
	s.moved = s.moved || event.Kind == match.Move
	s.changed = s.changed || event.Kind != match.Move && event.Kind != match.Wake || len(outcome.Dismissed) > 0 ||
		len(t.match.Seats) != len(before.Seats) || t.match.Room != before.Room || summary.Status(&t.match.Status) != summary.Status(before)
	if event.Result != nil {
		t.credit(event.Result)
	}
	t.noteNews(t.match.Events, outcome)
	for i := range outcome.Mail {
		outcome.Mail[i].Text = plaintext.Line(outcome.Mail[i].Text) // the rules may be quoting a player
	}
	t.standIns.Note(&t.match.Status, outcome, t.memberAt(event.Seat) != nil)
	for _, m := range t.members {
		m.stale = true
		m.urgent = m.urgent || slices.Contains(outcome.Hurried, m.Seat) || event.Kind == match.Move && event.Seat == m.Seat && !outcome.Deferred
		for _, mail := range outcome.Mail {
			if mail.IsFor(m.Seat) {
				m.held = append(m.held, delivery{m, protocol.Mail{Text: mail.Text, Data: mail.Data}, mail.To != game.Spectator, t.match.Events})
			}
		}
		for _, dismissal := range outcome.Dismissed {
			if dismissal.Seat == m.Seat {
				m.urgent = true
				m.held = append(m.held, delivery{m, protocol.Done{Code: protocol.Dismissed, Reason: plaintext.Line(dismissal.Reason)}, false, t.match.Events})
			}
		}
	}
	return nil
}

// tick plays the next thing that is due: the rules' alarm, or a computer's move.
func (t *Table) tick() error {
	started := time.Now()
	if due := t.presence.due; !due.IsZero() && !started.Before(due) {
		t.step.changed = true
		return nil
	}
	if !t.clock.Running() || !t.match.IsDue || t.match.Due > t.clock.Now() || started.Before(t.rest.Until) {
		return nil
	}
	defer func() { t.rest.Add(&t.config.busy, t.ID, started, len(t.step.Change.Events)) }()
	before := t.match.Status
	outcome, err := t.match.Advance(t.clock.Now(), rand.Uint64())
	switch {
	case outcome == nil || runner.AsFault(err) != nil:
		return err
	case err == nil:
		return t.record(outcome, &before)
	}
	if seat := t.match.Seat(outcome.Event.Seat); seat.Refusals == match.ComputerTries {
		t.config.Log.Warn("the rules keep refusing the computer's moves", "table", t.Name, "game", t.Game.Name, "move", string(outcome.Event.Move), "reason", err)
		t.announce("The computer cannot move for %s: the rules refused %d of its moves in a row (%v).", seat.Name, seat.Refusals, err)
	}
	return nil
}

// closeIfFull closes a table a little before its record reaches the limit, so that the
// whole of it can still be imported.
func (t *Table) closeIfFull() {
	if t.recordSize >= match.LargestRecord-(2<<20) && !t.details.Closed {
		t.details.Closed = true
		t.sendAllToLobby(fmt.Sprintf("the table was closed, as its record has reached the limit of %d MiB", match.LargestRecord>>20))
	}
}
