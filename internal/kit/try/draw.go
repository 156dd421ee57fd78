package try

import (
	"fmt"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/gamescreen"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/panel"
)

// narrowestPane is the least room beside the game in which the pane goes there.
const narrowestPane = 48

// Draw implements [ui.Page].
func (p *page) Draw(f *ui.Frame) {
	p.drawTitle(f)
	p.drawHints(f)
	if p.table == nil {
		if p.problem != nil {
			p.problem.draw(f, f.Body())
		} else {
			f.Notice(f.Body(), "Building your game. The first time takes longest.", ui.Faint)
		}
		return
	}
	above, below := f.Body().CutBottom(min(max(f.Body().H-gamescreen.Height, 0), max(4, f.Body().H/3)))
	if width := f.All().W; width >= gamescreen.Width+narrowestPane {
		above, below = f.Body().CutLeft(max(gamescreen.Width, width*3/5))
	} else if p.pane.open {
		p.drawPane(f, f.Body())
		return
	}
	if p.problem != nil {
		p.problem.draw(f, above)
	} else {
		s := p.seats[p.shown]
		s.screen.Draw(f, above)
		p.checkScreen(s)
	}
	if result := p.table.match.Result; result != nil {
		rest := panel.DrawResult(f, below.Inset(1, 0), result, p.seats[p.shown].Seat)
		_, below = below.CutTop(below.H - rest.H)
	}
	p.drawPane(f, below)
}

// drawTitle lists the seats, or only the one that is shown if there are too many.
func (p *page) drawTitle(f *ui.Frame) {
	status, heading := p.status(), game.Fit(p.title, 20)
	f.Title(heading, "", status)
	var all, one ui.Line
	for i, s := range p.seats {
		name := nameOf(s.Seat, &p.table.match.Status, "spectator")
		if info := p.table.match.Seat(s.Seat); info.Gone {
			name += " (left)"
		} else if s.Seat != game.Spectator && !info.Present {
			name += " (away)"
		}
		span := ui.Span{Text: " " + name + " ", Style: game.Style{FG: game.Grey, BG: game.Panel, Reverse: f.Theme == game.Monochrome}}
		if i == p.shown {
			span.Style = game.Style{FG: game.Yellow, Bold: true, Reverse: f.Theme != game.Monochrome}
			one = ui.Line{span}
		}
		all = append(all, span)
	}
	x := game.Width(heading) + 3
	if x+game.Width(all.String()+status)+2 > f.All().W {
		all = one
	}
	all.Draw(f.Canvas, x, 0)
}

func (p *page) status() string {
	switch {
	case !p.building.IsZero():
		return fmt.Sprintf("building… %d s", int(time.Since(p.building).Seconds()))
	case p.stale && p.problem == nil:
		return "an old build: the new one failed"
	case time.Now().Before(p.newsUntil):
		return p.news
	case p.table != nil && p.problem == nil && !p.running():
		return "paused"
	case p.folder != "":
		return "save a file to reload"
	}
	return ""
}

func (p *page) drawHints(f *ui.Frame) {
	seat, inspect := ui.Hint(game.KeyTab, "seat"), ui.Hint(game.KeyEscape, "inspect")
	back, quit := ui.Hint(display.KeyPageUp, "back"), ui.Hint("q", "quit")
	switch {
	case p.table == nil:
		f.Hints(nil, quit)
	case p.pane.open:
		step := game.Control{Keys: []game.Key{game.KeyLeft, game.KeyRight}, Does: "step"}
		f.Hints([]game.Control{step, ui.HintScroll, seat, ui.Hint("n", "new game"), quit}, ui.HintHelp, ui.Hint(game.KeyEscape, "close"))
	case p.problem != nil:
		f.Hints([]game.Control{ui.Hint(game.KeyEnter, "play on"), back, ui.Hint("n", "new game"), quit}, inspect, ui.HintHelp)
	case p.table.woundBack():
		f.Hints([]game.Control{back, ui.Hint(display.KeyPageDown, "forward"), {Label: "any key", Does: "play on"}}, seat, inspect, ui.HintHelp)
	case p.table.match.Result != nil:
		f.Hints([]game.Control{ui.Hint("r", "play again"), ui.Hint("f", "save"), back}, seat, inspect, ui.HintHelp)
	default:
		controls := p.seats[p.shown].screen.Controls()
		if p.game.HasComputer && !p.gameUses(addComputerKey) && p.table.match.Begun {
			controls = append(controls[:len(controls):len(controls)], ui.Hint(addComputerKey, "computer"))
		}
		f.Hints(append(controls[:len(controls):len(controls)], back), seat, inspect, ui.HintHelp)
	}
}
