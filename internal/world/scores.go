package world

import (
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

func (l *lobby) drawScores(f *ui.Frame, r ui.Rect) {
	if r.H < 4 {
		return
	}
	name, me := l.currentGame(), l.s.client.Player().Name
	inside := f.Panel(r, "High scores", game.Style{FG: game.Grey, Dim: true})
	scores := slices.DeleteFunc(slices.Clone(l.tables.Scores), func(s protocol.HighScore) bool { return s.Game != name })
	if len(scores) == 0 {
		f.Notice(inside, "None yet for "+l.s.w.titleOf(name)+".", ui.Faint)
		return
	}
	// The player's own line takes the last row if it would be out of sight.
	if own := slices.IndexFunc(scores, func(s protocol.HighScore) bool { return s.Name == me }); own >= inside.H-1 {
		scores[inside.H-2] = scores[own]
	}
	c, nameWidth := f.In(inside), inside.W-len("  best wins")
	c.Text(0, 0, ui.Pad(l.s.w.titleOf(name), nameWidth)+"  best wins", game.Style{FG: game.Grey, Bold: true})
	for i, score := range scores {
		style := ui.Plain
		if score.Name == me {
			style = ui.Accent
		}
		c.Text(0, i+1, fmt.Sprintf("%s%6d%5d", ui.Pad(score.Name, nameWidth), score.Best, score.Wins), style)
	}
}
