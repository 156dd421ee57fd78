// Package conversation is the game at a table where Racket worlds talk to their own server.
//
// It has no rules to enforce: the server has those. Each seat is a world, and each move is one
// datum that the world sent or was sent. Being a game gives the conversation a record, a line in
// the lobby and a screen for spectators. Every program knows this game, and none offers it.
package conversation

import (
	"errors"
	"slices"
	"strings"

	"github.com/universe/universe/game"
)

// Name is the game's name in records and in the lobby.
const Name = "racket-server"

// ErrNotOffered refuses anybody who wants to play at such a table, or to continue one.
var ErrNotOffered = errors.New("that table holds a conversation between Racket worlds and their own server; " +
	"it can be watched, but nobody else can sit there, and it cannot be resumed or restarted")

// Settings are those of every such table. They change nothing, but each list of tables shows them.
func Settings() map[string]string { return map[string]string{"resumable": "no"} }

// Side is one end of a conversation.
type Side string

// The two sides.
const (
	World  Side = "world"
	Server Side = "server"
)

// Datum is one message between a world and the server, or the end of their connection.
type Datum struct {
	From Side `json:"from"`
	// Text is exactly what was sent, with its newline.
	Text string `json:"text,omitempty"`
	// Closed is true, and there is no text, when that side has closed the connection.
	Closed bool `json:"closed,omitempty"`
}

// Type makes a datum a message of the protocol. It is sent only within the universe's process.
func (d Datum) Type() string {
	if d.Closed {
		return "close"
	}
	return "datum"
}

// Excerpt returns the start of the datum on one line, for people.
func (d Datum) Excerpt() string {
	const longest = 300
	if d.Closed {
		return "closes the connection"
	}
	text := strings.TrimSpace(d.Text)
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return oneLine.Replace(text)
}

var oneLine = strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ")

// Game returns the game.
func Game() game.Game[state, Datum, view, struct{}] {
	return game.Game[state, Datum, view, struct{}]{
		Name:    Name,
		Title:   "Racket server",
		Summary: "Racket worlds talk to their own server. It cannot be resumed.",
		Instructions: game.Instructions{
			Objective: "Watch what Racket worlds and their own server say to each other.",
			Scoring:   "There is none. The table ends when the last world has gone.",
			Notes:     []string{"The game's state is in the Racket server, not in this universe. So the table cannot be resumed."},
		},
		Settings: []game.Setting{{Name: "resumable", Help: "Always no: only the Racket server knows the game's state."}},
		Rules: game.Rules[state, Datum, view]{
			Join: join, Move: move, View: viewFor, SameView: true, ViewRate: 5,
			Leave:    endIfEmpty,
			Presence: func(s *state, step game.Step, seat game.Seat, _ bool) { endIfEmpty(s, step, seat) },
		},
		Screen: game.Screen[struct{}, Datum, view]{Draw: draw, Narrow: true},
	}
}

// remembered is how many of the latest data a view shows.
const remembered = 15

type state struct{ recent []line }

type view struct {
	// Worlds counts those that are connected.
	Worlds int    `json:"worlds"`
	Recent []line `json:"recent"`
}

type line struct {
	Seat game.Seat `json:"seat"`
	Name string    `json:"name"`
	From Side      `json:"from"`
	Text string    `json:"text"`
}

func join(_ *state, step game.Step, _ game.Seat) error {
	step.Begin()
	return nil
}

func move(s *state, step game.Step, seat game.Seat, d Datum) error {
	if d.From != World && d.From != Server {
		return errors.New(`a datum is "from" the "world" or the "server"`)
	}
	s.recent = append(s.recent, line{Seat: seat, From: d.From, Text: d.Excerpt()})
	s.recent = s.recent[max(len(s.recent)-remembered, 0):]
	step.Defer() // only spectators look at the views
	return nil
}

// endIfEmpty also ends a table that is loaded after a crash, as everybody is then away.
func endIfEmpty(_ *state, step game.Step, _ game.Seat) {
	if !slices.ContainsFunc(step.Players(), step.IsPresent) {
		step.Finish("The conversation is over. It cannot be resumed, as only the Racket server knew the game's state.")
	}
}

func viewFor(s *state, table game.Table, _ game.Seat) view {
	v := view{Recent: []line{}}
	for _, seat := range table.Players() {
		if table.IsPresent(seat) {
			v.Worlds++
		}
	}
	for _, l := range s.recent {
		l.Name = table.Name(l.Seat)
		v.Recent = append(v.Recent, l)
	}
	return v
}
