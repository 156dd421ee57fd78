package world

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// reader is a page of text.
type reader struct {
	w             *world
	title, detail string
	pager         ui.Pager
}

func (w *world) read(title, detail string, lines []ui.Line) *reader {
	r := &reader{w: w, title: title, detail: detail, pager: ui.Pager{Lines: lines}}
	w.open(r)
	return r
}

func (r *reader) draw(f *ui.Frame) {
	f.Title(r.title, r.detail, "")
	body := f.Body().Inset(1, 0)
	_, body = body.CutTop(1)
	r.pager.Draw(f, body.Centre(100, body.H))
	f.Hints([]game.Control{
		{Keys: []game.Key{game.KeyUp, game.KeyDown}, Does: "scroll"},
		{Keys: []game.Key{display.KeyPageUp, display.KeyPageDown}, Does: "page"},
	}, ui.HintBack)
}

func (r *reader) handle(event display.Event) {
	if r.pager.Handle(event) == ui.Cancelled || asksForHelp(event, false) || event.Key == game.KeyEnter {
		r.w.close(r)
	}
}
