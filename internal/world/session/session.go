// Package session is a world's stay in one universe. A [Login] asks who the player is.
// A [Session] then passes the client's messages to the lobby or the table, and keeps the
// right one on the screen.
//
// It knows no file and no other universe, so a guest's world can use it.
package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/lobby"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/internal/world/play"
	"github.com/universe/universe/internal/world/standings"
	"github.com/universe/universe/protocol"
)

// Start is what a world was told before it began. All of it is optional. What is needed
// is asked for, and with no Game or Table the world goes to the lobby.
type Start struct {
	Name, Code, Password string
	Game, Table          string
	Settings             map[string]string
	Watch, Private       bool
}

// Join returns the table that was asked for, or nil.
func (s Start) Join() *protocol.Join {
	if s.Game == "" && s.Table == "" {
		return nil
	}
	return &protocol.Join{Game: s.Game, Table: s.Table, Settings: s.Settings, Watch: s.Watch, Private: s.Private}
}

// Config describes a session. A session has no files, so its owner hands it functions for
// whatever needs them. All the functions are optional.
type Config struct {
	Loop  *ui.Loop
	Games *games.Library
	Place panel.Place
	// Client says where to connect, and as whom.
	Client client.Config
	// Join is the table to ask for. Without one, the session starts in the lobby.
	Join *protocol.Join
	// SingleTable sessions have no lobby, and end when their table is left.
	SingleTable bool
	// EndsWhenReplaced closes the session at once if the player connects from elsewhere or
	// is removed. Otherwise the last view stays on the screen.
	EndsWhenReplaced bool
	// News is the first line of the first table's log.
	News string

	// Resume returns where a player was and what they were doing, if this session goes on from one
	// that was cut off. Otherwise the activity is nil.
	Resume func(player string) (*protocol.Join, *Activity)

	Records Records
	// Forget makes this machine forget the player. It is called after the session has closed.
	Forget func() error

	// OnChange is called when the player's name, token or table may have changed.
	OnChange func(State)
	// OnActivity is called soon after what the player is doing has changed.
	OnActivity func(Activity)
	// OnOffline is called after each failed attempt to reconnect.
	OnOffline func(*Session)
	// OnBroken is called, after the session has closed, if its single table cannot be played.
	OnBroken func(reason string)
	// OnRefused is called, after the session has closed, if the player cannot register.
	// The player is the zero value unless they had been welcomed before.
	OnRefused func(player protocol.Welcome, why error)
	OnClose   func()
}

// State is what an owner may want to remember of a session.
type State struct {
	Player protocol.Welcome
	// Table is where the player is, or nil in the lobby.
	Table *client.Table
	// Kept is the last table at which the player took a seat, or nil if they no longer have it.
	Kept *client.Table
	// HasSat is true once they have taken any seat.
	HasSat bool
}

// Session is one stay in a universe. It is the lowest of that universe's pages, and shows
// the lobby when no table's page is above it.
type Session struct {
	config Config
	loop   *ui.Loop
	client *client.Client
	ctx    context.Context
	stop   context.CancelFunc

	lobby     *lobby.Lobby
	table     *play.Page // nil in the lobby
	records   records
	packed    packedGames
	standings standings.Page

	opened, lastArrival time.Time
	welcomed            bool
	// loading is true while the universe replays a long record.
	loading bool
	kept    *client.Table
	hasSat  bool
	// farewell is what to say once the table has been left.
	farewell string
	// greeting has the return code, until a log has shown it.
	greeting string
	// activity is the last that was reported, and resuming is nil once it has been restored.
	activity Activity
	resuming *Activity
}

// Open connects to a universe, and opens the session's page.
func Open(config Config) {
	config.Client.ShowsPacked, config.Client.History, config.Client.Standings = config.Games.Packed != nil, true, true
	config.Client.Lag = true
	s := &Session{config: config, loop: config.Loop, client: client.Start(config.Client), opened: time.Now()}
	s.ctx, s.stop = context.WithCancel(s.loop.Context())
	s.records = records{Records: config.Records, loop: s.loop, games: config.Games, client: s.client}
	s.packed = packedGames{loop: s.loop, games: config.Games.Games, client: s.client}
	s.standings.Loop = s.loop
	s.lobby = lobby.New(lobby.Config{
		Loop: s.loop, Games: config.Games, GetPacked: s.packed.get, Client: s.client, Place: &s.config.Place,
		Review: s.records.review, Save: s.records.save, Leave: s.offerToLeave, Standings: &s.standings,
	})
	s.loop.Open(s)
	s.loop.Go(s.postArrivals)
	s.client.List()
}

