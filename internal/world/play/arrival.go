package play

import (
	"encoding/json"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/progress"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/games"
)

// arrival is a packed game that the page is waiting for. The table does not wait.
type arrival struct {
	cancel      func()
	done, total int64
	// mail is kept for the game's screen.
	mail []json.RawMessage
	err  error
}

// keptMail is how much game data may wait for the screen. Later data is lost, as it is on a world that is away.
const keptMail = 256

// findGame opens the screen at once for a built-in game, and for a packed one when it is ready.
func (p *Page) findGame() {
	if p.Table.Digest == "" {
		if g, err := p.Games.Find(p.Table.Game); err == nil {
			p.openScreen(g)
		}
		return
	}
	a := new(arrival)
	p.arrival, a.cancel = a, p.GetPacked(games.Order{
		Name: p.Table.Game, Digest: p.Table.Digest,
		Progress: func(done, total int64) { a.done, a.total = done, total },
		Done: func(g *runner.Game, err error) {
			if a.err = err; err != nil {
				return
			}
			p.arrival = nil
			p.openScreen(g)
			for _, data := range a.mail {
				p.screen.Mail(data) // with no view yet, the screen keeps it for its next ticks
			}
			if p.Table.View.View != nil {
				p.screen.Update(p.Table.View)
			}
		},
	})
}

// drawWithoutScreen says why there is no game to see.
func (p *Page) drawWithoutScreen(f *ui.Frame, r ui.Rect) {
	upper, lower := r.CutTop(r.H/2 + 1)
	row, _ := lower.CutTop(1)
	switch a := p.arrival; {
	case a == nil:
		f.Notice(r, p.Place.MissingGame(p.Table.Game), ui.Warning)
	case a.err != nil:
		f.Notice(upper, ui.Sentence(a.err)+" "+p.Place.MissingGame(p.Table.Game), ui.Warning)
		f.Notice(row, "Press Enter to try again.", ui.Plain)
	case a.done < a.total:
		f.Notice(r, "Fetching "+p.title()+"…", ui.Plain)
		f.Notice(row, progress.Bar(a.done, a.total), ui.Accent)
	default:
		f.Notice(r, "Getting "+p.title()+" ready…", ui.Plain)
	}
}

func (p *Page) title() string {
	if offer, ok := p.Client.Packed(p.Table.Game); ok {
		return offer.Title
	} else if p.screen != nil {
		return p.screen.Game.Title
	}
	return p.Table.Game
}
