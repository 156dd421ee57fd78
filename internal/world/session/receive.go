package session

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/protocol"
)

// postArrivals runs on a goroutine of its own, and hands what the client reads to the loop.
func (s *Session) postArrivals() {
	for {
		select {
		case arrival := <-s.client.Arrivals():
			s.loop.Post(s.ctx, func() { s.receive(arrival) })
		case <-s.ctx.Done():
			return
		}
	}
}

func (s *Session) receive(arrival client.Arrival) {
	wasStopped := s.client.Status() == client.Stopped
	message := s.client.Receive(arrival)
	s.lastArrival = time.Now()
	if s.client.Status() == client.Stopped {
		if !wasStopped {
			s.stopped(s.client.Err())
		}
		return
	}
	s.dispatch(message)
	if s.loop.IsOpen(s) {
		s.followClient()
	}
	if joined, ok := message.(protocol.Joined); ok && s.table != nil {
		s.table.CheckBuild(joined)
	}
	if s.loop.IsOpen(s) && s.Offline() && s.welcomed && s.config.OnOffline != nil {
		s.config.OnOffline(s)
	}
}

func (s *Session) dispatch(message protocol.Message) {
	switch m := message.(type) {
	case protocol.View:
		if s.table != nil {
			s.table.ReceiveView(m)
		}
	case protocol.Mail:
		if s.table != nil {
			s.table.ReceiveMail(m)
		}
	case protocol.Welcome:
		s.welcome(m)
	case protocol.Renamed:
		s.log().Add("You are now called "+m.Name+".", ui.Plain)
		s.changed()
	case protocol.Tables:
		s.lobby.Update(m)
	case protocol.Loading:
		s.loading = true
	case protocol.Said:
		if s.log().AddChat(m); m.Teacher {
			s.loop.NotifyBriefly("Teacher: "+m.Text, game.Magenta)
		}
	case protocol.Piece:
		s.records.receive()
		s.packed.receive()
	case protocol.Refused:
		s.refused(m)
	case protocol.Left:
		if m.Reason != "" {
			s.kept = nil
			s.changeTable()
			s.loop.Fail("You have left the table", s.withFaultNote(errors.New(m.Reason)))
		}
	}
}

// log returns the log of the place where the player is.
func (s *Session) log() *panel.Log {
	if s.table != nil {
		return &s.table.Log
	}
	return &s.lobby.Log
}

func (s *Session) welcome(m protocol.Welcome) {
	first := !s.welcomed
	s.welcomed = true
	s.lobby.Refresh()
	s.changed()
	if first && !s.config.Place.Local {
		s.lobby.Log.Add(greeting(m), ui.Good)
	}
	join := s.config.Join
	if !first || join == nil {
		return
	}
	_, packed := s.client.Packed(join.Game)
	if _, err := s.config.Games.Find(join.Game); err != nil && !packed && slices.Contains(m.Games, join.Game) {
		s.loop.Tell("Not in this world", s.config.Place.MissingGame(join.Game))
	} else {
		s.client.Join(*join)
	}
}

func greeting(player protocol.Welcome) string {
	return fmt.Sprintf("You are %s. Your return code, for any other machine, is %s.", player.Name, player.Code)
}

func (s *Session) refused(refusal protocol.Refused) {
	var why error = refusal
	if refusal.Code == protocol.TableBroken {
		why = s.withFaultNote(why)
	}
	switch {
	case refusal.Request == "download" && (s.records.refused(why) || s.packed.refused(why)):
	case refusal.Request != "join":
		s.log().Add(ui.Sentence(why), game.Style{FG: game.Orange})
	case !s.config.SingleTable || s.table != nil:
		s.loading = false
		s.loop.Fail("Cannot join the table", why)
	case refusal.Code == protocol.TableBroken && s.config.OnBroken != nil:
		s.loop.Close(s)
		s.config.OnBroken(refusal.Reason)
	default:
		s.loop.Close(s)
		s.loop.Fail("Cannot play", why)
	}
}

// withFaultNote says where the stack is, if the rules ran on this machine.
func (s *Session) withFaultNote(err error) error {
	note := s.config.Games.FaultNote
	if note == "" || !s.config.Place.Local {
		return err
	}
	return errors.New(ui.Sentence(err) + " " + note)
}

// stopped handles the end of the client: it could not register, or it was sent done.
func (s *Session) stopped(why error) {
	_, done := errors.AsType[client.Done](why)
	if done && s.table != nil && (wasDismissed(s.client) || !s.config.EndsWhenReplaced) {
		// The last view stays, because it may show how the game ended.
		s.table.Log.Warn(ui.Sentence(why))
		return
	}
	s.loop.Close(s)
	switch {
	case s.config.OnRefused == nil:
		s.loop.Fail("Cannot play", why)
	case done:
		s.loop.Fail("Disconnected", why)
	default:
		s.config.OnRefused(s.client.Player(), why)
	}
}
