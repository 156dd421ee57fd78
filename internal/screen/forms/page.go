package forms

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// Page is an open [Form]. It is closed before its values are acted on, unless it Awaits.
type Page struct {
	*Form
	// Detail is shown beside the title, and Text above the form. Both are optional.
	Detail, Text string
	// EscapeAccepts is for forms that only change preferences, where there is nothing to cancel.
	EscapeAccepts bool
	// Awaits keeps the page open once it is accepted, for values that a universe may still
	// refuse. Its owner then closes it, or calls [Page.Refuse].
	Awaits bool
	// OnHelp, if set, is called for the help keys.
	OnHelp func()

	loop     *ui.Loop
	title    string
	accepted func()
	awaiting bool
}

// Open shows a form, and calls a function if it is accepted.
func Open(l *ui.Loop, title string, form *Form, accepted func()) *Page {
	p := &Page{Form: form, loop: l, title: title, accepted: accepted}
	l.Open(p)
	return p
}

// Refuse shows why the values that the page is awaiting an answer to will not do. It reports
// false if the page was not waiting.
func (p *Page) Refuse(why error) bool {
	if !p.awaiting {
		return false
	}
	p.awaiting, p.Problem = false, ui.Sentence(why)
	return true
}

// Draw implements [ui.Page].
func (p *Page) Draw(f *ui.Frame) {
	f.Title(p.title, p.Detail, "")
	body := f.Body().Inset(1, 1)
	if body = body.Centre(76, body.H); p.Text != "" {
		_, body = f.Paragraph(body, p.Text, ui.Plain).CutTop(1)
	}
	p.Form.Draw(f, body)
	switch {
	case p.awaiting:
		f.Banner("One moment…", game.Grey)
		f.Hints(nil, ui.HintBack)
	case p.Typing() || p.OnHelp == nil:
		f.Hints(p.Controls(), ui.HintBack)
	default:
		f.Hints(p.Controls(), ui.HintHelp, ui.HintBack)
	}
}

// Handle implements [ui.Page].
func (p *Page) Handle(event display.Event) {
	if p.awaiting && event.Key != game.KeyEscape {
		return // a second Enter would ask twice
	}
	if p.OnHelp != nil && ui.AsksForHelp(event, p.Typing()) {
		p.OnHelp()
		return
	}
	wasRefused := p.Problem != ""
	outcome := p.Form.Handle(event)
	if outcome == ui.Cancelled && p.EscapeAccepts && !wasRefused {
		if outcome = p.Accept(); outcome != ui.Chosen {
			p.Problem += " (Esc again drops the changes.)"
		}
	}
	if p.awaiting = outcome == ui.Chosen && p.Awaits; outcome == ui.Chosen && !p.Awaits || outcome == ui.Cancelled {
		p.loop.Close(p)
	}
	if outcome == ui.Chosen {
		p.accepted()
	}
}
