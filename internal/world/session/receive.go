package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/forms"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/lobby"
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
		s.resumeReview()
	}
	if joined, ok := message.(protocol.Joined); ok && s.table != nil {
		s.table.CheckBuild(joined)
		if news := lobby.Privacy(&s.config.Place, joined, s.table.Table.AskedPrivate); news != "" && s.table.Table.View.View == nil {
			s.table.Log.Add(news, ui.Accent)
		}
	}
	if s.loop.IsOpen(s) && s.Offline() && s.client.Err() != nil && s.welcomed && s.config.OnOffline != nil {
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
	case protocol.Standings:
		s.standings.Update(m, s.client.Player().Name)
		s.lobby.Refresh()
	case protocol.Loading:
		s.loading = true
	case protocol.Said:
		if s.log().AddChat(m); m.Teacher {
			s.loop.NotifyBriefly("Teacher: "+m.Text, game.Magenta)
		}
	case protocol.History:
		s.restoreLog(m)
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

// restoreLog gives a history to the place that sent it. While the client is on its way back
// to a table, the universe has it in the lobby.
func (s *Session) restoreLog(history protocol.History) {
	if s.client.Arrived() && s.table != nil {
		s.table.Log.Restore(history)
	} else {
		s.lobby.Log.Restore(history)
	}
}

func (s *Session) welcome(m protocol.Welcome) {
	first := !s.welcomed
	s.welcomed = true
	s.lobby.Refresh()
	join := s.config.Join
	if first && s.config.Resume != nil {
		join = cmp.Or(join, s.resume(m.Name))
	}
	s.changed()
	if first && !s.config.Place.Local && s.resuming == nil {
		greeting := fmt.Sprintf("You are %s. Your return code, for any other machine, is %s.", m.Name, m.Code)
		if s.lobby.Log.AddSecret(greeting); join != nil {
			s.greeting = greeting // the player will not see the lobby
		}
	}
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
		s.joinRefused(refusal.Code, why)
	case refusal.Code == protocol.TableBroken && s.config.OnBroken != nil:
		s.loop.Close(s)
		s.config.OnBroken(refusal.Reason)
	default:
		s.loop.Close(s)
		s.loop.Fail("Cannot play", why)
	}
}

// joinRefused goes back to the form that asked for the table, or offers what else can be done there.
func (s *Session) joinRefused(code protocol.Code, why error) {
	if form, ok := s.loop.Top().(*forms.Page); ok && form.Refuse(why) {
		return
	}
	asked := s.client.Asked()
	watch := func() { s.client.Join(protocol.Join{Table: asked.Table, Watch: true}) }
	lobby := ui.Option("Go to the lobby", nil)
	switch byName := asked.Table != "" && !asked.Watch && !asked.Again && s.table == nil; {
	case byName && code == protocol.NoRoom:
		s.loop.Choose("No seat at "+asked.Table, ui.Sentence(why), ui.Option("Watch it", watch), lobby)
	case byName && code == protocol.TableOver:
		review := ui.Choice{Label: "Review it", Letter: "v", Then: func() { s.records.review(asked.Table, game.Spectator) }}
		s.loop.Choose("No seat at "+asked.Table, ui.Sentence(why), review, ui.Option("See how it ended", watch), lobby)
	default:
		s.loop.Fail("Cannot join the table", why)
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
	ending, done := errors.AsType[client.Done](why)
	switch {
	case ending.Code == protocol.Dismissed:
		// The player is out of the game, but still wants its chat and its result.
		s.log().Warn(ui.Sentence(why))
		s.kept = nil
		s.client.WatchOn()
		s.changed()
		return
	case done && s.table != nil && !s.config.EndsWhenReplaced:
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
