package ui

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// AsksForHelp reports whether an event is a help key. While text is being typed, only
// F1 is one.
func AsksForHelp(event display.Event, typing bool) bool {
	return event.Key == display.KeyF1 || event.Key == "?" && !typing
}

// TextPage is a page of text that scrolls, such as help.
type TextPage struct {
	Pager
	loop          *Loop
	title, detail string
}

// OpenText shows some lines until the person presses Esc, Enter or a help key.
func (l *Loop) OpenText(title, detail string, lines []Line) *TextPage {
	p := &TextPage{Pager: Pager{Lines: lines}, loop: l, title: title, detail: detail}
	l.Open(p)
	return p
}

// Draw implements [Page].
func (p *TextPage) Draw(f *Frame) {
	f.Title(p.title, p.detail, "")
	_, body := f.Body().Inset(1, 0).CutTop(1)
	p.Pager.Draw(f, body.Centre(100, body.H))
	f.Hints([]game.Control{
		{Keys: []game.Key{game.KeyUp, game.KeyDown}, Does: "scroll"},
		{Keys: []game.Key{display.KeyPageUp, display.KeyPageDown}, Does: "page"},
	}, HintBack)
}

// Handle implements [Page].
func (p *TextPage) Handle(event display.Event) {
	if p.Pager.Handle(event) == Cancelled || AsksForHelp(event, false) || event.Key == game.KeyEnter {
		p.loop.Close(p)
	}
}
