// Package match applies events to a game's rules, to make its state.
//
// A [Match] is a game in progress. Applying an event runs the rules and returns their
// effects; a [Record] of the events gives the same match again. This package knows no
// player, socket, disk or clock, and is not safe for concurrent use.
package match

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
)

// Refusal says why an event changed nothing. It is only text, so that it is still equal to
// one of the constants after it has been passed on as data.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals that are the same in every game.
const (
	ErrOver   Refusal = "the game is over"
	ErrNoRoom Refusal = "the table has no room; watch it, or join another"
	ErrNoSeat Refusal = "nobody holds that seat"
	// ErrDraft refuses a record made under another draft of the rules.
	ErrDraft Refusal = "the rules have been edited since this game was played"
)

// Panic is the error for a game's code that panicked. The match's state can no longer
// be trusted, and must be rebuilt from the record.
type Panic struct {
	Value string
	Stack string
}

func (p *Panic) Error() string { return "the game's code panicked: " + p.Value }

func catch(err *error) {
	if value := recover(); value != nil {
		*err = &Panic{Value: fmt.Sprint(value), Stack: string(debug.Stack())}
	}
}

// Match is one game in progress. It implements [game.Table].
type Match struct {
	game   *anygame.Game
	header Header
	seed   [32]byte
	state  anygame.State
	events int64
	// asked is when a computer was last asked for its move.
	asked game.Time
	// replaying is true while a recorded event is applied.
	replaying bool
	progress
	// These are reused from event to event.
	step        step
	seatsBefore []SeatInfo
}

// progress is what an event may change besides the game's own state. It is put back
// after a refusal, so a refused event changes nothing.
type progress struct {
	now       game.Time
	seats     []SeatInfo
	rollsUsed int
	begun     bool
	full      bool
	alarm     game.Time
	result    *game.Result
	rematch   map[string]string
}

// never is the time of an alarm or a request that is not set.
const never game.Time = -1

// SeatInfo is what is known about a seat, whatever the game.
type SeatInfo struct {
	Name     string
	Computer bool
	Present  bool
	// Gone is true once the seat is given up or Dismissed.
	Gone, Dismissed bool
	// N is the highest move number accepted from the seat's worlds.
	N int64
	// Refusals counts the computer's moves for this seat that the rules have refused in a row.
	Refusals int
	// ask is when the computer is to move for this seat.
	ask game.Time
	// pacedByRules is true once the rules have chosen that moment themselves.
	pacedByRules bool
	// deadline is when the seat's turn clock runs out, or 0. expired is true once it has.
	deadline game.Time
	expired  bool
	// arrived is the number of the event in which the player last sat down.
	arrived int64
}

// New starts a match. The rules may refuse the header's settings.
func New(g *anygame.Game, header Header) (m *Match, err error) {
	defer catch(&err)
	m = &Match{game: g, header: header, state: g.NewState(), progress: progress{alarm: never}}
	seed, err := hex.DecodeString(header.Seed)
	if err != nil || len(seed) != len(m.seed) {
		return nil, errors.New("the seed must be 64 hexadecimal digits")
	}
	copy(m.seed[:], seed)
	step := m.beginStep(Event{})
	if err := m.state.Start(step); err != nil {
		return nil, err
	}
	step.beginIfFull()
	m.header.Draws = step.draws
	m.askComputers(false)
	return m, nil
}

// Apply plays an event, and completes it for the record. If it returns an error other
// than a [*Panic], nothing has changed.
func (m *Match) Apply(e *Event) (effects Effects, err error) {
	defer catch(&err)
	if m.result != nil {
		return Effects{}, ErrOver
	}
	e.Time = max(e.Time, m.now)
	before := m.progress
	m.seatsBefore = append(m.seatsBefore[:0], m.seats...)
	m.events++
	step := m.beginStep(*e)
	if err := m.dispatch(step, e); err != nil {
		m.progress = before
		copy(m.seats, m.seatsBefore)
		m.events--
		if e.Kind == Move && e.Computer && m.Holds(e.Seat) {
			m.askAgain(e.Seat)
		}
		return Effects{}, err
	}
	step.beginIfFull()
	e.Draws, e.Result = step.draws, m.result
	m.askComputers(e.Kind == Wake)
	return step.effects, nil
}

