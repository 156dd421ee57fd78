// Package dungeon is a roguelike for one hero or a whole class.
//
// Its code is in packages under internal. In the universe, rules handles the events, turn plays
// each action on the board, and generate makes the levels. In each world, screen draws it, using tiles and sprites. The package computer
// plays a hero. They share only wire (the move and the view), catalogue and terrain.
package dungeon

import (
	"github.com/universe/universe/dungeon/internal/computer"
	"github.com/universe/universe/dungeon/internal/rules"
	"github.com/universe/universe/dungeon/internal/screen"
	"github.com/universe/universe/dungeon/internal/tiles"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Game is the dungeon.
var Game = game.Game[rules.State, wire.Move, wire.View, screen.Local]{
	Name:         "dungeon",
	Title:        "Dungeon",
	Summary:      "Explore, loot and fight your way down, alone or all together.",
	Instructions: instructions,
	Settings:     rules.Settings,
	Preferences:  screen.Preferences,
	Rules:        rules.Rules,
	Screen:       screen.Screen,
	Computer:     computer.Careful,
	Progress:     screen.Progress,
}

var instructions = game.Instructions{
	Objective: "Kill every monster or collect all the loot to open the stairs, and kill the guardian on the last level. " +
		"In Classic there is one open grid: kill every monster on it. Among rooms the team shares a few lives, and loses when they are gone.",
	Scoring: "A kill earns 50 points, or more for a tougher monster, and an assist half. Loot is worth 25 to 300, and a chest 150. " +
		"In Classic, walking onto a monster kills it, but costs 2 health and 100 points for each point of its health. " +
		"In company, dying costs 100.",
	Notes: []string{
		"Nothing can hurt you while you stand still. A monster hunts one hero, and acts only when that hero acts.",
		"Press e to strike all eight tiles round you. A monster may dodge (20%), and one that survives may counter (30%). " +
			"One that hunts you hits if it is beside you both before and after your action, unless you have just wounded it. " +
			"With nothing near, e waits. Walking into a monster hurts.",
		"Among rooms, fight side by side: a monster that is busy with a friend cannot dodge or counter you. " +
			"Two heroes on the plates in the hall open its vault.",
		"You can carry two tools: c and v use them, and aim by themselves. At the stairs you are offered three gifts: " +
			"pick one with 1, 2 or 3 whenever you like. Look at yourself to read what yours do.",
		"Press x to explore or > to go to the stairs, or click a tile to go there. These stop at danger, and so does a held key. " +
			"Press l to look at anything, with the odds of a fight.",
		"In company the map and the keys are shared. A fallen hero returns after a while, which among rooms costs a life. " +
			"Step beside them first to save it, though not twice in a row. Press m to mark a spot for the team, and g to go to the newest mark.",
	},
	Legend:   tiles.Legend(),
	Controls: screen.Controls,
}
