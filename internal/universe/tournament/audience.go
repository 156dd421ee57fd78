package tournament

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/protocol"
)

const (
	// listedEntrants is how many of the leaders a world is sent.
	listedEntrants = 60
	// textGap is the least time between two lines of news for a world that does not know the message.
	textGap = 5 * time.Second
	// newsworthy is how long after a tournament's end its standings are sent to those who connect.
	newsworthy = time.Hour
)

// audience knows what each connection has been told.
type audience struct {
	sessions *session.Registry
	told     map[*session.Session]*State
	// tournament is the one that they were told of.
	tournament int64
	// sent and sentText are when a message, and a line of news, last went out.
	sent, sentText time.Time
}

// update sends a state to those who do not have it.
func (a *audience) update(state *State) {
	online := a.sessions.Online()
	// A crowd is updated less often. The first round never waits, as programs must know of it before it ends.
	if gap := max(stepGap, time.Duration(len(online))*2*time.Millisecond); time.Since(a.sent) < gap && state.Tournament == a.tournament {
		return
	}
	before, textIsDue := a.told, state.Over || !state.Playing && time.Since(a.sentText) >= textGap
	a.told, a.tournament = make(map[*session.Session]*State, len(online)), state.Tournament
	for _, s := range online {
		old := before[s]
		switch a.told[s] = old; {
		case old == state, s.Peer.SingleGame, old == nil && state.isStale():
		case s.WantsStandings:
			a.told[s], a.sent = state, time.Now()
			s.Send(state.messageFor(s))
		case old != nil && old.Tournament == state.Tournament && old.Round == state.Round && old.Over == state.Over && !old.Playing:
		case textIsDue, old == nil && state.tables[s.Player().ID] == "":
			a.told[s], a.sentText = state, time.Now()
			s.Send(asText(state.messageFor(s)))
		}
	}
}

// isStale reports whether the tournament ended too long ago to be news.
func (s *State) isStale() bool { return s.Over && time.Since(s.ended) > newsworthy }

// messageFor returns the standings as a world is sent them.
func (s *State) messageFor(to *session.Session) protocol.Standings {
	m, player := s.Standings, to.Player()
	m.Entrants, m.You = slices.Clip(m.Entrants[:min(len(m.Entrants), listedEntrants)]), s.news[player.ID]
	switch row, entered := s.rows[player.ID]; {
	case row >= listedEntrants:
		m.Entrants = append(m.Entrants, s.Entrants[row])
	case entered || s.Over || s.Held || !s.entry.admits(player):
	case s.packed && !to.ShowsPacked:
		m.You = "Your world is too old to show this game. To take part, open this universe's address in a browser."
	case s.Round < s.Rounds:
		m.You = "You play from the next round."
	default:
		m.You = "You came too late to take part, but you can watch any table."
	}
	m.More = len(s.Entrants) - len(m.Entrants)
	return m
}

// asText is for a world that does not know the message.
func asText(m protocol.Standings) protocol.Said {
	var leaders []string
	for _, e := range m.Entrants[:min(len(m.Entrants), 3)] {
		leaders = append(leaders, fmt.Sprintf("%d. %s (%g)", e.Place, e.Name, e.Points))
	}
	text := fmt.Sprintf("%s %s %s, round %d: %s.", m.You, m.Next, m.Title, m.Round, strings.Join(leaders, ", "))
	return protocol.Said{Name: accounts.Console.Name, Teacher: true, Text: strings.TrimSpace(text)}
}
