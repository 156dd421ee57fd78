// Package standin remembers what was played for people who could not see it, so that a table
// can tell them when they return.
package standin

import (
	"fmt"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
)

// mostTold is how many of the moves are described.
const mostTold = 3

// Log is one table's. The zero value is empty.
type Log struct{ bySeat map[game.Seat]missed }

type missed struct {
	moves int
	// told is the last of what the rules told the seat about those moves.
	told []string
}

// Note follows every event, also in a replay. seen says whether the person at the event's seat is there.
func (l *Log) Note(status *match.Status, outcome *runner.Outcome, seen bool) {
	event := &outcome.Event
	switch {
	case event.Kind == match.Back, event.Kind == match.Move && !event.Computer:
		delete(l.bySeat, event.Seat)
	case seen, event.Kind != match.Move && event.Kind != match.Timeout, status.Seat(event.Seat).Computer:
	default:
		m := l.bySeat[event.Seat]
		m.moves++
		for _, mail := range outcome.Mail {
			if mail.To == event.Seat && mail.Text != "" {
				m.told = append(m.told[max(len(m.told)+1-mostTold, 0):], mail.Text)
			}
		}
		if l.bySeat == nil {
			l.bySeat = map[game.Seat]missed{}
		}
		l.bySeat[event.Seat] = m
	}
}

// Take returns what to tell a seat's person, if anything, and forgets it.
func (l *Log) Take(seat game.Seat) (report string, ok bool) {
	m, ok := l.bySeat[seat]
	delete(l.bySeat, seat)
	report = fmt.Sprintf("%d moves were made for you while you were away.", m.moves)
	if m.moves == 1 {
		report = "One move was made for you while you were away."
	}
	return strings.Join(append([]string{report}, m.told...), " "), ok
}
