package game

import (
	"encoding/json"
	"strings"
)

// Screen is the world's half of a game. Only Draw is required.
//
// Handlers may change the world's local state. Those that return a move and true
// have it sent to the universe; a spectator's moves go nowhere.
type Screen[L, M, V any] struct {
	// Draw paints the game on a blank canvas of at least 80 columns and 18 rows. The
	// world draws the title, the log, the hints and the result around it.
	Draw func(w *World[L, V], c *Canvas)
	// Key handles a key. The world keeps escape, tab, ?, the page keys and the
	// function keys for itself, and r, v and f once the game is over.
	Key func(w *World[L, V], key Key) (M, bool)
	// Click handles a click or a touch on a cell of the canvas that was last drawn.
	Click func(w *World[L, V], x, y int) (M, bool)
	// Tick runs about twenty times a second, for animation. Read [Context.Clock]
	// instead of counting ticks.
	Tick func(w *World[L, V]) (M, bool)
	// Mail handles data that the rules sent with [Step.Send].
	Mail func(w *World[L, V], data json.RawMessage) (M, bool)
	// Update hears that a view has arrived. The first time, previous is the zero
	// value. Views may be skipped, and in a review they may go backwards.
	Update func(w *World[L, V], previous V)
	// Controls returns the controls that matter now, for the hint line and the touch
	// buttons. Without it, those in the instructions are used.
	Controls func(w *World[L, V]) []Control
	// MyTurn reports whether the game is waiting for this world's seat. The world then calls a
	// player who is not looking, with the bell and the window's title. Without it, it is a
	// seat's turn whenever [Game.Computer] has a move for it, unless there is a [Rules.ViewRate].
	MyTurn func(w *World[L, V]) bool
	// Narrow promises that Draw also copes with only 48 columns and 24 rows, so that a
	// phone held upright can show the game in larger type.
	Narrow bool
	// Describe says the position in a sentence or two, for a player who uses a screen reader.
	// A browser reads it out when it changes.
	Describe func(w *World[L, V]) string
	// Hover asks for [Context.MouseX] and [Context.MouseY] to follow the mouse as it moves.
	// Without it, they change only at a click.
	Hover bool
}

// World is all that a world knows about its table.
type World[L, V any] struct {
	// Local is the screen's own: a cursor, an animation.
	Local L
	// View is the newest view.
	View V
	Context
}

// Context is the part of a [World] that is the same in every game.
type Context struct {
	// Seat is this world's seat, or [Spectator].
	Seat Seat
	// Now is the world's estimate of the game time, for showing a countdown.
	Now Time
	// Clock is the world's own time, which never stops, for animation.
	Clock Time
	// Pending counts the moves that were sent and are not answered yet.
	Pending int
	// Result is set once the game is over.
	Result *Result
	// Reviewing is true when a record is being shown, not played.
	Reviewing bool

	// Held has the keys that are down now, in lower case: read it in [Screen.Tick]. A browser
	// and some terminals report when a key is let go. Elsewhere a key counts as held while
	// it repeats, so only the last key pressed stays held, after a short gap.
	Held map[Key]bool
	// Repeat is true in [Screen.Key] if the key was not pressed again, but is being held down.
	Repeat bool
	// LongPress is true in [Screen.Click] if the finger stayed down, or it was a browser's right button.
	LongPress bool
	// MouseX and MouseY are the cell of the canvas that the mouse is on. Both are -1 if it
	// is outside, or has not been seen yet. See [Screen.Hover].
	MouseX, MouseY int
	// Width and Height are the size of the canvas that was last drawn, or is being drawn.
	// With them, [Screen.Click] can work out the same layout as [Screen.Draw].
	Width, Height int

	// Theme is how the canvas will be coloured.
	Theme Theme
	// ASCII is true on a terminal with no other characters. The world replaces lines,
	// blocks, arrows and suits by itself; a screen may choose its own replacements.
	ASCII bool
	// Touch is true if the player has a finger and buttons, and no keyboard. A swipe then
	// arrives as an arrow key.
	Touch bool
	// Pictures is true if what [Canvas.Picture] draws will be shown. That is so in a browser,
	// except for a packed game.
	Pictures bool
	// Preferences has a value for each of [Game.Preferences]. The world remembers a
	// change that a handler makes.
	Preferences Settings
	// Files has the content of each file that a preference names.
	Files map[string][]byte

	// Typing is set by a screen while it reads text. It is then given every key.
	Typing bool
	// TakesEscape is set by a screen while escape should close something of its own, like a
	// menu. [Screen.Key] is then given that key too.
	TakesEscape bool
}

// Key is one character, as typed, or one of the names below. The names are those
// of Racket's 2htdp/universe, plus "enter".
type Key string

// The keys that are not a visible character.
const (
	KeyLeft      Key = "left"
	KeyRight     Key = "right"
	KeyUp        Key = "up"
	KeyDown      Key = "down"
	KeyHome      Key = "home"
	KeyEnd       Key = "end"
	KeyEnter     Key = "enter"
	KeyEscape    Key = "escape"
	KeySpace     Key = " "
	KeyTab       Key = "\t"
	KeyBackspace Key = "\b"
	KeyDelete    Key = "\x7f"
)

// Lower returns the key as it is with Caps Lock and Shift off.
func (k Key) Lower() Key { return Key(strings.ToLower(string(k))) }
