// Package world wires together the program that a player sees. Its parts are pages on
// one [ui.Loop]:
//
//	session   logs in, and passes the client's messages to the lobby or the table
//	lobby     chooses a game or a table
//	play      plays or watches at a table
//	review    shows a record
//	standings shows a tournament's standings
//	games     each game's instructions, preferences and screen
//	panel     the log, the result and the other parts that pages share
//	client    the protocol
//	home      the menus, profiles, files and hosting of the player's own machine
//
// A key goes from ui.Loop.handle to play.Page.Handle, the game's screen and
// client.Client.Move. A view comes back through session.Session.receive to
// play.Page.ReceiveView, and the loop then draws.
//
// [RunGuest] starts a world for somebody who has only a browser or SSH. On the player's own
// machine, home.Run starts it. This package and the parts that it uses import neither home
// nor os, so a guest has no files. TestAGuestHasNoFiles checks that.
package world

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/internal/world/session"
	"github.com/universe/universe/protocol"
)

// Start is what a world was told before it began.
type Start = session.Start

// Guest describes a world that a universe runs on somebody's behalf.
type Guest struct {
	Display display.Display
	Games   runner.Games
	// Dial reaches the one universe that the guest can ever talk to.
	Dial  link.Dialer
	Start Start
	// Token takes the guest straight in. With only a name, they are asked to confirm it.
	Token string
	// NameTaken says that the name is a player's already, so they are asked for its code.
	NameTaken bool
	Theme     game.Theme
	// Preferences, if set, keeps the guest's preferences for longer than this world lasts.
	Preferences games.Store
	// Quiet turns the turn alerts off.
	Quiet bool
	// Resume, if set, returns the memento of a player whose last world was cut off, or nil. This
	// world goes on with its activity, and at its table unless Start asks for another.
	Resume func(player string) *Memento
	// RoundTrip, if set, says how far away the guest's display is.
	RoundTrip func() time.Duration
	// Forget, if set, is called when the guest asks to be forgotten on their machine.
	Forget func() error
	// Rest, if set, limits how much work the world does. See [ui.Loop.Rest]. Dial may then
	// drop views, so the world asks for whole ones.
	Rest func(work time.Duration, active bool) time.Duration
	// Remember, if set, is called whenever a part of the memento has changed.
	Remember func(Memento)
	// Record opens a finished game's record, where the universe stores it.
	Record func(table string) (*io.SectionReader, error)
	// Download, if set, has the guest's own machine download a finished game's record.
	Download func(table string)
}

// Memento is what a door keeps for a guest, so that they come back as they left.
type Memento struct {
	Name, Token, Password string
	// Table is empty in the lobby.
	Table    string
	Watch    bool
	Theme    game.Theme
	Quiet    bool
	Activity Activity
}

// Activity is what a player is in the middle of.
type Activity = session.Activity

// RunGuest runs a world that has no files, no hosting and no other address. It returns
// when the guest leaves or the context ends, with some last words to show them. If
// they were replaced or removed, that is the error, and the door must not bring them back
// until they ask. It does not panic.
func RunGuest(ctx context.Context, guest Guest) (farewell string, err error) {
	loop := ui.NewLoop(guest.Display)
	loop.Theme, loop.Rest = guest.Theme, guest.Rest
	err = loop.Run(ctx, guest.login(loop).Begin)
	failure, failed := errors.AsType[ui.Failure](err)
	if done, ok := errors.AsType[client.Done](err); ok {
		return "", done
	} else if !failed {
		return loop.Farewell, err
	}
	// A guest has no standard error to read, so the failure is shown until they close it.
	farewell = ui.Sentence(failure)
	return farewell, loop.Run(ctx, func() { loop.Tell(failure.Title, farewell) })
}

func (g Guest) login(loop *ui.Loop) *session.Login {
	if g.Preferences == nil {
		g.Preferences = games.Memory{}
	}
	login := &session.Login{Confirm: g.Token == "", NameTaken: g.NameTaken, Config: session.Config{
		Loop:  loop,
		Games: &games.Library{Games: g.Games, Loop: loop, Preferences: g.Preferences, Quiet: g.Quiet},
		Place: panel.Place{RoundTrip: g.RoundTrip}, Forget: g.Forget,
		Client: client.Config{Dial: g.Dial, Name: g.Start.Name, Token: g.Token, Code: g.Start.Code, Password: g.Start.Password},
		Join:   g.Start.Join(), EndsWhenReplaced: true, Records: session.Records{Open: g.Record},
	}}
	login.Client.WholeViews = g.Rest != nil
	if g.Download != nil {
		login.Records.Offer = func(table string) {
			g.Download(table)
			loop.Notify("The game is going to your downloads.", game.Green)
		}
	}
	var last Memento // so the first welcome is always reported, as the door may not have stored the token
	if g.Resume != nil {
		login.Resume = func(player string) (*protocol.Join, *Activity) {
			m := g.Resume(player)
			if m == nil {
				return nil, nil
			}
			last.Activity = m.Activity
			return Start{Table: m.Table, Watch: m.Watch}.Join(), &m.Activity
		}
	}
	remember := func(now Memento) {
		if now.Theme, now.Quiet = loop.Theme, login.Games.Quiet; now != last && now.Token != "" && g.Remember != nil {
			g.Remember(now)
		}
		last = now
	}
	loop.OnTheme = func() { remember(last) }
	login.Games.OnQuiet = loop.OnTheme
	login.OnActivity = func(activity Activity) {
		now := last
		now.Activity = activity
		remember(now)
	}
	login.OnChange = func(state session.State) {
		now := Memento{Name: state.Player.Name, Token: state.Player.Token, Password: login.Client.Password, Activity: last.Activity}
		if state.Table != nil {
			now.Table, now.Watch = state.Table.Name, state.Table.Seat == game.Spectator
		}
		remember(now)
	}
	return login
}
