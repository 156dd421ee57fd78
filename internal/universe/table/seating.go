package table

import (
	"cmp"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table/roster"
	"github.com/universe/universe/protocol"
)

// seating decides which seat a player gets.
type seating struct {
	*model
	play *play
}

// Admission is what a world asks of a table.
type Admission struct {
	// Seat is the seat that is wanted, or [game.Spectator] to watch. Without it, the player
	// gets their own seat or a new one.
	Seat *game.Seat
	// NoNewSeat says why the player may not have a new seat, if they may not.
	NoNewSeat error
	// OrComputers gives the player a computer's seat, if there is no other.
	OrComputers bool
}

// Admit lets a world in, to sit or to watch, and waits until it has been told.
func (t *Table) Admit(m *Member, ask Admission) error {
	return t.call(func() (err error) {
		switch {
		case t.details.Closed:
			return t.errClosed()
		case len(t.audience.members) >= MostWorlds:
			return refusal.New(protocol.OverLimit, "%s has its limit of %d worlds; choose another table", t.Name, MostWorlds)
		}
		// The member is added first, so that it gets the mail that its own joining causes.
		m.Seat, m.stale, m.urgent = game.Spectator, true, true
		t.audience.members, t.step.changed = append(t.audience.members, m), true
		if ask.Seat == nil {
			err = t.seating.seat(m, ask.NoNewSeat)
			if ask.OrComputers && ask.NoNewSeat == nil && refusal.Is(err, protocol.NoRoom) {
				err = t.seating.takeOver(m, err)
			}
		} else if *ask.Seat != game.Spectator {
			err = t.seating.takeSeat(m, *ask.Seat)
		}
		if err == nil && t.state == opening {
			err = t.seating.seatFirstComputers(m)
		}
		if err != nil {
			t.audience.remove(func(other *Member) bool { return other == m })
			return err
		}
		if m.Seat != game.Spectator {
			t.roster().AcceptInvitation(m.Client.Player().ID)
		}
		if report, ok := t.play.standIns.Take(m.Seat); ok {
			t.audience.tell(m, report)
		}
		if t.details.Private && t.match.Room {
			t.audience.tell(m, "This table is private. Friends join it with the table's code, "+t.Name+".")
		}
		return nil
	})
}

// seat gives a member the player's own seat, or a new one.
func (s *seating) seat(m *Member, noNewSeat error) error {
	player := m.Client.Player()
	own, kept := s.roster().SeatOf(player.ID)
	if kept {
		return s.takeSeat(m, own)
	}
	if seat, ok := s.roster().UnclaimedFor(player.Name); ok {
		return s.takeSeat(m, seat)
	}
	switch unwelcome := s.roster().CheckNewcomer(player.ID); {
	case player.ID == accounts.Console.ID:
		return refusal.New(protocol.NoSeat, "the console can only watch")
	case noNewSeat != nil:
		return noNewSeat
	case s.match.Result != nil:
		return refusal.New(protocol.TableOver, "the game at %s is over; watch it, or choose another table", s.Name)
	case unwelcome != nil:
		return unwelcome
	case own != game.Spectator:
		m.Seat = own
	case len(s.match.Seats) >= MostWorlds:
		return refusal.New(protocol.NoRoom, "%s has given out its limit of %d seats; choose another table", s.Name, MostWorlds)
	default:
		if err := s.makeRoom(); err != nil {
			return err
		}
		m.Seat = game.Seat(len(s.match.Seats))
	}
	if err := s.play.apply(match.Event{Kind: match.Join, Seat: m.Seat, Name: player.Name}); err != nil {
		return asJoinRefusal(err)
	}
	s.own(m.Seat, player.ID)
	return nil
}

// makeRoom displaces people until there is room, or nobody else has been away for long.
func (s *seating) makeRoom() error {
	for seat, from := s.roster().NextToDisplace(); roster.IsDue(from); seat, from = s.roster().NextToDisplace() {
		if err := s.play.apply(match.Event{Kind: match.Leave, Seat: seat}); err != nil {
			return err
		}
		s.roster().Displace(seat)
	}
	return nil
}

