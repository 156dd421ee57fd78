package ui

import (
	"context"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// Dialog is a page in a box, over another. It asks for a line of text if it has a Field, or for
// one of its Choices if it has any. With neither it only tells something.
type Dialog struct {
	Title string
	// Text is a paragraph to each line.
	Text string
	// Problem says what was wrong with the last answer.
	Problem string
	Field   *Field
	Choices List

	// These functions are optional. The dialog is closed before either is called.
	OnChosen, OnCancelled func()
	// Check may refuse the field's text.
	Check func(text string) error
	// OnTab is called for the Tab key, and TabDoes is that key's hint.
	OnTab   func()
	TabDoes string

	loop *Loop
	area Rect
	// stop ends the work that the dialog is waiting for, if there is any.
	stop context.CancelFunc
}

const dialogWidth = 62

// Overlay implements [Overlay].
func (d *Dialog) Overlay() {}

// Close implements [Closer].
func (d *Dialog) Close() {
	if d.stop != nil {
		d.stop()
	}
}

// Handle implements [Page].
func (d *Dialog) Handle(event display.Event) {
	if event.Key == game.KeyTab && d.OnTab != nil {
		d.OnTab()
		return
	}
	next := d.OnChosen
	switch outcome := d.answer(event); {
	case outcome == Cancelled:
		next = d.OnCancelled
	case outcome != Chosen || d.stop != nil:
		return
	case d.Check != nil:
		if err := d.Check(d.Field.Text()); err != nil {
			d.Problem = Sentence(err)
			return
		}
	}
	d.loop.Close(d)
	if next != nil {
		next()
	}
}

// answer passes an event to the field or the choices.
func (d *Dialog) answer(event display.Event) Outcome {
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
	// With too few rows, the text is cut short, so that the answer stays in sight.
	text, answer := inside.Centre(inside.W-2, height).CutBottom(answerRows)
	f.Lines(text, lines)
	f.Typing, f.Cursor = false, nil
	switch {
	case d.stop != nil:
		f.Hints(nil, Hint(game.KeyEscape, "cancel"))
	case d.Field != nil:
		d.Field.Draw(f, answer)
		controls := []game.Control{Hint(game.KeyEnter, "accept")}
		if d.OnTab != nil {
			controls = append(controls, Hint(game.KeyTab, d.TabDoes))
		}
		f.Hints(controls, HintBack)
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
