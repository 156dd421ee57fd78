package match

import (
	"math/rand/v2"

	"github.com/universe/universe/game"
)

// computerPause is how long a computer waits after an event, unless the rules say.
const computerPause = 600 * game.Millisecond

// askComputers makes sure that every computer will be asked about the new state: after a
// pause, or else when its turn clock has it move. If the alarm has just rung and will ring
// again within the pause, the game is in real time, and computers are asked at once.
func (m *Match) askComputers(woke bool) {
	realTime := woke && m.HasAlarm() && m.alarm <= m.now+computerPause
	for i := range m.seats {
		seat := &m.seats[i]
		waitsForClock := seat.clock() != never && !m.game.HasTimeout
		switch {
		case !seat.Computer || seat.Gone || waitsForClock:
		case realTime && !seat.pacedByRules:
			seat.ask = m.now
		case seat.ask == never:
			seat.ask = m.now + computerPause
		}
	}
}

// HasAlarm reports whether the rules have set an alarm that is still to ring.
func (m *Match) HasAlarm() bool { return m.alarm != never }

// clock returns when the seat's turn clock will run out, or never.
func (s *SeatInfo) clock() game.Time {
	if s.deadline == 0 || s.expired {
		return never
	}
	return s.deadline
}

// ComputerTries is how often in a row a computer is asked for a move that the rules accept.
const ComputerTries = 5

// askAgain follows the refusal of a computer's move. Its next may be better, as it has luck.
func (m *Match) askAgain(seat game.Seat) {
	info := &m.seats[seat]
	if info.Refusals++; info.Refusals < ComputerTries {
		info.ask = m.asked + computerPause
	}
}

// Due returns the game time at which something next happens by itself, if ever.
func (m *Match) Due() (game.Time, bool) {
	at, _ := m.firstDue()
	return at, at != never
}

// firstDue returns the earliest request or turn clock and its seat, or the alarm and no seat.
func (m *Match) firstDue() (game.Time, game.Seat) {
	if m.result != nil {
		return never, game.Spectator
	}
	at, who := m.alarm, game.Spectator
	for i := range m.seats {
		for _, due := range [...]game.Time{m.seats[i].ask, m.seats[i].clock()} {
			if due != never && (at == never || due < at) {
				at, who = due, game.Seat(i)
			}
		}
	}
	return at, who
}

// Next returns the next event that is due by now, for the caller to apply: the alarm, a timeout,
// or a move that the computer chose with r. It returns nil if there is none. Any error
// is a [*Panic].
func (m *Match) Next(now game.Time, r *rand.Rand) (event *Event, err error) {
	defer catch(&err)
	for {
		at, seat := m.firstDue()
		if at == never || at > now {
			return nil, nil
		}
		if seat == game.Spectator {
			return &Event{Kind: Wake, Time: now}, nil
		}
		if info := &m.seats[seat]; at == info.clock() {
			if info.expired = true; m.game.HasTimeout && info.Gone {
				continue
			} else if m.game.HasTimeout {
				return &Event{Kind: Timeout, Time: now, Seat: seat}, nil
			}
		}
		// Unless its move is refused, the computer is not asked again until something happens.
		m.seats[seat].ask, m.asked = never, now
		if m.game.Computer == nil {
			continue
		}
		view, err := m.View(seat)
		if err != nil {
			return nil, err
		}
		move, err := m.game.Computer(view, seat, r)
		if err != nil {
			return nil, &Panic{Value: "the computer player failed: " + err.Error()}
		}
		if move != nil {
			return &Event{Kind: Move, Time: now, Seat: seat, Move: move, Computer: true}, nil
		}
	}
}