// takeOver gives a member the seat of a computer that still plays. If there is none, it returns noRoom.
func (s *seating) takeOver(m *Member, noRoom error) error {
	player := m.Client.Player()
	for seat := game.Seat(0); s.match.Holds(seat) && !slices.Contains(s.details.Barred, player.ID); seat++ {
		if info := s.match.Seat(seat); info.Computer && !info.Gone {
			m.Seat = seat
			if err := s.play.apply(match.Event{Kind: match.Rename, Seat: seat, Name: player.Name, TakesOver: true}); err != nil {
				return err
			}
			if s.match.Seat(seat).Computer { // the game was packed before seats could be taken over
				return cmp.Or(s.play.apply(match.Event{Kind: match.Rename, Seat: seat, Name: info.Name}), noRoom)
			}
			s.own(seat, player.ID)
			return nil
		}
	}
	return noRoom
}

func asJoinRefusal(err error) error {
	if runner.AsFault(err) != nil {
		return err
	}
	return refusal.From(err, protocol.NoRoom)
}

// takeSeat returns a player to a seat of their own, or gives them one with no owner.
func (s *seating) takeSeat(m *Member, seat game.Seat) error {
	player, info, over := m.Client.Player(), s.match.Seat(seat), s.match.Result != nil
	switch owner := s.roster().OwnerOf(seat); {
	case !s.match.Holds(seat):
		return refusal.New(protocol.NoSeat, "%s has no seat %d; join without a seat to get one", s.Name, seat)
	case info.Computer || player.ID == accounts.Console.ID || owner != 0 && owner != player.ID:
		return refusal.New(protocol.NoSeat, "seat %d at %s is %s's; use their name and return code if you are them", seat, s.Name, info.Name)
	case s.roster().IsDisplaced(seat) && !over:
		m.Seat = seat
		if err := s.play.apply(match.Event{Kind: match.Join, Seat: seat, Name: player.Name}); err != nil {
			return asJoinRefusal(err)
		}
		s.roster().EndDisplacement(seat)
		return nil
	case info.Gone && !over:
		return refusal.New(protocol.NoSeat, "seat %d at %s was given up; join without a seat to play again", seat, s.Name)
	case owner == 0:
		s.own(seat, player.ID)
	}
	m.Seat = seat
	if info.Name != player.Name && !s.details.Imported && !over {
		// The teacher renamed the player while they were elsewhere.
		return s.play.apply(match.Event{Kind: match.Rename, Seat: seat, Name: player.Name})
	}
	return nil
}

// seatFirstComputers seats those that a new table's settings ask for. The opener, if
// any, sits first; but if the computers then do not all fit, the opener only watches.
func (s *seating) seatFirstComputers(opener *Member) error {
	wanted := s.match.Header.Settings.Int(settings.Computers)
	_, err := s.play.addComputers(wanted)
	if isRefusal(err) && opener != nil && opener.Seat != game.Spectator {
		opener.Seat, opener.held = game.Spectator, nil
		if err = s.play.open(); err == nil {
			_, err = s.play.addComputers(wanted)
		}
	}
	if isRefusal(err) {
		return refusal.New(protocol.BadSettings, "%d computers do not fit at this table; choose fewer", wanted)
	}
	return err
}

// isRefusal also counts rules that changed their state first, so the match must be thrown away.
func isRefusal(err error) bool {
	fault := runner.AsFault(err)
	return err != nil && (fault == nil || fault.Kind == runner.ChangedAndRefused)
}

// own notes a seat's owner, if it had none.
func (s *seating) own(seat game.Seat, player int64) {
	if s.roster().OwnerOf(seat) == 0 {
		owner := store.Seat{Seat: seat, Player: player, Kept: true}
		s.owners, s.step.Change.Seats = append(s.owners, owner), append(s.step.Change.Seats, owner)
	}
}
