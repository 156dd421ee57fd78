// Package gametest plays a game in a test, with no network and no waiting.
//
// [Open] gives a table to script by hand, and [Check] plays many random games. Both
// look for the mistakes that would spoil a real table, and explain them. They compare
// whole states, so tag a cache's field with `gametest:"-"` to have it ignored.
package gametest

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/settings"
)

// Table is a game being played in a test. Its methods fail the test when the rules do
// something unexpected; those named Try return the rules' refusal instead.
type Table[S, M, V any] struct {
	t      testing.TB
	game   *anygame.Game
	match  *match.Match
	record match.Record
	state  *S
	// started is the state that the rules' Start saw last, which may be a replay's.
	started   **S
	now       game.Time
	luck      *rand.Rand // for the computer players
	mail      []match.Mail
	dismissed map[game.Seat]string
	// checkHidden fails the test if a seat needs a field that its view loses as JSON.
	checkHidden func(seat game.Seat)
}

// Open opens a table with settings written as on the command line, like "players=2".
// The seed is fixed unless a setting gives one. When the test ends, the table checks
// that its record replays to the same state.
func Open[S, M, V, L any](t testing.TB, g game.Game[S, M, V, L], set ...string) *Table[S, M, V] {
	t.Helper()
	table, err := TryOpen(t, g, set...)
	if err != nil {
		t.Fatalf("the settings were refused: %v", err)
	}
	return table
}

// TryOpen is [Open] for settings that may be refused.
func TryOpen[S, M, V, L any](t testing.TB, g game.Game[S, M, V, L], set ...string) (*Table[S, M, V], error) {
	t.Helper()
	checkExported[M](t, "move")
	checkExported[V](t, "view")
	table := &Table[S, M, V]{t: t, started: new(*S), luck: rand.New(rand.NewPCG(1, 1)), dismissed: map[game.Seat]string{}}
	start := g.Rules.Start
	g.Rules.Start = func(s *S, step game.Step) error {
		*table.started = s
		if start == nil {
			return nil
		}
		return start(s, step)
	}
	table.game = anygame.Of(g)
	table.checkHidden = hiddenFieldCheck(table, g)
	given, err := settings.Parse(append([]string{"seed=test"}, set...))
	if err != nil {
		return nil, err
	}
	header, err := match.NewHeader(&table.game.Info, given)
	if err != nil {
		return nil, err
	}
	_ = callInTime(t, func() { table.match, err = match.New(table.game, header) })
	if err != nil {
		table.failOnPanic(err)
		return nil, err
	}
	table.state, table.record.Header = *table.started, table.match.Header()
	t.Cleanup(table.checkReplay)
	return table, nil
}

// FixRolls makes these the next results of [game.Step.Roll]. Call it before the rules
// have made any random roll.
func (t *Table[S, M, V]) FixRolls(rolls ...int) {
	t.t.Helper()
	t.record.Header.Rolls = append(t.record.Header.Rolls, rolls...)
	replayed, err := match.Replay(t.game, t.record)
	if err != nil {
		t.t.Fatalf("rolls cannot be fixed after one was left to chance: %v", err)
	}
	t.match, t.state = replayed, *t.started
}

// Join seats a person.
func (t *Table[S, M, V]) Join(name string) game.Seat {
	t.t.Helper()
	seat, err := t.TryJoin(name)
	t.must(err, name+" was refused a seat")
	return seat
}

// TryJoin is [Table.Join] for a person who may be refused.
func (t *Table[S, M, V]) TryJoin(name string) (game.Seat, error) {
	t.t.Helper()
	seat := game.Seat(t.match.Seats())
	return seat, t.apply(match.Event{Kind: match.Join, Seat: seat, Name: name})
}

// JoinComputers seats as many computers as the setting "computers" asks for, which a
// universe does as soon as the first person has sat down.
func (t *Table[S, M, V]) JoinComputers() {
	t.t.Helper()
	for range t.match.Settings().Int(settings.Computers) {
		t.must(t.apply(new(t.match.Status()).ComputerJoin(t.now)), "a computer was refused a seat")
	}
}

// Move plays a move.
func (t *Table[S, M, V]) Move(seat game.Seat, move M) {
	t.t.Helper()
	t.must(t.TryMove(seat, move), "the move was refused")
}

// TryMove is [Table.Move] for a move that may be refused.
func (t *Table[S, M, V]) TryMove(seat game.Seat, move M) error {
	t.t.Helper()
	raw, err := json.Marshal(move)
	t.must(err, "the move cannot be sent as JSON")
	return t.apply(match.Event{Kind: match.Move, Seat: seat, Move: raw})
}

// Away drops a person's connection.
func (t *Table[S, M, V]) Away(seat game.Seat) {
	t.t.Helper()
	t.must(t.apply(match.Event{Kind: match.Away, Seat: seat}), "the seat cannot go away")
}

// Back restores a person's connection.
func (t *Table[S, M, V]) Back(seat game.Seat) {
	t.t.Helper()
	t.must(t.apply(match.Event{Kind: match.Back, Seat: seat}), "the seat cannot come back")
}

