package ui

import (
	"math"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// Pager shows more text than fits. Lines that are too long are wrapped by [Wrap].
type Pager struct {
	Lines []Line

	top, rows int
}

// ToEnd scrolls to the last line.
func (p *Pager) ToEnd() { p.top = math.MaxInt32 }

// Handle scrolls.
func (p *Pager) Handle(event display.Event) Outcome {
	page := max(p.rows-1, 1)
	switch event.Key {
	case game.KeyEscape:
		return Cancelled
	case game.KeyUp:
		p.top--
	case game.KeyDown:
		p.top++
	case display.KeyPageUp:
		p.top -= page
	case display.KeyPageDown, game.KeySpace:
		p.top += page
	case game.KeyHome:
		p.top = 0
	case game.KeyEnd:
		p.ToEnd()
	default:
		if event.Kind != display.Wheel {
			return Ignored
		}
		p.top += 3 * event.Rows
	}
	return Handled
}

// Draw paints the lines that are in sight.
func (p *Pager) Draw(f *Frame, r Rect) {
	if f.Describes() {
		f.Describe(r, display.Part{Kind: display.PagerPart, Lines: f.spanLines(p.Lines), AtEnd: p.top > len(p.Lines)})
		return
	}
	var lines []Line
	for _, line := range p.Lines {
		lines = append(lines, Wrap(line, r.W-2)...)
	}
	p.top, p.rows = max(min(p.top, len(lines)-r.H), 0), r.H
	for y, line := range lines[p.top:min(p.top+r.H, len(lines))] {
		line.Draw(f.In(r), 0, y)
	}
	drawScrollBar(f, r, p.top, len(lines))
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
	f.Hints([]game.Control{HintScroll, {Keys: []game.Key{display.KeyPageUp, display.KeyPageDown}, Does: "page"}}, HintBack)
}

// Handle implements [Page].
func (p *TextPage) Handle(event display.Event) {
	if p.Pager.Handle(event) == Cancelled || AsksForHelp(event, false) || event.Key == game.KeyEnter {
		p.loop.Close(p)
	}
}
