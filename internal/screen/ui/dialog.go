package ui

import (
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// Dialog is a box over a screen. It asks for a line of text if it has a Field, or for
// one of its Choices if it has any. With neither it only tells something.
type Dialog struct {
	Title string
	// Text is a paragraph to each line.
	Text string
	// Problem says what was wrong with the last answer.
	Problem string
	Field   *Field
	Choices List

	area Rect
}

const dialogWidth = 62

// Handle passes an event to the field or the choices.
func (d *Dialog) Handle(event display.Event) Outcome {
	switch {
	case d.Field != nil:
		return d.Field.Handle(event)
	case d.Choices.Len() > 0:
		return d.Choices.Handle(event)
	case event.Key == game.KeyEscape:
		return Cancelled
	case event.Key == game.KeyEnter, event.Kind == display.Click && d.area.Holds(event.X, event.Y):
		return Chosen
	}
	return Ignored
}

// Draw paints the dialog in the middle of the frame, and replaces the frame's hints.
func (d *Dialog) Draw(f *Frame) {
	width := min(dialogWidth, f.All().W)
	var lines []Line
	for paragraph := range strings.Lines(d.Text) {
		lines = append(lines, Wrap(Styled(strings.TrimSpace(paragraph), Plain), width-6)...)
	}
	if d.Problem != "" {
		lines = append(lines, Wrap(Styled(d.Problem, Warning), width-6)...)
	}
	answerRows := d.Choices.Len()
	if d.Field != nil {
		answerRows = 1
	}
	if answerRows > 0 && len(lines) > 0 {
		lines = append(lines, nil)
	}
	height := len(lines) + answerRows
	fade(f.In(f.Body()))
	d.area = f.Body().Centre(width, height+4)
	inside := f.Panel(d.area, d.Title, game.Style{FG: game.Cyan})
	// With too few rows, it is the text that gives way: the answer must stay in sight.
	text, answer := inside.Centre(inside.W-2, height).CutBottom(answerRows)
	for y, line := range lines {
		line.Draw(f.In(text), 0, y)
	}
	f.Typing, f.Cursor = false, nil
	switch {
	case d.Field != nil:
		d.Field.Draw(f, answer)
		f.Hints([]game.Control{Hint(game.KeyEnter, "accept")}, HintBack)
	case answerRows > 0:
		d.Choices.Draw(f, answer)
		f.Hints([]game.Control{HintMove, HintChoose}, HintBack)
	default:
		f.Hints([]game.Control{Hint(game.KeyEnter, "close")}, HintBack)
	}
}

// fade dims what lies behind a dialog, so that the only cursor in sight is the dialog's.
func fade(c *game.Canvas) {
	width, height := c.Size()
	for y := range height {
		for x := range width {
			cell := c.At(x, y)
			if display.IsBlock(cell.Glyph) {
				continue // only half of it would fade, and a picture would go patchy
			}
			cell.Style.Dim, cell.Style.Bold, cell.Style.Reverse = true, false, false
			c.Text(x, y, cell.Glyph, cell.Style)
		}
	}
}
