package world

import (
	"context"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// dialog is a question over another page. It is closed before its answer is acted on.
type dialog struct {
	ui.Dialog
	w *world
	// All of these are optional. check may refuse the field's text, and tab is for that key.
	check             func(text string) error
	tab               func()
	tabDoes           string
	chosen, cancelled func()
	// stop ends the work that the dialog is waiting for.
	stop context.CancelFunc
}

func (d *dialog) draw(f *ui.Frame) {
	d.Draw(f)
	switch {
	case d.stop != nil:
		f.Hints(nil, ui.Hint(game.KeyEscape, "cancel"))
	case d.tab != nil:
		f.Hints([]game.Control{ui.Hint(game.KeyEnter, "accept"), ui.Hint(game.KeyTab, d.tabDoes)}, ui.HintBack)
	}
}

func (d *dialog) handle(event display.Event) {
	if event.Key == game.KeyTab && d.tab != nil {
		d.tab()
		return
	}
	next := d.chosen
	switch outcome := d.Handle(event); {
	case outcome == ui.Cancelled:
		next = d.cancelled
	case outcome != ui.Chosen || d.stop != nil:
		return
	case d.check != nil:
		if err := d.check(d.Field.Text()); err != nil {
			d.Problem = sentence(err)
			return
		}
	}
	d.w.close(d)
	if next != nil {
		next()
	}
}

func (d *dialog) close() {
	if d.stop != nil {
		d.stop()
	}
}

// tell shows some text until it is dismissed.
func (w *world) tell(title, text string) *dialog {
	d := &dialog{w: w, Dialog: ui.Dialog{Title: title, Text: text}}
	w.open(d)
	return d
}

// fail shows an error. With no page left to go back to, it ends the world with it.
func (w *world) fail(title string, err error) {
	if len(w.pages) == 0 && w.home != nil {
		w.err = err
		return
	}
	// A guest has no standard error to read.
	d := w.tell(title, sentence(err))
	if len(w.pages) == 1 {
		w.farewell = d.Text
	}
}

// choice is an answer, and what comes of it, which may be nothing.
type choice struct {
	label string
	then  func()
}

// choose asks for one of some choices, whose letters should differ.
func (w *world) choose(title, text string, choices ...choice) *dialog {
	rows := make([]ui.Item, len(choices))
	for i, c := range choices {
		rows[i] = menuRow(c.label)
	}
	d := w.tell(title, text)
	d.Choices.Letters = true
	d.Choices.Set(rows)
	d.chosen = func() {
		if then := choices[d.Choices.At].then; then != nil {
			then()
		}
	}
	return d
}

// ask asks for a line of text.
func (w *world) ask(title, text, initial string, then func(typed string)) *dialog {
	d := w.tell(title, text)
	d.Field = &ui.Field{}
	d.Field.Set(initial)
	d.chosen = func() { then(d.Field.Text()) }
	return d
}

// await shows a dialog, which Esc cancels, while work runs off the loop. The function
// that the work returns is then run on the loop.
func (w *world) await(text string, work func(ctx context.Context) (finish func())) {
	ctx, stop := context.WithCancel(w.ctx)
	d := w.tell("Please wait", text)
	d.stop = stop
	w.background(ctx, func(onLoop func(func())) {
		finish := work(ctx)
		onLoop(func() {
			w.close(d)
			finish()
		})
	})
}
