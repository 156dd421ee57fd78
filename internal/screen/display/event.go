package display

import (
	"unicode"
	"unicode/utf8"

	"github.com/universe/universe/game"
)

// Event is one thing that a person did. Only the fields of its kind are set.
type Event struct {
	Kind Kind
	// Key is the key of a Press or a Release.
	Key game.Key
	// Place is the letter or sign that a US keyboard has in the same place, if the display
	// knows it.
	Place game.Key
	// Repeat is true for a Press that is known to come from a key being held down.
	Repeat bool
	// Releases is true for a Press that a Release will follow. Many terminals send none.
	Releases bool
	// X and Y are the cell of a Click, a Wheel or a Motion.
	X, Y int
	// Rows is how far a Wheel turned; downwards is positive.
	Rows int
	// Text is what a Paste brought, or all that an edited field now holds.
	Text string
	// Long is true for a Click that was held, or made with the right button.
	Long bool
	// Widget and Item say which part of a [Document] a Click or an Edit is for. X and Y are then -1.
	Widget int64
	Item   string
	// Done is true for an Edit that the person has accepted.
	Done bool
}

// Kind is what sort of thing a person did.
type Kind int

// The kinds of event.
const (
	Press Kind = iota + 1
	Click
	Wheel
	Resize
	Paste
	// Interrupt is Ctrl+C.
	Interrupt
	// Release is a key coming up. It has the Key of its Press.
	Release
	// Motion is the mouse entering a cell. It is reported only while [Frame.Motion] is set.
	Motion
	// Focus and Blur are the window gaining and losing the keyboard.
	Focus
	Blur
	// Suspend is Ctrl+Z.
	Suspend
	// Edit is a change to a field of a [Document].
	Edit
)

// Pressed returns the event for a key.
func Pressed(key game.Key) Event { return Event{Kind: Press, Key: key} }

// The keys that games do not use. The names are Racket's, as the others are.
const (
	KeyPageUp   game.Key = "prior"
	KeyPageDown game.Key = "next"
	KeyF1       game.Key = "f1"
	KeyF2       game.Key = "f2"
	// KeyClear is Ctrl+U, which empties a line of text.
	KeyClear game.Key = "clear"
)

// IsCharacter reports whether a key stands for itself in text.
func IsCharacter(key game.Key) bool {
	r, size := utf8.DecodeRuneInString(string(key))
	return size == len(key) && r != utf8.RuneError && !unicode.IsControl(r)
}