// Leave gives up a seat.
func (t *Table[S, M, V]) Leave(seat game.Seat) {
	t.t.Helper()
	t.must(t.apply(match.Event{Kind: match.Leave, Seat: seat}), "the seat cannot be given up")
}

// Rejoin takes back a seat that was given up.
func (t *Table[S, M, V]) Rejoin(seat game.Seat) {
	t.t.Helper()
	t.must(t.apply(match.Event{Kind: match.Join, Seat: seat, Name: t.match.Name(seat)}), "the seat cannot be taken back")
}

// Wait lets game time pass, in which alarms and turn clocks run and computers move.
func (t *Table[S, M, V]) Wait(span game.Time) {
	t.t.Helper()
	end := t.now + span
	for atOnce := 0; ; atOnce++ {
		due, ok := t.match.Due()
		if !ok || due > end {
			t.now = end
			return
		}
		if due > t.now {
			t.now, atOnce = due, 0
		} else if atOnce > 100_000 {
			t.t.Fatal("time never moves on: each event asks for another with no delay")
		}
		var event *match.Event
		var err error
		_ = callInTime(t.t, func() { event, err = t.match.Next(t.now, t.luck) })
		t.failOnPanic(err)
		if event != nil {
			t.mustSuitComputer(t.apply(*event), event.Seat, event.Move)
		}
	}
}

// View returns what a seat sees, as a world would receive it.
func (t *Table[S, M, V]) View(seat game.Seat) V {
	t.t.Helper()
	var view V
	own, _ := t.game.SplitView(t.rawView(seat))
	t.must(json.Unmarshal(own, &view), "a world could not read this view")
	return view
}

// State returns the universe's state, to look at. A test that changes it will fail,
// as the record no longer leads there.
func (t *Table[S, M, V]) State() *S { return t.state }

// Result returns how the game ended, or nil while it goes on.
func (t *Table[S, M, V]) Result() *game.Result { return t.match.Result() }

// Begun reports whether play has started.
func (t *Table[S, M, V]) Begun() bool { return t.match.Begun() }

// Now returns the game time.
func (t *Table[S, M, V]) Now() game.Time { return t.now }

// Log returns every line that was written in a seat's log.
func (t *Table[S, M, V]) Log(seat game.Seat) []string {
	var lines []string
	for _, mail := range t.mail {
		if mail.IsFor(seat) && mail.Data == nil {
			lines = append(lines, mail.Text)
		}
	}
	return lines
}

// Mail returns the JSON of all the data that was mailed to a seat.
func (t *Table[S, M, V]) Mail(seat game.Seat) []string {
	var data []string
	for _, mail := range t.mail {
		if mail.IsFor(seat) && mail.Data != nil {
			data = append(data, string(mail.Data))
		}
	}
	return data
}

// Dismissed reports whether the rules took a seat away, and their reason.
func (t *Table[S, M, V]) Dismissed(seat game.Seat) (reason string, ok bool) {
	reason, ok = t.dismissed[seat]
	return reason, ok
}

// Record returns the table's record, as a file that `world replay` can show.
func (t *Table[S, M, V]) Record() []byte {
	t.t.Helper()
	var file bytes.Buffer
	t.must(t.record.Write(&file), "the record cannot be written")
	return file.Bytes()
}

func (t *Table[S, M, V]) apply(event match.Event) error {
	t.t.Helper()
	event.Time = t.now
	before := anygame.Fingerprint(t.state)
	var effects match.Effects
	var err error
	_ = callInTime(t.t, func() { effects, err = t.match.Apply(&event) })
	if err != nil {
		t.failOnPanic(err)
		if anygame.Fingerprint(t.state) != before {
			t.t.Fatalf(changedBeforeRefusal, event.Kind, event.Move, err)
		}
		return err
	}
	t.record.Events = append(t.record.Events, event)
	t.mail = append(t.mail, effects.Mail...)
	for _, dismissal := range effects.Dismissed {
		t.dismissed[dismissal.Seat] = dismissal.Reason
	}
	return nil
}

func (t *Table[S, M, V]) rawView(seat game.Seat) json.RawMessage {
	t.t.Helper()
	var raw json.RawMessage
	var err error
	_ = callInTime(t.t, func() { raw, err = t.match.View(seat) })
	if panicked, ok := errors.AsType[*match.Panic](err); ok {
		t.t.Fatalf("in Rules.View, %v%s\n%s", panicked, spectatorHint(seat), panicked.Stack)
	}
	return raw
}

func (t *Table[S, M, V]) must(err error, what string) {
	t.t.Helper()
	if err != nil {
		t.t.Fatalf("%s: %v", what, err)
	}
}

func (t *Table[S, M, V]) failOnPanic(err error) {
	t.t.Helper()
	if panicked, ok := errors.AsType[*match.Panic](err); ok {
		t.t.Fatalf("after %d events, %v%s\n%s", len(t.record.Events), panicked, hiddenFieldHint[V](), panicked.Stack)
	}
}
