package try

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"strconv"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
)

var names = [...]string{"Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"}

// MostPlayers limits [Options.Players].
const MostPlayers = len(names)

// mostAtOnce limits the events of one tick, in case an alarm never lets time move on.
const mostAtOnce = 100

// table is one game, which can be wound back to any of its events.
type table struct {
	game    *runner.Game
	history *history
	// match is the game after some of the record's events.
	match  *runner.Match
	record match.Record
	// seated counts the first events, in which the players sat down.
	seated int
	now    game.Time
	// unfinished is true if a fault stopped the game short of its last event.
	unfinished bool
	// onMail is given the data that the rules mail in an event that is new.
	onMail func(match.Mail)
}

// seating is who sits down at a new table, and with what luck.
type seating struct {
	Options
	seed string
	// standIns is how many of the last players are computers instead.
	standIns int
}

// openTable starts a game and seats its players.
func openTable(g *runner.Game, s seating, h *history) (*table, error) {
	header, err := s.header(g)
	if err != nil {
		return nil, err
	}
	t := &table{game: g, history: h, record: match.Record{Header: header}, onMail: func(match.Mail) {}}
	if err := t.restart(); err != nil {
		return nil, err
	}
	if err := t.seat(s); err != nil {
		t.close()
		return nil, err
	}
	t.seated = t.at()
	return t, nil
}

func (s seating) header(g *runner.Game) (match.Header, error) {
	given := map[string]string{settings.Seed: s.seed}
	maps.Copy(given, s.Settings)
	size := s.Players + game.Settings(given).Int(settings.Computers)
	if players, ok := settings.Find(g.Settings, settings.Players); ok && s.Players > 0 && size >= players.Min && size <= players.Max {
		given[settings.Players] = cmp.Or(given[settings.Players], strconv.Itoa(size))
	}
	return g.NewHeader(given)
}

func (t *table) seat(s seating) error {
	chosen := t.record.Header.Settings
	computers := chosen.Int(settings.Computers)
	usual := cmp.Or(t.game.SeatingFor(chosen).Least, 2) - computers
	people := cmp.Or(s.Players, min(max(usual, 1), MostPlayers))
	for i, name := range names[:people] {
		join := match.Event{Kind: match.Join, Seat: game.Seat(len(t.match.Seats)), Name: name}
		if i >= people-s.standIns {
			join = t.match.ComputerJoin(0)
		}
		switch err := t.play(join); {
		case errors.Is(err, match.ErrNoRoom) && s.Players == 0:
			return nil
		case errors.Is(err, match.ErrNoRoom):
			return fmt.Errorf("the table is full with %d, so there is no seat for %s; ask for fewer --players", len(t.match.Seats), name)
		case err != nil:
			return err
		}
		for ; computers > 0; computers-- {
			if err := t.play(t.match.ComputerJoin(0)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *table) close() {
	if t.match != nil {
		t.match.Close()
	}
}

// at counts the events that have been applied.
func (t *table) at() int { return int(t.match.Events) }

// woundBack reports whether there are events after those that have been applied.
func (t *table) woundBack() bool { return t.at() < len(t.record.Events) }

func (t *table) restart() error {
	m, err := t.game.Open(t.record.Header)
	t.history.collect(0)
	if err == nil {
		t.close()
		t.match, t.record.Header = m, m.Header
	}
	return err
}

// seek winds the game to just after some number of its events. If the rules now refuse one,
// that one and those after it are dropped. If they fail at one, the game stops before it.
func (t *table) seek(events int) error {
	if events < t.at() {
		return t.rebuild(events)
	}
	defer func() { t.now = t.match.Now }()
	for at := t.at(); at < events; at++ {
		outcome, err := t.match.Apply(t.record.Events[at])
		switch {
		case runner.AsFault(err) != nil:
			return t.recoverFrom(err, at)
		case err != nil:
			t.dropFuture()
			return fmt.Errorf("event %d is now refused: %w", at+1, err)
		}
		t.record.Events[at] = outcome.Event
		t.history.addEvent(at+1, outcome, &t.match.Status)
	}
	return nil
}

// rebuild plays the game again from its start. The history has those events already.
func (t *table) rebuild(events int) error {
	defer t.history.pause()()
	if err := t.restart(); err != nil {
		return err
	}
	return t.seek(events)
}

// recoverFrom follows a fault, after which the match cannot be trusted.
func (t *table) recoverFrom(fault error, events int) error {
	t.history.collect(events)
	now := t.now
	_ = t.rebuild(events) // the first fault is the one to show
	t.now, t.unfinished = max(t.now, now), true
	return fault
}

// dropFuture makes the game go on from the event that it was wound back to.
func (t *table) dropFuture() {
	t.record.Events, t.unfinished = t.record.Events[:t.at()], false
	t.history.dropAfter(t.at())
}

// play applies a new event. One that makes the rules fail is kept as the next event, so that
// it can be tried again when they are mended.
func (t *table) play(event match.Event) error {
	t.dropFuture()
	event.Time = t.now
	outcome, err := t.match.Apply(event)
	if outcome == nil {
		outcome = &runner.Outcome{Event: event}
	}
	return t.settle(outcome, err)
}

// pass lets game time go by, in which alarms ring and computers move.
func (t *table) pass(span game.Time) error {
	end := t.now + span
	for n := 0; t.match.IsDue && t.match.Due <= end; n++ {
		if t.now = max(t.now, t.match.Due); n == mostAtOnce {
			return nil
		}
		outcome, err := t.match.Advance(t.now, rand.Uint64())
		switch {
		case outcome != nil:
			err = t.settle(outcome, err)
		case err != nil:
			err = t.recoverFrom(err, len(t.record.Events))
		}
		if runner.AsFault(err) != nil {
			return err
		}
	}
	t.now = end
	return nil
}

// settle records what came of a new event.
func (t *table) settle(outcome *runner.Outcome, err error) error {
	before := len(t.record.Events)
	if err != nil {
		t.history.addRefusal(before, outcome.Event, err, &t.match.Status)
		if runner.AsFault(err) != nil {
			t.record.Events = append(t.record.Events, outcome.Event)
			return t.recoverFrom(err, before)
		}
		return err
	}
	t.record.Events = append(t.record.Events, outcome.Event)
	t.history.addEvent(before+1, outcome, &t.match.Status)
	for _, mail := range outcome.Mail {
		if mail.Data != nil {
			t.onMail(mail)
		}
	}
	return nil
}

// view returns what a seat sees now.
func (t *table) view(seat game.Seat) (json.RawMessage, error) {
	view, err := t.match.View(seat)
	if err != nil {
		return nil, t.recoverFrom(err, t.at())
	}
	t.history.collect(t.at())
	return view, nil
}