// Context returns a context that ends with the session.
func (s *Session) Context() context.Context { return s.ctx }

// Offline reports whether the session is trying to connect.
func (s *Session) Offline() bool { return s.client.Status() == client.Offline }

// Redirect connects to another address from now on, because the universe has moved.
func (s *Session) Redirect(address string, dial link.Dialer) {
	s.config.Place.Address = address
	s.client.Redirect(dial)
}

// Close implements [ui.Closer].
func (s *Session) Close() {
	s.changed()
	s.report(s.activity) // for what was typed since the last tick
	s.stop()
	s.client.Close()
	if player := s.client.Player(); s.welcomed && !s.config.Place.Local {
		// These words stay on the screen for whoever comes next, so they have no code.
		s.loop.Farewell = fmt.Sprintf("To be %s again at %s from another machine, use your return code. The teacher can look it up.", player.Name, s.config.Place.Title)
	}
	if s.config.OnClose != nil {
		s.config.OnClose()
	}
}

func (s *Session) changed() {
	if s.welcomed && s.config.OnChange != nil {
		s.config.OnChange(State{Player: s.client.Player(), Table: s.client.Table(), Kept: s.kept, HasSat: s.hasSat})
	}
}

func (s *Session) inLobby() bool { return s.welcomed && !s.config.SingleTable && !s.client.Joining() }

// Handle implements [ui.Page]. While the player waits for a table, only Esc does anything.
func (s *Session) Handle(event display.Event) {
	switch {
	case s.inLobby():
		s.lobby.Handle(event)
	case event.Key != game.KeyEscape:
	case s.welcomed && !s.config.SingleTable:
		s.client.Leave(false)
	default:
		s.loop.Close(s)
	}
}

// mostPending is how many moves may be unanswered before keys have to wait.
const mostPending = 64

// DelaysInput implements [ui.InputDelayer]. Keys wait during a burst of moves, and while
// somebody who has typed ahead of the menu, or through a reconnect, is being seated.
func (s *Session) DelaysInput() bool {
	if s.client.Pending() >= mostPending {
		return time.Since(s.lastArrival) < time.Second
	}
	seating := s.config.Resume != nil && !s.welcomed || s.resuming != nil || s.config.SingleTable && !s.client.Seated()
	return seating && s.client.Status() != client.Stopped && time.Since(s.opened) < 2*time.Second
}

// Draw implements [ui.Page].
func (s *Session) Draw(f *ui.Frame) {
	if s.inLobby() {
		s.lobby.Draw(f)
		return
	}
	f.Title(s.config.Place.Title, "", "")
	text := "One moment…"
	if s.loading {
		text = "Loading a long game…"
	}
	f.Notice(f.Body(), text, ui.Faint)
	f.Hints(nil, ui.Hint(game.KeyEscape, "cancel"))
}

// DrawBanner implements [ui.BannerDrawer].
func (s *Session) DrawBanner(f *ui.Frame) {
	if s.table != nil {
		f.Frame.Title = s.table.WindowTitle()
	}
	err, lag := s.client.Err(), s.client.Lag()
	paused := s.table != nil && s.table.Table.View.Status == protocol.Paused
	switch {
	case s.client.Status() == client.Stopped && (s.table == nil || !s.table.Over()):
		f.Banner(ui.Sentence(err), game.Red)
	case s.Offline() && err != nil:
		refusal, _ := errors.AsType[protocol.Refused](err)
		why := cmp.Or(strings.TrimSuffix(refusal.Reason, "."), "Connection lost")
		dots := int(time.Since(s.opened)/(400*time.Millisecond))%3 + 1
		f.Banner(why+". Reconnecting"+ui.Pad(strings.Repeat(".", dots), 3), game.Yellow)
	case lag.IsOn() && paused:
		f.LastingBanner("Teacher: paused, " + lag.String())
	case lag.IsOn():
		f.LastingBanner("Teacher: " + lag.String())
	case paused:
		f.Banner("The teacher has paused this table.", game.Yellow)
	}
}
