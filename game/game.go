// Package game is all that a game's author needs.
//
// A game is one value, a [Game]. Its [Rules] run in the universe, which owns the
// state. Its [Screen] runs in each world, which draws a view of that state and
// turns keys into moves. Its computer player, if any, turns a view into a move.
//
//	key -> Screen.Key -> move -> Rules.Move -> Rules.View -> Screen.Draw
//
// Rules must be deterministic: the universe saves a table by recording its events
// and loads it by playing them again. So they do no I/O, take time and randomness
// from the [Step] only, and never depend on the order of a map. Floats can round
// differently on another machine: the tutorial says when they are safe.
//
// This package knows no network, terminal, disk or clock.
package game

import "math/rand/v2"

// Game describes a game to both the universe and the world.
//
// S is the state that the universe keeps, M a move, V what one seat may see, and L
// what a world keeps for itself, such as a cursor. Moves and views travel as JSON,
// so their fields must be exported. S and L start as their zero values.
type Game[S, M, V, L any] struct {
	// Name is the game's name on the wire and the command line: lower case, no spaces.
	Name string
	// Title is the name that people read, and Summary one line about the game.
	Title, Summary string
	// Instructions are shown in the menu and by the help key.
	Instructions Instructions

	// Settings are chosen when a table is opened. Every game also takes "seed", and
	// "computers" if it has a computer player. A number named "players" is how many
	// fill a table.
	Settings []Setting
	// Preferences are chosen by each person and reach only their own screen.
	Preferences []Setting
	// Seating says how many play, and gives the game a waiting room.
	Seating Seating
	// Seats is for a game with no Seating. It is the size of a full table, for splitting
	// a class into tables. Zero keeps everybody together.
	Seats int

	// Rules run in the universe.
	Rules Rules[S, M, V]
	// Screen runs in each world.
	Screen Screen[L, M, V]
	// Computer chooses a seat's move from that seat's view, or reports false when
	// it has nothing to do. It is optional. A computer's seat is asked 600 ms after an
	// event. In a real-time game, whose alarm rings more often than that, it is asked after
	// each [Rules.Wake]. The rules can choose another moment with [Step.AskComputer].
	Computer func(view V, seat Seat, r *rand.Rand) (move M, ok bool)
	// Progress sums up the spectators' view in a few bars, for the teacher's screen
	// that shows every table. It is optional.
	Progress func(view V) []Gauge
	// Importer reads another program's saved games. It is optional.
	Importer *Importer[M]
}

// Instructions teach a game. Paragraphs are wrapped to fit the screen.
type Instructions struct {
	Objective string
	Scoring   string
	// Notes are further paragraphs: rules worth knowing, and advice.
	Notes    []string
	Legend   []Symbol
	Controls []Control
}

// Symbol is one line of a legend: something on the screen, and what it means.
type Symbol struct {
	Glyph   string
	Style   Style
	Meaning string
}

// Control says what some keys do. Controls make the help page, the hint line and a
// phone's touch buttons, so list the most used first.
type Control struct {
	// Keys each get a touch button.
	Keys []Key
	// Label names the keys for people, like "WASD/arrows". It defaults to the Keys.
	Label string
	// Does is a word or two, like "move".
	Does string
}

// Gauge is one bar of [Game.Progress]: how much of something is done.
type Gauge struct {
	Label    string
	Colour   Colour
	Done, Of int
}

// Importer turns another program's saved game into one that can be played again.
type Importer[M any] struct {
	// Recognises reports whether a file looks like one of these saves.
	Recognises func(file []byte) bool
	// Read decodes a file that was recognised.
	Read func(file []byte) (Saved[M], error)
}

// Saved is a game from another program. A table is opened with its settings, its
// players take seats 0, 1, 2... and then its moves are played.
type Saved[M any] struct {
	Settings map[string]string
	// Rolls are what [Step.Roll] returns. When they are used up, it rolls at random.
	Rolls   []int
	Players []SavedPlayer
	Moves   []SavedMove[M]
}

// SavedPlayer is one player of a [Saved] game.
type SavedPlayer struct {
	Name     string
	Computer bool
}

// SavedMove is one move of a [Saved] game.
type SavedMove[M any] struct {
	Seat Seat
	Move M
}
