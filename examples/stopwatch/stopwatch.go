// Package stopwatch keeps time in two ways, side by side, for the lesson on time.
//
// In screen.go each world counts the seconds on its own timer. In rules.go the universe counts
// them on its clock. They agree until the teacher disturbs a timer or a link.
package stopwatch

import "github.com/universe/universe/game"

// Game is Stopwatch. A move is a reading of a world's own timer.
var Game = game.Game[watch, reading, watch, timer]{
	Name:    "stopwatch",
	Title:   "Stopwatch",
	Summary: "Stop at ten seconds. But whose ten?",
	Instructions: game.Instructions{
		Objective: "Two stopwatches start together: your world's own timer, and the universe's clock. Stop them at ten seconds.",
		Scoring:   "The universe's clock decides, when your stop arrives. You get 100 points, less one for each 20 ms that you are out.",
		Controls:  stopControl,
	},
	Settings: []game.Setting{{Name: "rounds", Default: "3", ForClass: "50", Min: 1, Max: 100, Help: "Rounds in a game. Each takes at most 20 seconds."}},
	Rules: game.Rules[watch, reading, watch]{
		Join: join, Leave: leave, Move: move, Wake: wake, View: view, SameView: true, ViewRate: 10,
	},
	Screen: game.Screen[timer, reading, watch]{
		Update: update, Tick: tick, Key: key, Click: click, Draw: draw, Controls: controls, Describe: describe, Narrow: true,
	},
	Progress: progress,
}
