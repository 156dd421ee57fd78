package session

import (
	"errors"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/internal/world/play"
	"github.com/universe/universe/protocol"
)

// followClient makes the pages show the table that the client is at, or else the lobby.
func (s *Session) followClient() {
	var shown *client.Table
	if s.table != nil {
		shown = s.table.Table
	}
	if shown == s.client.Table() {
		return
	}
	switch farewell := s.changeTable(); {
	case s.table != nil || farewell == "":
	case s.loop.Top() == nil:
		s.loop.Farewell = farewell
	default:
		s.loop.Notify(farewell, game.Green)
	}
}

// changeTable closes the table's page, and opens another if the client is at a table.
// It returns the farewell of the table that was left.
func (s *Session) changeTable() (farewell string) {
	fromLobby := s.table == nil
	s.loop.CloseAbove(s)
	farewell, s.farewell = s.farewell, ""
	s.table, s.loading = nil, false
	if s.client.Table() != nil {
		s.openTable(fromLobby)
	}
	s.changed()
	if s.table == nil && s.config.SingleTable {
		s.loop.Close(s)
	}
	return farewell
}

func (s *Session) openTable(fromLobby bool) {
	s.table = play.New(play.Config{
		Loop: s.loop, Games: s.config.Games, GetPacked: s.packed.get, Client: s.client, Place: &s.config.Place,
		Review: s.records.review, Save: s.records.save, Leave: s.leave, Again: s.playAgain,
	})
	s.loop.Open(s.table)
	if !s.table.Watching() {
		s.kept, s.hasSat = s.table.Table, true
	}
	if fromLobby && !s.config.Place.Local {
		s.table.Log.Add(greeting(s.client.Player()), ui.Faint)
	} else if s.config.News != "" {
		s.table.Log.Add(s.config.News, ui.Plain)
		s.config.News = ""
	}
}

// leave goes back from the table to the lobby, or to the page below the session.
func (s *Session) leave(resign bool, farewell string) {
	if s.client.Status() == client.Stopped && (s.config.SingleTable || !reconnect(s.client)) {
		s.loop.Close(s)
		return
	}
	if s.farewell = farewell; resign {
		s.kept = nil
	}
	s.client.Leave(resign)
	s.followClient()
}

func (s *Session) playAgain() {
	if !s.client.Joining() && reconnect(s.client) {
		s.client.Join(protocol.Join{Table: s.table.Table.Name, Again: true, Watch: s.table.Watching()})
	}
}

// wasDismissed reports whether it was a game's rules that disconnected the client.
func wasDismissed(c *client.Client) bool {
	done, _ := errors.AsType[client.Done](c.Err())
	return done.Code == protocol.Dismissed
}

// reconnect restarts a client that was dismissed, because the player has asked for
// something. It reports whether the client can now make a request.
func reconnect(c *client.Client) bool {
	if wasDismissed(c) {
		c.Restart()
	}
	return c.Status() != client.Stopped
}
