package ui

import (
	"context"
	"errors"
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
	// Stop is set if the dialog waits for some work, and ends that when the dialog closes.
	Stop context.CancelFunc

	loop   *Loop
	area   Rect
	widget display.Widget
}

const dialogWidth = 62

// Overlay implements [Overlay].
func (d *Dialog) Overlay() {}

// Close implements [Closer].
func (d *Dialog) Close() {
	if d.Stop != nil {
		d.Stop()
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
	case outcome != Chosen || d.Stop != nil:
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
	case event.Key == game.KeyEnter, d.widget.Owns(event), event.Kind == display.Click && d.area.Holds(event.X, event.Y):
		return Chosen
	}
	return Ignored
}

// Draw paints the dialog in the middle of the frame, and replaces the frame's hints.
func (d *Dialog) Draw(f *Frame) {
	if f.Describes() {
		d.describe(f)
		return
	}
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
	f.Typing, f.Cursor, f.advice = false, nil, []Rect{text}
	f.Canvas.SetCursor(text.X, text.Y)
	switch {
	case d.Stop != nil:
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

// Tell shows some text until the person closes it.
func (l *Loop) Tell(title, text string) *Dialog {
	d := &Dialog{loop: l, Title: title, Text: text}
	l.Open(d)
	return d
}

// Failure is an error that ended a loop.
type Failure struct {
	Title string
	error
}

func (f Failure) Unwrap() error { return f.error }

// Fail shows an error. If no page is left to go back to, [Loop.Run] returns it as a [Failure].
func (l *Loop) Fail(title string, err error) {
	if len(l.pages) == 0 {
		l.failure = Failure{title, err}
	} else {
		l.Tell(title, Sentence(err))
	}
}

// Choice is one answer in a dialog, or one row of a menu.
type Choice struct {
	Label string
	// About is shown beside the label. It is optional.
	About string
	// Letter chooses it. If it is empty, the label's first letter does.
	Letter game.Key
	// Then is called when it is chosen. It is optional in a dialog.
	Then func()
}

// Option returns a choice that has only a label.
func Option(label string, then func()) Choice { return Choice{Label: label, Then: then} }

// Items returns a list's row for each choice.
func Items(choices []Choice) []Item {
	items := make([]Item, len(choices))
	for i, c := range choices {
		if items[i] = Row(c.Label, c.Label); c.About != "" {
			items[i] = Row(c.Label, c.Label, c.About)
		}
		items[i].Letter = c.Letter
	}
	return items
}

// Choose asks for one of some choices. The cursor starts on the first.
func (l *Loop) Choose(title, text string, choices ...Choice) *Dialog {
	d := l.Tell(title, text)
	d.Choices.Letters = true
	d.Choices.Set(Items(choices))
	d.OnChosen = func() {
		if then := choices[d.Choices.At].Then; then != nil {
			then()
		}
	}
	return d
}

// Ask asks for a line of text. The field starts with the initial text.
func (l *Loop) Ask(title, text, initial string, then func(typed string)) *Dialog {
	d := l.Tell(title, text)
	d.Field = &Field{}
	d.Field.Set(initial)
	d.OnChosen = func() { then(d.Field.Text()) }
	return d
}

// Required returns a Check that refuses empty text with some advice.
func Required(advice string) func(string) error {
	return func(text string) error {
		if text == "" {
			return errors.New(advice)
		}
		return nil
	}
}

// Await shows a dialog while slow work runs on another goroutine. The loop then calls
// the function that the work returns. Esc cancels the work.
func (l *Loop) Await(text string, work func(ctx context.Context) (finish func())) {
	ctx, stop := context.WithCancel(l.ctx)
	d := l.Tell("Please wait", text)
	d.Stop = stop
	l.Go(func() {
		finish := work(ctx)
		l.Post(ctx, func() {
			l.Close(d)
			finish()
		})
	})
}
