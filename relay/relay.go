// Package relay is the game with no rules: each move goes unchanged, as mail data, to
// every other seat. Students try out a protocol on it before they write its rules.
//
// It does not know what any move means.
package relay

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/universe/universe/game"
)

// Game is the relay.
var Game = game.Game[state, json.RawMessage, view, local]{
	Name:    "relay",
	Title:   "Relay",
	Summary: "No rules: each move is mailed to every other seat.",
	Instructions: game.Instructions{
		Objective: "Try out a protocol before you write its rules. Whatever one world sends, all the others receive.",
		Scoring:   "There is none. The table closes when the last seat is given up.",
		Notes:     []string{`What you type is sent as JSON if it is JSON, like [12,"hearts"], and otherwise as a string.`},
		Controls: []game.Control{
			{Keys: []game.Key{game.KeyEnter}, Does: "send what you typed"},
			{Keys: arrows, Label: "arrows", Does: "send the key"},
		},
	},
	Rules:  game.Rules[state, json.RawMessage, view]{Join: join, Move: move, Leave: leave, View: viewFor, SameView: true, ViewRate: 20},
	Screen: game.Screen[local, json.RawMessage, view]{Draw: draw, Key: key, Narrow: true},
}

// The view repeats only the start of the last few moves, so that it stays small.
const (
	remembered = 12
	excerpt    = 150
)

type state struct {
	seats  []game.Seat
	recent []line
}

// view lets spectators and reviews, which get no mail data, see the latest moves.
type view struct {
	Players []string `json:"players"`
	Recent  []line   `json:"recent"`
}

type line struct {
	Seat game.Seat `json:"seat"`
	Name string    `json:"name"`
	Text string    `json:"text"`
}

func join(s *state, step game.Step, seat game.Seat) error {
	s.seats = append(s.seats, seat)
	step.Begin()
	return nil
}

func move(s *state, step game.Step, from game.Seat, data json.RawMessage) error {
	for _, seat := range s.seats {
		if seat != from {
			step.Send(seat, data)
		}
	}
	s.recent = append(s.recent, line{Seat: from, Text: describe(data)})
	s.recent = s.recent[max(len(s.recent)-remembered, 0):]
	return nil
}

// unescape undoes the escapes that encoding/json adds for the sake of web pages. An
// escaped backslash is listed so that what follows it is left alone.
var unescape = strings.NewReplacer(`\\`, `\\`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&")

// describe returns the start of a move, for people.
func describe(move json.RawMessage) string {
	text := unescape.Replace(string(move))
	if len(text) > excerpt {
		return strings.ToValidUTF8(text[:excerpt], "") + "…"
	}
	return text
}

func leave(s *state, step game.Step, seat game.Seat) {
	s.seats = slices.DeleteFunc(s.seats, func(other game.Seat) bool { return other == seat })
	if len(s.seats) == 0 {
		step.Finish("Everybody has left.")
	}
}

func viewFor(s *state, table game.Table, _ game.Seat) view {
	v := view{Players: []string{}, Recent: []line{}}
	for _, seat := range s.seats {
		v.Players = append(v.Players, table.Name(seat))
	}
	for _, l := range s.recent {
		l.Name = table.Name(l.Seat)
		v.Recent = append(v.Recent, l)
	}
	return v
}
