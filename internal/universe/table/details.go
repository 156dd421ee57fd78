package table

import (
	"reflect"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table/roster"
)

// saveDetails puts whatever has changed about the table itself in the step: its players,
// its status, its seats' owners.
func (t *Table) saveDetails() {
	change := &t.step.Change
	change.Seats = append(change.Seats, t.roster().FollowMatch()...)
	if len(change.Events) > 0 {
		t.details.Updated = time.Now().Unix()
	}
	if t.state == opening || !reflect.DeepEqual(t.details, t.saved) {
		t.saved, change.Table = t.details, new(t.details)
	}
}

// isAgeStale reports whether to store when the table was last active. That is done once a
// minute, so that a move nearly always writes nothing but its event.
func (t *model) isAgeStale() bool {
	return len(t.step.Change.Events) > 0 && time.Now().Unix()-t.details.Updated >= 60
}

// Occupancy is how a table looks to a newcomer who named none. Unlike the table's line in the
// lobby it may be ahead of the disk, so it is never shown.
type Occupancy struct {
	// InPlay is false once the table is over or paused.
	InPlay, Room bool
	// Present counts the seated people who are here, and Watching the rest.
	Present, Watching int
	// NoPeople is true until a person sits down.
	NoPeople bool
	// Gathering is set while people here wait for others.
	Gathering *Gathering

	roomAt int64
}

// Occupancy never waits for the table.
func (t *Table) Occupancy() Occupancy {
	o := *t.occupancy.Load()
	o.Room = o.Room || roster.IsDue(o.roomAt)
	return o
}

// publish updates the occupancy, and returns the table's line for the lobby.
func (t *Table) publish() *store.Table {
	line := t.details
	for _, m := range t.audience.members {
		switch {
		case m.Seat != game.Spectator:
			line.Present++
		case m.Client.Player() != accounts.Console:
			line.Watching++
		}
	}
	t.occupancy.Store(&Occupancy{
		InPlay: t.isInPlay(), Room: t.match.Room, roomAt: line.RoomAt, NoPeople: len(t.owners) == 0,
		Present: line.Present, Watching: len(t.audience.members) - line.Present, Gathering: t.gathering(),
	})
	return &line
}
