// Package ui has the loop, the pages and the widgets that the world and the console
// are made of.
//
// A [Loop] owns a stack of pages. It gives each event to the top [Page], and draws.
//
// A widget is a plain value with two methods: Draw paints it in a [Rect] of a
// [Frame], and Handle takes an event and says what came of it. It remembers where it
// was drawn, so it knows a click that is meant for it. For a web page, Draw describes the
// widget instead of painting it: see describe.go.
//
// This package knows no terminal, connection or particular game.
package ui

import (
	"fmt"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// The styles that all screens share. Those with a meaning also look different without colour.
var (
	Plain    = game.Style{}
	Strong   = game.Style{Bold: true}
	Faint    = game.Style{FG: game.Grey}
	Accent   = game.Style{FG: game.Cyan, Bold: true}
	Selected = game.Style{FG: game.Cyan, Bold: true, Reverse: true}
	Good     = game.Style{FG: game.Green}
	Warning  = game.Style{FG: game.Orange, Bold: true}
)

// Outcome is what came of an event that a widget was given.
type Outcome int

// The outcomes.
const (
	// Ignored events are left for the caller.
	Ignored Outcome = iota
	// Handled events changed the widget, and need nothing more.
	Handled
	// Chosen is Enter, or a letter or a click that means the same.
	Chosen
	// Cancelled is Esc.
	Cancelled
)

// Rect is a part of a frame.
type Rect struct{ X, Y, W, H int }

// Holds reports whether a cell is inside.
func (r Rect) Holds(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Inset returns what is left inside margins of some columns and rows.
func (r Rect) Inset(columns, rows int) Rect {
	return Rect{r.X + columns, r.Y + rows, max(r.W-2*columns, 0), max(r.H-2*rows, 0)}
}

// Centre returns a rectangle in the middle, of at most a size.
func (r Rect) Centre(width, height int) Rect {
	width, height = min(width, r.W), min(height, r.H)
	return Rect{r.X + (r.W-width)/2, r.Y + (r.H-height)/2, width, height}
}

// CutTop splits off some rows, or as many as there are.
func (r Rect) CutTop(rows int) (top, rest Rect) {
	rows = max(min(rows, r.H), 0)
	return Rect{r.X, r.Y, r.W, rows}, Rect{r.X, r.Y + rows, r.W, r.H - rows}
}

// CutBottom splits off some rows, or as many as there are.
func (r Rect) CutBottom(rows int) (rest, bottom Rect) { return r.CutTop(r.H - rows) }

// CutLeft splits off some columns, or as many as there are.
func (r Rect) CutLeft(columns int) (left, rest Rect) {
	columns = max(min(columns, r.W), 0)
	return Rect{r.X, r.Y, columns, r.H}, Rect{r.X + columns, r.Y, r.W - columns, r.H}
}

// Frame is a [display.Frame] that is being drawn.
type Frame struct {
	display.Frame
	// ASCII is the display's trait.
	ASCII  bool
	Traits display.Traits
	// hints are the parts of the hint line that can be clicked.
	hints []hint
	// advice are the parts in which words like "Press r to" can be clicked.
	advice []Rect

	all Rect
	// parts are those of the document so far.
	parts []placedPart
}

// NewFrame returns a blank frame for a display, in the person's theme if it has it.
func NewFrame(d display.Display, chosen game.Theme) *Frame {
	traits := d.Traits()
	f := &Frame{Frame: display.Frame{Theme: traits.Theme(chosen)}, ASCII: traits.ASCII, Traits: traits}
	if f.all.W, f.all.H = d.Size(); traits.Widgets {
		f.Canvas, f.Document = game.NewCanvas(0, 0), new(display.Document)
	} else {
		f.Canvas = game.NewCanvas(f.all.W, f.all.H)
	}
	return f
}

// All returns the whole frame.
func (f *Frame) All() Rect {
	if f.Describes() {
		return f.all
	}
	width, height := f.Canvas.Size()
	return Rect{W: width, H: height}
}

// Body returns the rows between the title and the hints.
func (f *Frame) Body() Rect { return f.All().Inset(0, 1) }

// In returns the canvas of a part of the frame.
func (f *Frame) In(r Rect) *game.Canvas {
	if f.Describes() {
		return f.looseCanvas(r)
	}
	return f.Canvas.Sub(r.X, r.Y, r.W, r.H)
}

// Panel draws a titled box, and returns the room inside it.
func (f *Frame) Panel(r Rect, title string, border game.Style) Rect {
	if f.Describes() {
		f.Describe(r, display.Part{Kind: display.PanelPart, Title: title})
		return r.Inset(2, 1)
	}
	c := f.In(r)
	c.Box(border)
	if title != "" {
		c.Text(2, 0, " "+game.Fit(title, r.W-6)+" ", Strong)
	}
	return r.Inset(2, 1)
}

// Paragraph wraps text in a rectangle, and returns the room below it.
func (f *Frame) Paragraph(r Rect, text string, style game.Style) Rect {
	if f.Describes() {
		return f.Lines(r, paragraphs(text, style))
	}
	lines := Wrap(Line{{text, style}}, r.W)
	if len(lines) > r.H && r.H > 0 {
		last := r.H - 1
		lines[last] = Line{{game.Fit(lines[last].String()+" "+lines[r.H].String(), r.W), style}}
	}
	return f.Lines(r, lines)
}

// Notice wraps text in the middle of a rectangle.
func (f *Frame) Notice(r Rect, text string, style game.Style) {
	if f.Describes() {
		f.describeText(r, display.NoticePart, paragraphs(text, style))
		return
	}
	f.NamesKeys(r)
	lines := game.Wrap(text, min(r.W, 64))
	c := f.In(r.Centre(r.W, len(lines)))
	for y, line := range lines {
		c.Centre(y, line, style)
	}
}

// Pad fits text to exactly a width.
func Pad(text string, width int) string {
	text = game.Fit(text, width)
	return text + strings.Repeat(" ", max(width-game.Width(text), 0))
}

// Count writes a number with its noun, like "1 table" or "3 tables".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Age says roughly how long ago something was.
func Age(since time.Duration) string {
	switch {
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return fmt.Sprintf("%d min ago", int(since.Minutes()))
	case since < 24*time.Hour:
		return Count(int(since.Hours()), "hour") + " ago"
	}
	return Count(int(since.Hours()/24), "day") + " ago"
}
