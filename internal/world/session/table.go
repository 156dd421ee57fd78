package session

import (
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
	// A sentence that is being typed comes along, or the rest of it would be played as moves.
	draft, chatting := s.log().Draft()
	s.log().SetDraft("", false)
	s.loop.CloseAbove(s)
	farewell, s.farewell = s.farewell, ""
	s.table, s.loading = nil, false
	if s.client.Table() != nil {
		s.openTable()
	}
	s.log().SetDraft(draft, chatting)
	s.changed()
	if s.table == nil && s.config.SingleTable {
		s.loop.Close(s)
	}
	return farewell
}

func (s *Session) openTable() {
	s.table = play.New(play.Config{
		Loop: s.loop, Games: s.config.Games, GetPacked: s.packed.get, Client: s.client, Place: &s.config.Place,
		Review: s.records.review, Save: s.records.save, Leave: s.leave, Again: s.playAgain, Standings: &s.standings,
	})
	s.loop.Open(s.table)
	if !s.table.Watching() {
		s.kept, s.hasSat = s.table.Table, true
	}
	if s.greeting != "" {
		s.table.Log.AddSecret(s.greeting)
		s.greeting = ""
	} else if s.config.News != "" {
		s.table.Log.Add(s.config.News, ui.Plain)
		s.config.News = ""
	}
}

// leave goes back from the table to the lobby, or to the page below the session.
func (s *Session) leave(resign bool, farewell string) {
	if s.client.Status() == client.Stopped {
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
	if !s.client.Joining() && s.client.Status() != client.Stopped {
		s.client.Join(protocol.Join{Table: s.table.Table.Name, Again: true, Watch: s.table.Table.PlayedAt() == game.Spectator})
	}
}
