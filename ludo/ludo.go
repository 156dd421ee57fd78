// Package ludo is the race game for two to four people and computers.
//
// Its parts are kept apart under internal, each knowing only those before it:
//
//	board       the shape of the boards
//	engine      how pawns move and turns pass, under any house rules
//	strategy    how computers choose a pawn
//	table       the universe's half: seats, clocks, stand-ins and the view
//	screen      the world's half: drawing, animation and keys
//	pickled     the importer of the console Ludo's saves
//	tournament  strategies against each other, for the commands under cmd
package ludo

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/pickled"
	"github.com/universe/universe/ludo/internal/screen"
	"github.com/universe/universe/ludo/internal/table"
)

// Game is Ludo.
var Game = game.Game[table.State, table.Move, table.View, screen.Local]{
	Name:         "ludo",
	Title:        "Ludo",
	Summary:      "Race four pawns home, and send the others back.",
	Instructions: instructions,
	Settings:     table.Settings,
	Seating:      game.Seating{Least: 2, Most: table.MostPlayers, HostStarts: true, OwnRoom: true},
	Rules:        table.Rules,
	Screen:       screen.Screen,
	Computer:     table.Computer,
	Progress:     screen.Progress,
	Importer:     pickled.Importer,
}

var instructions = game.Instructions{
	Objective: "Bring your four pawns clockwise round the board, up your own column and home, before the others do.",
	Scoring:   "100 points for each player that you finish ahead of, and 10 for each pawn that you capture.",
	Notes: []string{
		"A 6 brings a pawn out of your yard and earns another roll, but a third 6 in a row ends your turn. " +
			"You must move if you can, and home needs the exact number.",
		"Land on another colour to capture it: it goes back to its yard. Nobody is captured on a start or a star. " +
			"Any house rules are listed under the board.",
		"When there is a choice, the board shows where each pawn would go. Press its number, or select it with " +
			"the arrows and press Enter, or click it twice. On a phone, tap it.",
		"If your clock runs out or you are away for ten seconds, the computer moves for you until you return.",
	},
	Legend: []game.Symbol{
		{Glyph: "R1", Style: game.Style{BG: game.Red, Bold: true}, Meaning: "red's first pawn"},
		{Glyph: "G24", Style: game.Style{BG: game.Green, Bold: true}, Meaning: "green's pawns 2 and 4 together"},
		{Glyph: "★", Meaning: "a safe square, as the starts are"},
		{Glyph: "[1]", Style: game.Style{Reverse: true, Bold: true}, Meaning: "where the selected pawn would land"},
		{Glyph: "×", Style: game.Style{Reverse: true, Bold: true}, Meaning: "a pawn that you can capture"},
		{Glyph: "✓", Style: game.Style{FG: game.Yellow, Bold: true}, Meaning: "a pawn that is home"},
	},
	Controls: screen.Controls,
}
