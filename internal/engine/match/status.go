package match

import "github.com/universe/universe/game"

// Status is all that is known about a match whatever the game, as plain data.
type Status struct {
	// Events counts the events accepted so far, and Now is the game time of the latest.
	Events int64
	Now    game.Time
	Seats  []SeatInfo
	// Begun is true once play has started, and Room while a newcomer may sit down.
	Begun, Room bool
	// Result is nil while the game goes on.
	Result *game.Result
	// Rematch has the settings that the rules changed for the next game.
	Rematch map[string]string
	// Due is when something next happens by itself, if IsDue says that anything does.
	Due   game.Time
	IsDue bool
	// Host is set only while a game that declares its seating has not begun.
	Host *game.Seat `json:",omitzero"`
}

// Status returns what is known about the match now. Its seats are good until the next event.
func (m *Match) Status() Status {
	due, isDue := m.Due()
	status := Status{
		Events: m.events, Now: m.now, Seats: m.seats, Begun: m.begun, Room: m.HasRoom(),
		Result: m.result, Rematch: m.rematch, Due: due, IsDue: isDue,
	}
	if !m.begun && m.result == nil && m.game.DeclaresSeating() {
		status.Host = new(m.Host())
	}
	return status
}

// Holds reports whether a seat was ever taken.
func (s *Status) Holds(seat game.Seat) bool { return seat >= 0 && int(seat) < len(s.Seats) }

// Seat describes a seat. It returns the zero value for one that was never taken.
func (s *Status) Seat(seat game.Seat) SeatInfo {
	if !s.Holds(seat) {
		return SeatInfo{}
	}
	return s.Seats[seat]
}

// ComputerJoin returns the event that would seat one more computer.
func (s *Status) ComputerJoin(now game.Time) Event {
	return Event{Kind: Join, Time: now, Seat: game.Seat(len(s.Seats)), Name: nextComputerName(s.Seats), Computer: true}
}
