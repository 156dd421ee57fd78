package runner

import (
	"encoding/json"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
)

// Match is one game in progress. It is not safe for concurrent use.
//
// An error from its methods is a [match.Refusal], which has changed nothing, or a
// [*Fault]. After a fault the match cannot be trusted: build another from the record.
type Match struct {
	match.Status
	Header match.Header

	instance Instance
	// views are those of the viewers, if the last call made any.
	viewers []game.Seat
	views   []json.RawMessage
}

// Open starts a new match. The rules may refuse the header's settings.
func (g *Game) Open(header match.Header) (*Match, error) { return g.open(Request{Open: &header}) }

// Reopen returns a recorded match as it was before its first event.
func (g *Game) Reopen(header match.Header) (*Match, error) {
	header.File = nil // the game has no use for a copy of itself
	return g.open(Request{Reopen: &header})
}

func (g *Game) open(request Request) (*Match, error) {
	m := &Match{instance: g.start()}
	reply := m.instance.Call(request)
	if err := m.follow(&reply); err != nil {
		m.Close()
		return nil, err
	}
	m.Header = *reply.Header
	return m, nil
}

// follow takes in what a reply says of the match, and returns its error.
func (m *Match) follow(reply *Reply) error {
	m.views = nil
	if reply.Status != nil {
		m.Status = *reply.Status
	}
	return reply.err()
}

// Apply plays an event. If the caller will want some seats' views next, naming them here
// saves a second call of the game's code.
func (m *Match) Apply(event match.Event, viewers ...game.Seat) (*Outcome, error) {
	reply := m.instance.Call(Request{Apply: &event, ThenViews: viewers})
	if err := m.follow(&reply); err != nil {
		return nil, err
	}
	m.viewers, m.views = viewers, reply.Views
	return &reply.Outcomes[0], nil
}

// Advance plays the next thing that is due by now: the rules' alarm, or a move that the
// computer chooses with the seed. The outcome is nil if there was nothing to play. With a
// refusal, it holds the event that was refused.
func (m *Match) Advance(now game.Time, seed uint64) (*Outcome, error) {
	reply := m.instance.Call(Request{Advance: &now, Seed: seed})
	err := m.follow(&reply)
	if len(reply.Outcomes) == 0 {
		return nil, err
	}
	return &reply.Outcomes[0], err
}

// ReplayBatch is how many events to give [Match.Replay] at once. They share one deadline.
const ReplayBatch = 16

// Replay applies recorded events, and checks that they turn out as they did before. After
// an error, Events counts those that did.
func (m *Match) Replay(events ...match.Event) ([]Outcome, error) {
	if len(events) == 0 {
		return nil, nil
	}
	reply := m.instance.Call(Request{Replay: events})
	return reply.Outcomes, m.follow(&reply)
}

// Views returns what each of some seats may know, as JSON. Any error is a [*Fault].
func (m *Match) Views(seats []game.Seat) ([]json.RawMessage, error) {
	if len(seats) == 0 {
		return nil, nil
	}
	if views := m.views; len(views) == len(seats) && slices.Equal(m.viewers, seats) {
		m.views = nil
		return views, nil
	}
	reply := m.instance.Call(Request{Views: seats})
	return reply.Views, m.follow(&reply)
}

// View is [Match.Views] for one seat.
func (m *Match) View(seat game.Seat) (json.RawMessage, error) {
	views, err := m.Views([]game.Seat{seat})
	if err != nil {
		return nil, err
	}
	return views[0], nil
}

// State returns the game's whole state as JSON, secrets included, for its author to look at.
func (m *Match) State() (json.RawMessage, error) {
	reply := m.instance.Call(Request{State: true})
	return json.RawMessage(reply.Text), m.follow(&reply)
}

// Close frees the match.
func (m *Match) Close() { m.instance.Close() }
