package world

import (
	"context"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/world/home/profile"
	"github.com/universe/universe/protocol"
)

// Start is what a world was told before it began. All of it is optional: what is
// needed is asked for, and with no Game or Table the world goes to the lobby.
type Start struct {
	Name, Code, Password string
	Game, Table          string
	Settings             map[string]string
	Watch                bool
}

// join returns the table that was asked for, or nil.
func (s Start) join() *protocol.Join {
	if s.Game == "" && s.Table == "" {
		return nil
	}
	return &protocol.Join{Game: s.Game, Table: s.Table, Settings: s.Settings, Watch: s.Watch}
}

// Guest describes a world that a universe runs on somebody's behalf.
type Guest struct {
	Display display.Display
	Games   runner.List
	// Dial reaches the one universe that the guest can ever talk to.
	Dial  link.Dialer
	Start Start
	// Token takes the guest straight in. With only a name, they are asked to confirm it.
	Token string
	// NameTaken says that the name is a player's already, so they are asked for its code.
	NameTaken bool
	Theme     game.Theme
	// Remember, if set, is called whenever a part of the memento has changed.
	Remember func(Memento)
	// Download, if set, hands a finished game's record to the guest's own machine.
	Download func(table, record string)
}

// Memento is what a door keeps for a guest, so that they come back as they left.
type Memento struct {
	Name, Token, Password string
	// Table is empty in the lobby.
	Table string
	Watch bool
	Theme game.Theme
}

// RunGuest runs a world that has no files, no hosting and no other address. It returns
// when the guest leaves or the context ends, with some last words to show them. If
// they were replaced or removed, that is the error, and they must not be brought back
// unasked. It does not panic.
func RunGuest(ctx context.Context, guest Guest) (farewell string, err error) {
	w := newWorld(guest.Display, guest.Games, &profile.Preferences{})
	w.download = guest.Download
	w.setTheme(guest.Theme)
	last := Memento{Name: guest.Start.Name, Token: guest.Token, Password: guest.Start.Password}
	w.changed = func() {
		now := last
		now.Theme = w.theme()
		if s := w.session; s != nil && s.welcomed {
			player := s.client.Player()
			now.Name, now.Token, now.Password, now.Table, now.Watch = player.Name, player.Token, s.entry.Password, "", false
			if table := s.client.Table(); table != nil {
				now.Table, now.Watch = table.Name, table.Seat == game.Spectator
			}
		}
		if now != last && guest.Remember != nil {
			guest.Remember(now)
		}
		last = now
	}
	return w.run(ctx, func() {
		e := &entry{Start: guest.Start, w: w, dial: guest.Dial, token: guest.Token, confirm: guest.Token == "", taken: guest.NameTaken}
		e.begin()
	})
}
