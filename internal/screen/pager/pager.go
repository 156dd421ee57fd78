// Package pager shows text that is too long for the screen, as a widget or as a page.
package pager

import (
	"math"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// Pager shows more text than fits. Lines that are too long are wrapped by [ui.Wrap].
type Pager struct {
	Lines []ui.Line

	top, rows int
}

// ToEnd scrolls to the last line.
func (p *Pager) ToEnd() { p.top = math.MaxInt32 }

// Handle scrolls.
func (p *Pager) Handle(event display.Event) ui.Outcome {
	page := max(p.rows-1, 1)
	switch event.Key {
	case game.KeyEscape:
		return ui.Cancelled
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
			return ui.Ignored
		}
		p.top += 3 * event.Rows
	}
	return ui.Handled
}

// Draw paints the lines that are in sight.
func (p *Pager) Draw(f *ui.Frame, r ui.Rect) {
	if f.Describes() {
		f.Describe(r, display.Part{Kind: display.PagerPart, Lines: f.SpanLines(p.Lines), AtEnd: p.top > len(p.Lines)})
		return
	}
	var lines []ui.Line
	for _, line := range p.Lines {
		lines = append(lines, ui.Wrap(line, r.W-2)...)
	}
	p.top, p.rows = max(min(p.top, len(lines)-r.H), 0), r.H
	for y, line := range lines[p.top:min(p.top+r.H, len(lines))] {
		line.Draw(f.In(r), 0, y)
	}
	f.ScrollBar(r, p.top, len(lines))
}

// TextPage is a page of text that scrolls, such as help.
type TextPage struct {
	Pager
	loop          *ui.Loop
	title, detail string
}

// Open shows some lines until the person presses Esc, Enter or a help key.
func Open(l *ui.Loop, title, detail string, lines []ui.Line) *TextPage {
	p := &TextPage{Pager: Pager{Lines: lines}, loop: l, title: title, detail: detail}
	l.Open(p)
	return p
}

// Draw implements [ui.Page].
func (p *TextPage) Draw(f *ui.Frame) {
	f.Title(p.title, p.detail, "")
	_, body := f.Body().Inset(1, 0).CutTop(1)
	p.Pager.Draw(f, body.Centre(100, body.H))
	f.Hints([]game.Control{ui.HintScroll, {Keys: []game.Key{display.KeyPageUp, display.KeyPageDown}, Does: "page"}}, ui.HintBack)
}

// Handle implements [ui.Page].
func (p *TextPage) Handle(event display.Event) {
	if p.Pager.Handle(event) == ui.Cancelled || ui.AsksForHelp(event, false) || event.Key == game.KeyEnter {
		p.loop.Close(p)
	}
}
