package ui

import (
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/buttons"
	"github.com/universe/universe/internal/screen/display"
)

// bar blanks a row as a bar, and returns its canvas and its style.
func (f *Frame) bar(y int) (*game.Canvas, game.Style) {
	c, style := f.In(Rect{Y: y, W: f.All().W, H: 1}), game.Style{BG: game.Panel}
	c.Fill(style)
	return c, style
}

// Title draws the top row: a heading, a detail beside it, and a status on the right.
// The detail is cut short first when there is no room.
func (f *Frame) Title(heading, detail, status string) {
	if f.Describes() {
		f.Document.Bar = display.Bar{Heading: heading, Detail: detail, Status: status}
		return
	}
	c, style := f.bar(0)
	width := f.All().W
	if f.Theme == game.Monochrome {
		style.Reverse = true
		c.Fill(style)
	}
	accent := style
	accent.FG, accent.Bold = game.Cyan, true
	x := c.Text(1, 0, game.Fit(heading, width-2), accent) + 2
	status = game.Fit(status, width-x-1)
	right := width - 1 - game.Width(status)
	c.Text(right, 0, status, style)
	style.FG = game.Grey
	c.Text(x, 0, game.Fit(detail, right-x-2), style)
}

// Banner draws news that must not be missed in place of the title.
func (f *Frame) Banner(text string, colour game.Colour) { f.bannerRow(0, text, colour) }

// LastingBanner is a [Frame.Banner] that stays while a game is played, so it must not cover the game.
func (f *Frame) LastingBanner(text string) {
	if f.Describes() {
		f.Document.Bar.Warning = text
	} else {
		f.Banner(text, game.Orange)
	}
}

func (f *Frame) bannerRow(y int, text string, colour game.Colour) {
	if f.Describes() {
		f.Document.Banner = f.Spans(Styled(text, game.Style{BG: colour, Reverse: f.Theme == game.Monochrome}))[0]
		return
	}
	c, style := f.bar(y)
	style.BG, style.Bold, style.Reverse = colour, true, f.Theme == game.Monochrome
	c.Fill(style)
	c.Centre(0, text, style)
	f.NamesKeys(Rect{Y: y, W: f.All().W, H: 1})
}

// Hint returns the control for one key.
func Hint(key game.Key, does string) game.Control {
	return game.Control{Keys: []game.Key{key}, Does: does}
}

// The controls that most screens have.
var (
	HintMove   = game.Control{Keys: []game.Key{game.KeyUp, game.KeyDown}, Does: "move"}
	HintBack   = Hint(game.KeyEscape, "back")
	HintChoose = Hint(game.KeyEnter, "choose")
	HintHelp   = Hint("?", "help")
)

// Hints draws the bottom row, and sets the frame's controls. Those that are always
// there go on the right; of the others, as many as fit go on the left.
func (f *Frame) Hints(controls []game.Control, always ...game.Control) {
	f.Controls, f.hints = slices.Concat(controls, always), nil
	if f.Describes() {
		buttons.Place(f.Document, f.Controls)
		return
	}
	all := f.All()
	f.bar(all.H - 1)
	right := all.W + 1
	for _, control := range slices.Backward(always) {
		if width := hintWidth(control); width < right {
			right -= width
			f.drawHint(right, control)
		}
	}
	x := 1
	for _, control := range controls {
		if width := hintWidth(control); x+width <= right {
			f.drawHint(x, control)
			x += width
		}
	}
}

func hintWidth(control game.Control) int {
	return game.Width(buttons.KeysLabel(control)) + 1 + game.Width(control.Does) + 2
}

func (f *Frame) drawHint(x int, control game.Control) {
	y := f.All().H - 1
	end := f.Canvas.Text(x, y, buttons.KeysLabel(control), game.Style{FG: game.Yellow, BG: game.Panel, Bold: true})
	end = f.Canvas.Text(end+1, y, control.Does, game.Style{BG: game.Panel})
	f.addHint(Rect{x, y, end - x, 1}, control)
}
