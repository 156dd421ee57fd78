// Package cycles is a race of light cycles, and an example of a game in real time.
//
// Worlds' timers drift, so no world moves its own cycle. A key only steers. The
// universe's alarm moves every cycle at once, and sets itself again.
package cycles

import "github.com/universe/universe/game"

// Game is Light Cycles. A move is a direction: "left", "right", "up" or "down".
var Game = game.Game[race, game.Key, race, struct{}]{
	Name:    "cycles",
	Title:   "Light Cycles",
	Summary: "Ride fast, leave a wall, and crash last.",
	Instructions: game.Instructions{
		Objective: "Your cycle never stops, and leaves a wall behind it. Box the others in, and be the last to crash.",
		Scoring:   "Each rider who crashes before you gives you a point.",
		Controls:  []game.Control{{Keys: directions, Label: "wasd/arrows", Does: "steer"}},
	},
	Settings: []game.Setting{
		{Name: "rounds", Default: "5", Min: 1, Max: 20, Help: "Rounds in a race."},
		{Name: "speed", Default: "8", Min: 2, Max: 20, Help: "Squares a second."},
	},
	Seating:  game.Seating{Least: 2, Most: 4},
	Rules:    game.Rules[race, game.Key, race]{Begin: begin, Move: steer, Leave: leave, Wake: wake, View: view, SameView: true},
	Screen:   game.Screen[struct{}, game.Key, race]{Draw: draw, Key: key},
	Computer: computer,
}
