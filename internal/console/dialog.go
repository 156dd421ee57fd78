package console

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// dialog is a question, and what to do with its answer.
type dialog struct {
	ui.Dialog
	answered func()
}

func (d *dialog) draw(f *ui.Frame) { d.Draw(f) }

func (d *dialog) handle(event display.Event) bool {
	outcome := d.Handle(event)
	if outcome == ui.Chosen && d.answered != nil {
		d.answered()
	}
	return outcome == ui.Chosen || outcome == ui.Cancelled
}

// choose asks for one of some items, and passes on its ID.
func (c *console) choose(title, text string, items []ui.Item, chosen func(id string)) *dialog {
	d := &dialog{Dialog: ui.Dialog{Title: title, Text: text, Choices: ui.List{Letters: true}}}
	d.Choices.Set(items)
	d.answered = func() { chosen(d.Choices.ID()) }
	c.open(d)
	return d
}

// confirm asks before something that cannot be undone. Enter alone declines.
func (c *console) confirm(title, text string, confirmed func()) {
	c.choose(title, text, []ui.Item{ui.Row("no", "No"), ui.Row("yes", "Yes")}, func(id string) {
		if id == "yes" {
			confirmed()
		}
	})
}

// ask asks for a line of text. An empty answer is none.
func (c *console) ask(title, text string, field ui.Field, answered func(text string)) {
	c.open(&dialog{ui.Dialog{Title: title, Text: text, Field: &field}, func() {
		if field.Text() != "" {
			answered(field.Text())
		}
	}})
}

// form asks for a table's settings.
type form struct {
	*ui.Form
	title, text string
	accepted    func()
}

func (s *form) draw(f *ui.Frame) {
	inside := f.Panel(f.Body().Centre(display.UsualWidth, 32), s.title, game.Style{FG: game.Cyan})
	_, inside = f.Paragraph(inside, s.text, ui.Plain).CutTop(1)
	s.Draw(f, inside)
	f.Hints(s.Controls(), ui.HintBack)
}

func (s *form) handle(event display.Event) bool {
	outcome := s.Handle(event)
	if outcome == ui.Chosen {
		s.accepted()
	}
	return outcome == ui.Chosen || outcome == ui.Cancelled
}
