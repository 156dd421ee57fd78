package match

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/settings"
)

// Players implements [game.Table].
func (m *Match) Players() []game.Seat {
	var players []game.Seat
	for i, seat := range m.seats {
		if !seat.Gone {
			players = append(players, game.Seat(i))
		}
	}
	slices.SortStableFunc(players, func(a, b game.Seat) int { return cmp.Compare(m.seats[a].arrived, m.seats[b].arrived) })
	return players
}

// Host implements [game.Table].
func (m *Match) Host() game.Seat {
	for _, seat := range m.Players() {
		if m.IsPresent(seat) && !m.IsComputer(seat) {
			return seat
		}
	}
	return game.Spectator
}

func (m *Match) seating() game.Seating { return m.game.SeatingFor(m.header.Settings) }

func (m *Match) inWaitingRoom() bool { return !m.begun && m.game.UsesWaitingRoom() }

func (m *Match) waitingRoom() anygame.WaitingRoom {
	seating := m.seating()
	room := anygame.WaitingRoom{
		Players: []anygame.WaitingPlayer{}, Host: m.Host(),
		Least: seating.Least, Most: seating.Most, HostStarts: seating.HostStarts,
	}
	for _, seat := range m.Players() {
		room.Players = append(room.Players, anygame.WaitingPlayer{
			Seat: seat, Name: m.Name(seat), Computer: m.IsComputer(seat), Away: !m.IsPresent(seat),
		})
	}
	return room
}

// addSeat gives the next seat to a newcomer.
func (m *Match) addSeat(name string, computer bool) game.Seat {
	m.seats = append(m.seats, SeatInfo{Name: name, Computer: computer, Present: true, arrived: m.events, ask: never})
	return game.Seat(len(m.seats) - 1)
}

func (s *step) Begin() {
	if s.begun {
		return
	}
	s.begun, s.full = true, s.full || s.game.DeclaresSeating()
	s.state.Begin(s)
}

// beginIfFull follows every event.
func (s *step) beginIfFull() {
	if !s.begun && s.result == nil && s.game.DeclaresSeating() && len(s.Players()) >= s.seating().Most {
		s.Begin()
	}
}

// moveInWaitingRoom carries out what the host asks for, and refuses any other move.
func (s *step) moveInWaitingRoom(e *Event) error {
	var move anygame.RoomMove
	if json.Unmarshal(e.Move, &move) != nil || move.Action == "" {
		if s.replaying {
			return nil // The record is from before the game declared its seating.
		}
		return errors.New("the game has not started yet")
	}
	seating := s.seating()
	switch {
	case e.Seat != s.Host():
		return fmt.Errorf("only the host, %s, can do that", s.Name(s.Host()))
	case move.Action == anygame.AddComputer:
		// It is recorded as the computer's Join, which older worlds can replay too.
		join := Event{Kind: Join, Time: e.Time, Seat: game.Seat(len(s.seats)), Name: nextComputerName(s.seats), Computer: true, N: e.N, AddedBy: new(e.Seat)}
		if err := s.joinComputer(join.Name); err != nil {
			return err
		}
		*e = join
		return nil
	case move.Action != anygame.StartGame:
		return fmt.Errorf("the host can %q or %q, but not %.20q", anygame.StartGame, anygame.AddComputer, move.Action)
	case !seating.HostStarts:
		return fmt.Errorf("the game starts by itself when %d have sat down", seating.Most)
	}
	for range seating.Least - len(s.Players()) {
		if err := s.joinComputer(nextComputerName(s.seats)); err != nil {
			return fmt.Errorf("at least %d must play, and %w", seating.Least, err)
		}
	}
	if _, declared := s.header.Settings[settings.Players]; declared {
		s.SetRematch(settings.Players, strconv.Itoa(len(s.Players())))
	}
	s.Begin()
	return nil
}

// joinComputer seats one more computer, here and at a rematch.
func (s *step) joinComputer(name string) error {
	if !s.game.HasComputer {
		return errors.New("this game has no computer player")
	}
	if err := s.state.Join(s, s.addSeat(name, true)); err != nil {
		return err
	}
	s.countComputers()
	return nil
}

// takeOver gives a computer's seat to a person. The rules hear that the person is present.
func (s *step) takeOver(seat game.Seat, name string) error {
	info := &s.seats[seat]
	if !info.Computer || info.Gone {
		return errors.New("no computer plays at that seat")
	}
	s.Announce("%s takes the place of %s.", name, info.Name)
	info.Name, info.Computer, info.ask = name, false, never
	if _, declared := s.header.Settings[settings.Computers]; declared {
		s.countComputers()
	}
	s.state.Presence(s, seat, true)
	return nil
}

// countComputers has a rematch open with as many computers as play now.
func (s *step) countComputers() {
	computers := slices.DeleteFunc(s.Players(), func(seat game.Seat) bool { return !s.IsComputer(seat) })
	s.SetRematch(settings.Computers, strconv.Itoa(len(computers)))
}

func nextComputerName(seats []SeatInfo) string {
	number := 1
	for _, seat := range seats {
		if seat.Computer {
			number++
		}
	}
	return fmt.Sprintf("Computer %d", number)
}

// giveUp is what leaving means in a game with no [game.Rules.Leave]. It ends the game, and the
// others win. A waiting room just goes on, unless no person is left in it.
func (s *step) giveUp(leaver game.Seat) {
	var scores []game.Score
	for seat := range game.Seat(len(s.seats)) {
		if !s.game.DeclaresSeating() || seat == leaver || s.begun && !s.seats[seat].Gone {
			scores = append(scores, game.Score{Seat: seat, Won: seat != leaver})
		}
	}
	isPerson := func(seat game.Seat) bool { return !s.IsComputer(seat) }
	if s.begun || !s.game.DeclaresSeating() || !slices.ContainsFunc(s.Players(), isPerson) {
		s.Finish(s.Name(leaver)+" gave up.", scores...)
	}
}
