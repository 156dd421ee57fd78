package table

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/store"
)

// This file has what is needed by those who choose a table's players for it.

// Reserve gives the next seat to a player who is not here, and who is away until they come.
func (t *Table) Reserve(player *store.Player) error {
	return t.call(func() error {
		m := &Member{Client: absentee{player: player}}
		err := t.seating.seat(m, nil)
		if err == nil && t.state == opening {
			err = t.seating.seatFirstComputers(m)
		}
		if err == nil && m.Seat != game.Spectator {
			t.roster().AcceptInvitation(player.ID)
		}
		return err
	})
}

// absentee is a player with no world. It is never in the audience, so it is sent nothing.
type absentee struct {
	Client
	player *store.Player
}

func (a absentee) Player() *store.Player { return a.player }
