// Package display shows a canvas to a person and reports what they do: in the local
// terminal, in a remote one, or in memory for a test. It also holds the themes, which
// turn a cell's style into exact colours.
//
// It is the only package that knows tcell. It knows no menu, message or game.
package display

import (
	"reflect"
	"slices"

	"github.com/universe/universe/game"
)

// Display is a screen with a keyboard, such as a terminal or a browser's page. Only one
// goroutine may use it.
type Display interface {
	// Size returns the columns and rows. A [Resize] event follows each change.
	Size() (width, height int)
	// Traits change only as a terminal describes itself, and a [Resize] event follows.
	Traits() Traits
	// Events returns what the person does. The channel is closed when they have disconnected.
	Events() <-chan Event
	// Show replaces what is shown. The caller does not change the frame afterwards, except
	// that it may use the canvas of a [Document] again.
	Show(frame Frame)
}

// The size that every screen fits.
const (
	UsualWidth  = 80
	UsualHeight = 24
)

// Traits are what a display can show.
type Traits struct {
	// ASCII displays replace other characters by themselves.
	ASCII bool
	// Monochrome displays show every theme as [game.Monochrome].
	Monochrome bool
	// Light is true if the person is known to use a light background.
	Light bool
	// Widgets is true for a display that shows a [Document]. Its size is then only for the
	// pages' layout, and a game's canvas has the size Wide, or Narrow if it can cope with that.
	Widgets      bool
	Wide, Narrow Point
	// Touch is true if the person has a finger and no keyboard.
	Touch bool
}

// Theme returns the theme to use, given the person's choice, which may be empty.
func (t Traits) Theme(chosen game.Theme) game.Theme {
	switch {
	case t.Monochrome:
		return game.Monochrome
	case slices.Contains(Themes, chosen):
		return chosen
	case t.Light:
		return game.Light
	}
	return game.Dark
}

// Frame is all that is shown at one moment.
type Frame struct {
	Canvas *game.Canvas
	Theme  game.Theme
	// Document is nil unless the display has widgets of its own.
	Document *Document
	// Typing is true while text is being read.
	Typing bool
	// Cursor is where that text goes. At other times it is the hero or the chosen item, which
	// screen readers and braille displays follow.
	Cursor *Point
	// Controls are the keys that matter now.
	Controls []game.Control
	// Motion asks for [Motion] events.
	Motion bool
	// Title is the title of the window or the tab. Without one, the display's own is shown.
	Title string
	// Bells counts the times that the bell was rung, and a display rings when it grows. It is
	// a count so that skipping a frame loses no bell.
	Bells int
}

// Reuse returns a canvas to copy another on to. It is the old one, if that has the right size.
func Reuse(old *game.Canvas, width, height int) *game.Canvas {
	if old != nil {
		if w, h := old.Size(); w == width && h == height {
			return old
		}
	}
	return game.NewCanvas(width, height)
}

// Point is a cell's column and row.
type Point struct{ X, Y int }

// Same reports whether showing another frame would change nothing.
func (f Frame) Same(other Frame) bool {
	sameCursor := f.Cursor == other.Cursor || f.Cursor != nil && other.Cursor != nil && *f.Cursor == *other.Cursor
	return sameCursor && f.Theme == other.Theme && f.Typing == other.Typing &&
		f.Motion == other.Motion && f.Title == other.Title && f.Bells == other.Bells &&
		slices.EqualFunc(f.Controls, other.Controls, sameControl) && sameCells(f.Canvas, other.Canvas) &&
		reflect.DeepEqual(f.Document, other.Document)
}

func sameControl(a, b game.Control) bool {
	return a.Label == b.Label && a.Does == b.Does && slices.Equal(a.Keys, b.Keys)
}

func sameSize(a, b *game.Canvas) bool {
	if a == nil || b == nil {
		return false
	}
	width, height := a.Size()
	otherWidth, otherHeight := b.Size()
	return width == otherWidth && height == otherHeight
}

func sameCells(a, b *game.Canvas) bool {
	if !sameSize(a, b) {
		return a == b
	}
	if !slices.Equal(a.Pictures(), b.Pictures()) {
		return false
	}
	width, height := a.Size()
	for y := range height {
		for x := range width {
			if a.At(x, y) != b.At(x, y) {
				return false
			}
		}
	}
	return true
}
