package world

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

func (s *session) receive(arrival client.Arrival) {
	before, wasJoining := s.client.Status(), s.client.Joining()
	message := s.client.Receive(arrival)
	s.heard = time.Now()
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
		s.w.tell("Not in this world", s.lacks(s.wanted.Game))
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
		} else if s.news != "" {
			s.table.log.add(s.news, ui.Plain)
			s.news = ""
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
	case at == nil && len(s.w.pages) == 0:
		s.w.farewell = old.parting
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
	case s.direct && s.table == nil && refusal.Code == protocol.TableBroken && s.afresh != nil:
		s.w.close(s)
		if s.afresh(); s.w.session != nil {
			s.w.session.news = "This is a fresh table: " + refusal.Reason + "."
		}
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
		s.w.farewell, s.w.err = "", why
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
