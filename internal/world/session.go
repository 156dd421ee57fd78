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
	"github.com/universe/universe/internal/display"
	"github.com/universe/universe/internal/link"
	"github.com/universe/universe/internal/ui"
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
	local *stay
	// direct sessions are for one table, and end when it is left.
	direct bool
	// ctx ends with the session.
	ctx  context.Context
	stop context.CancelFunc

	// wanted is the table to ask for, once the player is known.
	wanted   *protocol.Join
	opened   time.Time
	welcomed bool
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

func (w *world) openSession(e *entry, local *stay) *session {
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

// aboutToSit is true for the instant that the local universe takes to seat the player.
// Keys wait meanwhile, so that somebody who knows the menu can type ahead into the game.
func (s *session) aboutToSit() bool {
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

func (s *session) receive(arrival client.Arrival) {
	before, wasJoining := s.client.Status(), s.client.Joining()
	message := s.client.Receive(arrival)
	if s.client.Status() == client.Stopped {
		if before != client.Stopped {
			s.stopped(s.client.Err())
		}
		return
	}
	switch m := message.(type) {
	case protocol.Welcome:
		s.welcome(m)
	case protocol.Renamed:
		s.log().add("You are now called "+m.Name+".", ui.Plain)
		s.w.changed()
	case protocol.Tables:
		s.lobby.update(m)
	case protocol.Loading:
		s.loading = true
	case protocol.Said:
		s.hear(m)
	case protocol.Record:
		s.deliver(m.Text)
	case protocol.Refused:
		s.refused(m, wasJoining && !s.client.Joining())
	case protocol.Left:
		if m.Reason != "" {
			s.followClient(errors.New(m.Reason))
			return
		}
	case protocol.View, protocol.Mail:
		if s.table != nil {
			s.table.receive(m)
		}
	}
	if s.w.session == s {
		s.followClient(nil)
	}
	if s.w.session == s && s.client.Status() == client.Offline && s.welcomed && s.entry.address != "" {
		s.w.home.follow(s)
	}
}

func (s *session) welcome(m protocol.Welcome) {
	first := !s.welcomed
	s.welcomed = true
	s.lobby.refresh()
	s.w.changed()
	switch {
	case !first:
		s.w.close(s.offer)
		s.declined = nil
		return
	case s.local == nil:
		s.lobby.log.add(s.greeting(), ui.Good)
	case !s.local.borrowed && m.Name != s.entry.Name:
		// The name was changed in Settings. If the universe refuses it, the old one will do.
		_, _ = s.local.Rename(m.Name, s.entry.Name)
	}
	if s.wanted == nil {
		return
	}
	if _, err := s.w.games.Find(s.wanted.Game); err != nil && slices.Contains(m.Games, s.wanted.Game) {
		s.w.tell(s.wanted.Game, s.lacks(s.wanted.Game))
		return
	}
	s.client.Join(*s.wanted)
}

func (s *session) greeting() string {
	player := s.client.Player()
	return fmt.Sprintf("You are %s. Your return code, for any other machine, is %s.", player.Name, player.Code)
}

func (s *session) hear(m protocol.Said) {
	if m.Teacher {
		s.w.flash("Teacher: "+m.Text, game.Magenta)
	}
	s.log().addChat(m)
}

// followClient opens and closes the table's page, so that it is where the client is.
// If the client was sent away, why says so.
func (s *session) followClient(why error) {
	at, old := s.client.Table(), s.table
	if old != nil && old.at == at || old == nil && at == nil && why == nil {
		return
	}
	s.w.closeAbove(s)
	s.table, s.loading, s.fetched = nil, false, nil
	if at != nil {
		s.table = newTable(s, at)
		s.w.open(s.table)
		if at.Seat != game.Spectator {
			s.kept, s.sat = at, true
		}
		if old == nil && s.local == nil {
			s.table.log.add(s.greeting(), ui.Faint)
		}
	}
	if why != nil {
		s.kept = nil
	}
	s.w.changed()
	if at == nil && s.direct {
		s.w.close(s)
	}
	switch {
	case why != nil:
		s.w.fail("You have left the table", why)
	case at == nil && old.parting != "":
		s.w.flash(old.parting, game.Green)
	}
}

func (s *session) refused(refusal protocol.Refused, ofJoin bool) {
	switch {
	case s.fetched != nil && refusal.N == nil:
		s.fetched = nil
		s.w.fail("No record", refusal)
	case !ofJoin:
		s.log().add(sentence(refusal), game.Style{FG: game.Orange})
	case s.direct && s.table == nil:
		s.w.close(s)
		s.w.fail("Cannot play", refusal)
	default:
		s.loading = false
		s.w.fail("Cannot join the table", refusal)
	}
}

// stopped handles the end of the client: a refusal to register, or done.
func (s *session) stopped(why error) {
	_, done := errors.AsType[client.Done](why)
	switch {
	case done && s.w.home == nil && !s.wasDismissed():
		// A guest's door must learn of it, or it would come back and take the seat again.
		s.w.closeAll()
		s.w.farewell = sentence(why)
	case done && s.table != nil:
		// The last view stays, for it may be how the game ended.
		s.table.log.add(sentence(why), ui.Warning)
	case s.local != nil:
		s.w.close(s)
		s.w.fail("Cannot play", why)
	case done:
		s.w.close(s)
		s.w.fail("Disconnected", why)
	default:
		if s.welcomed {
			s.entry.Start, s.entry.token = Start{Name: s.client.Player().Name}, s.client.Player().Token
		}
		s.w.close(s)
		s.entry.refused(why)
	}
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

// fetch gets a finished game's record.
func (s *session) fetch(table string, then func(text string)) {
	if s.revive() {
		s.fetched = then
		s.client.Fetch(table)
	}
}

func (s *session) deliver(record string) {
	if then := s.fetched; then != nil {
		s.fetched = nil
		then(record)
	}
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
func (s *session) who() string {
	player := s.client.Player()
	if s.local != nil {
		return player.Name
	}
	return player.Name + " · code " + player.Code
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
