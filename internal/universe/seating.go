package universe

import (
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// visit is one world's stay at one table, from joined until it goes elsewhere.
type visit struct {
	world *world
	table *table
	// seat is set by the table before the world is told of the visit.
	seat game.Seat

	// The rest belongs to the table's goroutine. A stale view is sent when the game's
	// view rate allows, or at once if it is urgent.
	greeted, stale, urgent, departed bool
	viewed                           time.Time
}

// depart ends a visit. The seat is kept, and its person is away.
func (v *visit) depart() {
	t := v.table
	// A table that is gone has forgotten its visits already.
	_ = t.post(request{work: func() error {
		t.dropVisits(func(other *visit) bool { return other == v })
		return nil
	}})
}

// admit lets a world in, to sit or to watch.
func (t *table) admit(v *visit, m protocol.Join, mayAddSeat bool) error {
	switch {
	case v.world.done.Load():
		return errDisconnected
	case t.details.Closed:
		return refuse(protocol.TableOver, "%s has been closed; choose another table", t.name)
	case len(t.visits) >= worldsPerTable:
		return refuse(protocol.OverLimit, "%s has its limit of %d worlds; choose another table", t.name, worldsPerTable)
	}
	// The visit is added first, so that it gets the mail that its own joining causes.
	v.seat, v.stale, v.urgent = game.Spectator, true, true
	t.visits, t.changed = append(t.visits, v), true
	var err error
	if !m.Watch && (m.Seat == nil || *m.Seat != game.Spectator) {
		err = t.seat(v, m.Seat, mayAddSeat)
	}
	if err == nil && t.unborn {
		err = t.seatFirstComputers(v)
	}
	if err != nil {
		t.dropVisits(func(other *visit) bool { return other == v })
	}
	return err
}

// seat finds a visit its seat: the one asked for, the player's own, or a new one.
func (t *table) seat(v *visit, asked *game.Seat, mayAddSeat bool) error {
	player := v.world.player.Load()
	if asked != nil {
		return t.takeSeat(v, *asked)
	}
	given := game.Spectator
	for _, owner := range t.owners {
		switch info := t.match.Seat(owner.Seat); {
		case owner.Player != player.ID || info.Dismissed:
		case !info.Gone || t.match.Result != nil:
			return t.takeSeat(v, owner.Seat)
		case t.game.CanRejoin:
			given = owner.Seat
		}
	}
	if seat, ok := t.unclaimedFor(player.Name); ok {
		return t.takeSeat(v, seat)
	}
	switch {
	case player.ID == observer.ID:
		return refuse(protocol.NoSeat, "the console can only watch")
	case !mayAddSeat:
		return refuse(protocol.OverLimit, "you have a seat at %d unfinished tables, which is the limit; give one up", tablesPerPlayer)
	case t.match.Result != nil:
		return refuse(protocol.TableOver, "the game at %s is over; watch it, or choose another table", t.name)
	case given != game.Spectator:
		v.seat = given
	case len(t.match.Seats) >= worldsPerTable:
		return refuse(protocol.NoRoom, "%s has given out its limit of %d seats; choose another table", t.name, worldsPerTable)
	default:
		v.seat = game.Seat(len(t.match.Seats))
	}
	if err := t.apply(match.Event{Kind: match.Join, Seat: v.seat, Name: player.Name}); err != nil {
		return asJoinRefusal(err)
	}
	t.own(v.seat, player.ID)
	return nil
}

func asJoinRefusal(err error) error {
	if isPanic(err) {
		return err
	}
	return refusal(err, protocol.NoRoom)
}

// takeSeat returns a player to a seat of their own, or gives them one with no owner.
func (t *table) takeSeat(v *visit, seat game.Seat) error {
	player, info, over := v.world.player.Load(), t.match.Seat(seat), t.match.Result != nil
	switch owner := t.ownerOf(seat); {
	case !t.match.Holds(seat):
		return refuse(protocol.NoSeat, "%s has no seat %d; join without a seat to get one", t.name, seat)
	case info.Computer || player.ID == observer.ID || owner != 0 && owner != player.ID:
		return refuse(protocol.NoSeat, "seat %d at %s is %s's; use their name and return code if you are them", seat, t.name, info.Name)
	case info.Gone && !over:
		return refuse(protocol.NoSeat, "seat %d at %s was given up; join without a seat to play again", seat, t.name)
	case owner == 0:
		t.own(seat, player.ID)
	}
	v.seat = seat
	if info.Name != player.Name && !t.details.Imported && !over {
		// The teacher renamed the player while they were elsewhere.
		return t.apply(match.Event{Kind: match.Rename, Seat: seat, Name: player.Name})
	}
	return nil
}

// unclaimedFor picks the seat of an imported game for a newcomer who named none: that
// of their namesake, or else any if there is no other room.
func (t *table) unclaimedFor(name string) (game.Seat, bool) {
	unclaimed := t.unclaimed()
	for _, seat := range unclaimed {
		if store.Key(seat.Name) == store.Key(name) {
			return seat.Seat, true
		}
	}
	if len(unclaimed) == 0 || t.match.Room {
		return 0, false
	}
	return unclaimed[0].Seat, true
}

func (t *table) unclaimed() []protocol.Unclaimed {
	if !t.details.Imported {
		return nil
	}
	return unclaimedSeats(&t.match.Status, func(seat game.Seat) bool { return t.ownerOf(seat) != 0 })
}

// seatFirstComputers seats those that a new table's settings ask for. The opener, if
// any, sits first; but if the computers then do not all fit, the opener only watches.
func (t *table) seatFirstComputers(opener *visit) error {
	wanted := t.match.Header.Settings.Int(settings.Computers)
	_, err := t.addComputers(wanted)
	if err != nil && !isPanic(err) && opener != nil && opener.seat != game.Spectator {
		opener.seat = game.Spectator
		if err = t.begin(); err == nil {
			_, err = t.addComputers(wanted)
		}
	}
	if err != nil && !isPanic(err) {
		return refuse(protocol.BadSettings, "%d computers do not fit at this table; choose fewer", wanted)
	}
	return err
}

func (t *table) addComputers(count int) (added int, err error) {
	for ; added < count; added++ {
		if err := t.apply(t.match.ComputerJoin(t.clock.now())); err != nil {
			return added, asJoinRefusal(err)
		}
	}
	return added, nil
}

// resign gives up the seats that a player holds here.
func (t *table) resign(player int64) error {
	for _, owner := range t.owners {
		if owner.Player == player && t.match.Result == nil && !t.details.Closed && !t.match.Seat(owner.Seat).Gone {
			if err := t.apply(match.Event{Kind: match.Leave, Seat: owner.Seat}); err != nil {
				return err
			}
		}
	}
	return nil
}

// notePresence records an away or a back for each person whom the rules have wrong.
// Comparing, instead of following each connection, also puts things right after a
// restart, a failed commit or one connection replacing another.
func (t *table) notePresence() error {
	for seat := game.Seat(0); t.match.Holds(seat) && t.match.Result == nil && !t.details.Closed; seat++ {
		info := t.match.Seat(seat)
		here := slices.ContainsFunc(t.visits, func(v *visit) bool { return v.seat == seat })
		if info.Computer || info.Gone || info.Present == here {
			continue
		}
		event := match.Event{Kind: match.Away, Seat: seat}
		if here {
			event.Kind = match.Back
		}
		if err := t.apply(event); isPanic(err) {
			return err
		}
	}
	return nil
}

func (t *table) ownerOf(seat game.Seat) int64 {
	for _, owner := range t.owners {
		if owner.Seat == seat {
			return owner.Player
		}
	}
	return 0
}

// own notes a seat's owner, if it had none.
func (t *table) own(seat game.Seat, player int64) {
	if t.ownerOf(seat) == 0 {
		owner := store.Seat{Seat: seat, Player: player, Kept: true}
		t.owners, t.parcel.change.Seats = append(t.owners, owner), append(t.parcel.change.Seats, owner)
	}
}
