package ui

import (
	"context"
	"errors"

	"github.com/universe/universe/game"
)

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
	d.stop = stop
	l.Go(func() {
		finish := work(ctx)
		l.Post(ctx, func() {
			l.Close(d)
			finish()
		})
	})
}
