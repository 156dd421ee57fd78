package table

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/table/pace"
	"github.com/universe/universe/internal/universe/table/standin"
	"github.com/universe/universe/internal/universe/table/summary"
	"github.com/universe/universe/protocol"
)

// play puts events to the rules, and adds those that are accepted to the record.
type play struct {
	*model
	audience *audience

	recordSize int
	standIns   standin.Log
	rest       pace.Rest
}

// apply puts an event to the rules. The viewers are those whose views are sure to be sent next.
func (p *play) apply(event match.Event, viewers ...game.Seat) error {
	if p.details.Closed {
		return p.errClosed()
	}
	event.Time = p.clock.Now()
	before := p.match.Status
	outcome, err := p.match.Apply(event, viewers...)
	switch {
	case err == nil:
		return p.record(outcome, &before)
	case errors.Is(err, match.ErrOver):
		return refusal.New(protocol.TableOver, "the game is over; play again, or go back to the lobby")
	case errors.Is(err, match.ErrNoRoom):
		return refusal.From(err, protocol.NoRoom)
	case errors.Is(err, match.ErrNoSeat):
		return refusal.New(protocol.NoSeat, "that seat was given up; join the table again")
	}
	return err
}

// record adds an accepted event to the step, with its mail. Every view is now stale.
func (p *play) record(outcome *runner.Outcome, before *match.Status) error {
	event, s := &outcome.Event, p.step
	lines, err := event.AppendLine(s.Change.Events)
	if err != nil {
		return &runner.Fault{Kind: runner.Panicked, Message: "the event cannot be recorded: " + err.Error()}
	}
	p.recordSize += len(lines) - len(s.Change.Events)
	s.Change.Events = lines
	s.moved = s.moved || event.Kind == match.Move
	s.changed = s.changed || event.Kind != match.Move && event.Kind != match.Wake || len(outcome.Dismissed) > 0 ||
		len(p.match.Seats) != len(before.Seats) || p.match.Room != before.Room || summary.Status(&p.match.Status) != summary.Status(before)
	if event.Result != nil {
		p.config.Log.Info("game over", "table", p.Name, "result", event.Result.Text)
		if couldBeRigged := p.details.Imported || p.match.Header.Settings[settings.Seed] != ""; !couldBeRigged {
			s.Change.Scores = p.roster().Scores(event.Result)
		}
	}
	p.audience.noteNews(p.match.Events, outcome)
	for i := range outcome.Mail {
		outcome.Mail[i].Text = plaintext.Line(outcome.Mail[i].Text) // the rules may be quoting a player
	}
	p.standIns.Note(&p.match.Status, outcome, p.audience.memberAt(event.Seat) != nil)
	for _, m := range p.audience.members {
		m.stale = true
		m.urgent = m.urgent || slices.Contains(outcome.Hurried, m.Seat) || event.Kind == match.Move && event.Seat == m.Seat && !outcome.Deferred
		for _, mail := range outcome.Mail {
			if mail.IsFor(m.Seat) {
				m.held = append(m.held, delivery{m, protocol.Mail{Text: mail.Text, Data: mail.Data}, mail.To != game.Spectator, p.match.Events})
			}
		}
		for _, dismissal := range outcome.Dismissed {
			if dismissal.Seat == m.Seat {
				m.urgent = true
				m.held = append(m.held, delivery{m, protocol.Done{Code: protocol.Dismissed, Reason: plaintext.Line(dismissal.Reason)}, false, p.match.Events})
			}
		}
	}
	return nil
}

// advance plays the next thing that is due: the rules' alarm, or a computer's move.
func (p *play) advance() error {
	started := time.Now()
	if !p.clock.Running() || !p.match.IsDue || p.match.Due > p.clock.Now() || started.Before(p.rest.Until) {
		return nil
	}
	defer func() { p.rest.Add(&p.config.busy, p.ID, started, len(p.step.Change.Events)) }()
	before := p.match.Status
	outcome, err := p.match.Advance(p.clock.Now(), rand.Uint64())
	switch {
	case outcome == nil || runner.AsFault(err) != nil:
		return err
	case err == nil:
		return p.record(outcome, &before)
	}
	if seat := p.match.Seat(outcome.Event.Seat); seat.Refusals == match.ComputerTries {
		p.config.Log.Warn("the rules keep refusing the computer's moves", "table", p.Name, "game", p.Game.Name, "move", string(outcome.Event.Move), "reason", err)
		p.audience.announce("The computer cannot move for %s: the rules refused %d of its moves in a row (%v).", seat.Name, seat.Refusals, err)
	}
	return nil
}

// closeIfFull closes a table a little before its record reaches the limit, so that the
// whole of it can still be imported.
func (p *play) closeIfFull() {
	if p.recordSize >= match.LargestRecord-(2<<20) && !p.details.Closed {
		p.details.Closed = true
		p.audience.sendAllToLobby(fmt.Sprintf("the table was closed, as its record has reached the limit of %d MiB", match.LargestRecord>>20))
	}
}

// shouldRun reports whether game time passes: while a seated person is present, or
// somebody watches a table that has only computers.
func (p *play) shouldRun() bool {
	if status := p.status(); status == protocol.Paused || status == protocol.Over {
		return false
	}
	people := false
	for seat := range game.Seat(len(p.match.Seats)) {
		if info := p.match.Seat(seat); !info.Computer && info.Present {
			return true
		} else if !info.Computer && !info.Gone {
			people = true
		}
	}
	return !people && len(p.audience.members) > 0
}

func (p *play) addComputers(count int) (added int, err error) {
	for ; added < count; added++ {
		if err := p.apply(p.match.ComputerJoin(p.clock.Now())); err != nil {
			return added, asJoinRefusal(err)
		}
	}
	return added, nil
}
