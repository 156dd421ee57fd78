package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// session is one stay in a universe. It is the page beneath that universe's others,
// and turns the client's messages into what they show.
type session struct {
	w      *world
	entry  *entry
	client *client.Client
	// local is set if the universe runs in this process.
	local *localUniverse
	// direct sessions are for one table, and end when it is left.
	direct bool
	// afresh starts a new game in place of one that can no longer be continued, and
	// news tells the new game's player why.
	afresh func()
	news   string
	// ctx ends with the session.
	ctx  context.Context
	stop context.CancelFunc

	// wanted is the table to ask for, once the player is known.
	wanted        *protocol.Join
	opened, heard time.Time
	welcomed      bool
	// searching is true while the network is searched for a universe that has gone.
	searching bool
	// declined are the addresses to which the person would not follow it.
	declined []string
	// offer is the question whether to, which lapses if the universe comes back.
	offer *dialog

	lobby *lobby
	table *table // nil in the lobby
	// kept is the last table at which the player holds a seat, and sat is true once
	// they have had one.
	kept *client.Table
	sat  bool
	// loading is true while the universe replays a long record.
	loading bool
	// fetched is given the record that was asked for.
	fetched func(text string)
}

func (w *world) openSession(e *entry, local *localUniverse) *session {
	s := &session{w: w, entry: e, local: local, opened: time.Now()}
	s.ctx, s.stop = context.WithCancel(w.ctx)
	s.client = client.Start(client.Config{
		Dial: e.dial, Universe: e.identity.Universe, Name: e.Name, Token: e.token, Code: e.Code, Password: e.Password,
	})
	s.lobby = newLobby(s)
	w.session = s
	w.open(s)
	s.client.List()
	s.wanted = e.join()
	return s
}

// inLobby reports whether the lobby is the page to show when there is no table.
func (s *session) inLobby() bool { return s.welcomed && !s.direct && !s.client.Joining() }

func (s *session) draw(f *ui.Frame) {
	if s.inLobby() {
		s.lobby.draw(f)
		return
	}
	f.Title(s.entry.title(), "", "")
	text := "One moment…"
	if s.loading {
		text = "Loading a long game…"
	}
	f.Notice(f.Body(), text, ui.Faint)
	f.Hints(nil, ui.Hint(game.KeyEscape, "cancel"))
}

func (s *session) handle(event display.Event) {
	switch {
	case s.inLobby():
		s.lobby.handle(event)
	case event.Key != game.KeyEscape:
	case s.welcomed && !s.direct:
		s.client.Leave(false)
	default:
		s.w.close(s)
	}
}

// mostPending is how far typing may run ahead of a universe that is still answering.
const mostPending = 64

// behind reports whether keys are to wait a moment instead of being dropped: while the
// local universe seats somebody who typed ahead of the menu, or during a burst of moves.
func (s *session) behind() bool {
	if s.client.Pending() >= mostPending {
		return time.Since(s.heard) < time.Second
	}
	return s.direct && s.client.Status() != client.Stopped && !s.client.Seated() && time.Since(s.opened) < 2*time.Second
}

func (s *session) close() {
	s.w.changed()
	s.stop()
	s.client.Close()
	s.w.session = nil
	if s.local != nil {
		s.local.close()
	} else if player := s.client.Player(); s.welcomed {
		s.w.farewell = fmt.Sprintf("To be %s again at %s, from any machine, use the return code %s.", player.Name, s.entry.title(), player.Code)
	}
}

// hosting reports whether this world's universe is open to others.
func (s *session) hosting() bool { return s.local != nil && s.local.Addresses != nil }

// say sends chat.
func (s *session) say(text string) {
	if !s.client.Say(text) {
		s.log().add("Not sent, as there is no connection: "+text, ui.Warning)
	}
}

// log returns the log of the place where the player is.
func (s *session) log() *log {
	if s.table != nil {
		return &s.table.log
	}
	return &s.lobby.log
}

// wasDismissed reports whether it was only the rules that sent the player away.
func (s *session) wasDismissed() bool {
	done, _ := errors.AsType[client.Done](s.client.Err())
	return done.Code == protocol.Dismissed
}

// revive connects again after a dismissal, because the person has asked for something.
// It reports whether there is a connection to ask over.
func (s *session) revive() bool {
	if s.wasDismissed() {
		s.client.Restart()
	}
	return s.client.Status() != client.Stopped
}

// leave goes back from the table to the lobby, or to the menu.
func (s *session) leave(resign bool) {
	if s.client.Status() == client.Stopped && (s.direct || !s.revive()) {
		s.w.close(s)
		return
	}
	if resign {
		s.kept = nil
	}
	s.client.Leave(resign)
	s.followClient(nil)
}

// listed returns the lobby's line about a table, as it was last heard.
func (s *session) listed(name string) (protocol.Table, bool) {
	i := slices.IndexFunc(s.lobby.tables.Tables, func(t protocol.Table) bool { return t.Table == name })
	if i < 0 {
		return protocol.Table{}, false
	}
	return s.lobby.tables.Tables[i], true
}

// who is the player's name for a title bar, with the return code if it is of any use.
// A long name gives way to the code.
func (s *session) who(f *ui.Frame) string {
	player := s.client.Player()
	if s.local != nil {
		return player.Name
	}
	return game.Fit(player.Name, max(f.All().W/2-16, 8)) + " · code " + player.Code
}

// drawHints shows a page's own keys, and those that work throughout a universe.
func (s *session) drawHints(f *ui.Frame, controls []game.Control) {
	leave := ui.Hint(game.KeyEscape, "leave")
	switch {
	case s.local != nil && !s.hosting():
		f.Hints(controls, hintHelp, leave) // there is nobody to chat with
	case f.All().W < ui.GameWidth:
		// A phone has a button for chat, and little room for the page's own keys.
		f.Hints(append(slices.Clone(controls), hintChat), hintHelp, leave)
	default:
		f.Hints(controls, hintChat, hintHelp, leave)
	}
}

func (s *session) drawBanner(f *ui.Frame) {
	err := s.client.Err()
	switch {
	case s.client.Status() == client.Stopped && (s.table == nil || !s.table.over()):
		f.Banner(sentence(err), game.Red)
	case s.client.Status() == client.Offline && err != nil:
		refusal, _ := errors.AsType[protocol.Refused](err)
		why := cmp.Or(strings.TrimSuffix(refusal.Reason, "."), "Connection lost")
		dots := int(time.Since(s.opened)/(400*time.Millisecond))%3 + 1
		f.Banner(why+". Reconnecting"+ui.Pad(strings.Repeat(".", dots), 3), game.Yellow)
	case s.table != nil && s.table.at.View.Status == protocol.Paused:
		f.Banner("The teacher has paused this table.", game.Yellow)
	}
}

// lacks explains a game that the universe has and this world does not.
func (s *session) lacks(name string) string {
	text := fmt.Sprintf("This world does not have the game %q, so it cannot show it.", name)
	if address, err := link.ParseAddress(s.entry.address); err == nil {
		text += fmt.Sprintf("\nOpen %s in a browser, which needs nothing installed, or run the world that was built with the game.", address.Page("/"))
	}
	return text
}
