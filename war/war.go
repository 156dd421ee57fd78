// Package war is the card game War, under two sets of rules: the course assignment's
// sample (sample.go), and the full game that it looks ahead to (full.go).
//
// A world can play either from mail alone. Each card that joins a deck is mailed, and
// cards leave a deck only from the top, so a world's own copy stays true.
package war

import (
	"math/rand/v2"
	"strconv"

	"github.com/universe/universe/game"
)

// Game is War.
var Game = game.Game[state, card, view, local]{
	Name:    "war",
	Title:   "War",
	Summary: "Turn up a card. The highest takes them all.",
	Instructions: game.Instructions{
		Objective: "Win all the cards. In each round everybody turns up their top card, and the highest takes them all. Aces are high.",
		Scoring:   "Your score is the number of cards you hold. With none you are out. After the last round, the most cards win.",
		Notes: []string{
			"A tie means war: those who tied lay three cards face down and turn up a fourth, until one is highest. With too few cards, your last one fights.",
			"When several people play and your clock runs out, the computer plays your card for you.",
			"Under the sample rules nobody wins: each card comes back to its player, and a third player pushes out the first.",
		},
		Controls: []game.Control{{Keys: []game.Key{game.KeySpace}, Label: "Space", Does: "play a card"}},
	},
	Settings: []game.Setting{
		{Name: "rules", Default: "full", Choices: []string{"full", "sample"},
			Help: "The full game, or the assignment's sample, which ignores players, rounds and clock."},
		{Name: "computers", Default: "0", Max: 6, Help: "How many of the players are computers."},
		{Name: "players", Default: "2", Min: 2, Max: 6, Help: "The cards are dealt when this many have sat down.",
			DefaultFrom: func(s game.Settings) string { return strconv.Itoa(min(max(s.Int("computers")+1, 2), 6)) }},
		{Name: "cards", Default: "all", Min: 1, Max: packSize / 2, Choices: []string{"all"},
			Help: "Cards dealt to each player. Five make a short game."},
		{Name: "rounds", Default: "50", Min: 1, Max: 5000, Help: "After this many rounds, the most cards win."},
		{Name: "clock", Default: "15", Min: 1, Max: 600, Choices: []string{"off"},
			Help: "Seconds to play a card when several people play, before the computer does."},
	},
	Seating:  game.Seating{Least: 2, Most: 6},
	Rules:    game.Rules[state, card, view]{Start: start, Join: join, Begin: begin, Move: move, Presence: presence, Leave: leave, View: viewFor},
	Screen:   game.Screen[local, card, view]{Draw: draw, Key: key, Click: click, Update: update, Describe: describe, Narrow: true},
	Computer: computer,
	Progress: progress,
}

// computer needs no strategy, as War offers no choice.
func computer(v view, seat game.Seat, _ *rand.Rand) (card, bool) {
	if v.player(seat).Due == 0 || len(v.Cards) == 0 {
		return card{}, false
	}
	return v.Cards[0], true
}