// dispatch hands an event to the rules.
func (m *Match) dispatch(step *step, e *Event) error {
	switch e.Kind {
	case Join:
		return m.join(step, e)
	case Wake:
		m.alarm = never
		m.state.Wake(step)
		return nil
	case Move, Away, Back, Leave, Rename, Timeout:
	default:
		return fmt.Errorf("%.40q is not a kind of event", e.Kind)
	}
	if !m.Holds(e.Seat) {
		return ErrNoSeat
	}
	seat := &m.seats[e.Seat]
	switch {
	case e.Kind == Rename && e.TakesOver:
		return step.takeOver(e.Seat, e.Name)
	case e.Kind == Rename:
		seat.Name = e.Name
	case e.Kind == Move && (!seat.Gone || e.Computer):
		// The rules get the very bytes that the record will hold, whatever was sent.
		var move bytes.Buffer
		if json.Compact(&move, e.Move) != nil {
			return errors.New("the move is not JSON")
		}
		e.Move, seat.N, seat.ask, seat.Refusals = move.Bytes(), max(seat.N, e.N), never, 0
		seat.deadline = 0
		if m.inWaitingRoom() {
			return step.moveInWaitingRoom(e)
		}
		return m.state.Move(step, e.Seat, e.Move)
	case seat.Gone:
		return ErrNoSeat
	case e.Kind == Leave:
		seat.Gone, seat.Present = true, false
		if m.game.HasLeave {
			m.state.Leave(step, e.Seat)
		} else {
			step.giveUp(e.Seat)
		}
	case e.Kind == Timeout:
		if !m.game.HasTimeout {
			return errors.New("the rules have no Timeout")
		}
		seat.deadline = 0
		m.state.Timeout(step, e.Seat)
	default:
		seat.Present = e.Kind == Back
		m.state.Presence(step, e.Seat, seat.Present)
	}
	return nil
}

func (m *Match) join(step *step, e *Event) error {
	switch {
	case m.Holds(e.Seat) && m.seats[e.Seat].Gone && !m.seats[e.Seat].Dismissed:
		seat := &m.seats[e.Seat]
		seat.Name, seat.Gone, seat.Present, seat.arrived = e.Name, false, true, m.events
		return m.state.Rejoin(step, e.Seat)
	case int(e.Seat) != len(m.seats):
		return fmt.Errorf("the next seat is %d, not %d", len(m.seats), e.Seat)
	case m.full:
		return ErrNoRoom
	case e.AddedBy != nil:
		if !m.Holds(*e.AddedBy) {
			return ErrNoSeat
		}
		host := &m.seats[*e.AddedBy]
		host.N = max(host.N, e.N)
		return step.joinComputer(e.Name)
	}
	return m.state.Join(step, m.addSeat(e.Name, e.Computer))
}

// View returns what a seat may know, as JSON. Any error is a [*Panic].
func (m *Match) View(seat game.Seat) (view json.RawMessage, err error) {
	defer catch(&err)
	view, err = m.state.View(m, seat)
	if err == nil && m.inWaitingRoom() {
		view, err = m.waitingRoom().AddTo(view)
	}
	if err != nil {
		return nil, &Panic{Value: "the view cannot be sent as JSON: " + err.Error()}
	}
	return view, nil
}

// Fingerprint digests the game's state, to tell whether it has changed.
func (m *Match) Fingerprint() uint64 { return m.state.Fingerprint() }

// Describe returns the game's whole state as JSON, for its author to look at.
func (m *Match) Describe() json.RawMessage { return m.state.Describe() }

// Header returns the header for the match's record.
func (m *Match) Header() Header { return m.header }

// Events counts the events accepted so far.
func (m *Match) Events() int64 { return m.events }

// Begun implements [game.Table].
func (m *Match) Begun() bool { return m.begun }

// HasRoom reports whether a newcomer may sit down.
func (m *Match) HasRoom() bool { return !m.full && m.result == nil }

// Result returns how the game ended, or nil while it goes on.
func (m *Match) Result() *game.Result { return m.result }

// Holds reports whether a seat was ever taken.
func (m *Match) Holds(seat game.Seat) bool { return seat >= 0 && int(seat) < len(m.seats) }

// Seat describes a seat. It returns the zero value for one that was never taken.
func (m *Match) Seat(seat game.Seat) SeatInfo {
	if !m.Holds(seat) {
		return SeatInfo{}
	}
	return m.seats[seat]
}

// Now implements [game.Table].
func (m *Match) Now() game.Time { return m.now }

// Settings implements [game.Table].
func (m *Match) Settings() game.Settings { return m.header.Settings }

// Version implements [game.Table].
func (m *Match) Version() int { return m.header.Rules }

// Seats implements [game.Table].
func (m *Match) Seats() int { return len(m.seats) }

// Name implements [game.Table].
func (m *Match) Name(seat game.Seat) string { return m.Seat(seat).Name }

// Deadline implements [game.Table].
func (m *Match) Deadline(seat game.Seat) game.Time { return m.Seat(seat).deadline }

// IsComputer implements [game.Table].
func (m *Match) IsComputer(seat game.Seat) bool { return m.Seat(seat).Computer }

// IsPresent implements [game.Table].
func (m *Match) IsPresent(seat game.Seat) bool { return m.Seat(seat).Present }
