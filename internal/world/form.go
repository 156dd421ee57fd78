package world

import (
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// form is the page for a [ui.Form].
type form struct {
	*ui.Form
	w             *world
	title, detail string
	accepted      func()
	// keeps makes Esc accept too, where there is nothing to start and so nothing to cancel.
	keeps bool
	// game is the one that the help key explains, if any.
	game *runner.Game
}

func (p *form) draw(f *ui.Frame) {
	f.Title(p.title, p.detail, "")
	body := f.Body().Inset(1, 1)
	p.Draw(f, body.Centre(76, body.H))
	if p.Typing() {
		f.Hints(p.Controls(), ui.HintBack)
	} else {
		f.Hints(p.Controls(), hintHelp, ui.HintBack)
	}
}

func (p *form) handle(event display.Event) {
	if asksForHelp(event, p.Typing()) {
		p.w.showInstructions(p.game)
		return
	}
	wasRefused := p.Problem != ""
	outcome := p.Handle(event)
	if outcome == ui.Cancelled && p.keeps && !wasRefused {
		if outcome = p.Accept(); outcome != ui.Chosen {
			p.Problem += " (Esc again drops the changes.)"
		}
	}
	if outcome == ui.Chosen || outcome == ui.Cancelled {
		p.w.close(p)
	}
	if outcome == ui.Chosen {
		p.accepted()
	}
}
