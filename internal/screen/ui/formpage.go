package ui

import "github.com/universe/universe/internal/screen/display"

// FormPage is an open [Form]. It is closed before its values are acted on.
type FormPage struct {
	*Form
	// Detail is shown beside the title, and Text above the form. Both are optional.
	Detail, Text string
	// EscapeAccepts is for forms that only change preferences, where there is nothing to cancel.
	EscapeAccepts bool
	// OnHelp, if set, is called for the help keys.
	OnHelp func()

	loop     *Loop
	title    string
	accepted func()
}

// OpenForm shows a form, and calls a function if it is accepted.
func (l *Loop) OpenForm(title string, form *Form, accepted func()) *FormPage {
	p := &FormPage{Form: form, loop: l, title: title, accepted: accepted}
	l.Open(p)
	return p
}

// Draw implements [Page].
func (p *FormPage) Draw(f *Frame) {
	f.Title(p.title, p.Detail, "")
	body := f.Body().Inset(1, 1)
	if body = body.Centre(76, body.H); p.Text != "" {
		_, body = f.Paragraph(body, p.Text, Plain).CutTop(1)
	}
	p.Form.Draw(f, body)
	if p.Typing() || p.OnHelp == nil {
		f.Hints(p.Controls(), HintBack)
	} else {
		f.Hints(p.Controls(), HintHelp, HintBack)
	}
}

// Handle implements [Page].
func (p *FormPage) Handle(event display.Event) {
	if p.OnHelp != nil && AsksForHelp(event, p.Typing()) {
		p.OnHelp()
		return
	}
	wasRefused := p.Problem != ""
	outcome := p.Form.Handle(event)
	if outcome == Cancelled && p.EscapeAccepts && !wasRefused {
		if outcome = p.Accept(); outcome != Chosen {
			p.Problem += " (Esc again drops the changes.)"
		}
	}
	if outcome == Chosen || outcome == Cancelled {
		p.loop.Close(p)
	}
	if outcome == Chosen {
		p.accepted()
	}
}
