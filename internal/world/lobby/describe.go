package lobby

import (
	"slices"
	"strconv"

	"github.com/universe/universe/internal/screen/ui"
)

// describeScores lists every game's high scores, because a web page has no cursor to choose one.
func (l *Lobby) describeScores(f *ui.Frame, r ui.Rect) {
	var rows []ui.Line
	for i, score := range slices.Concat(l.tables.Scores, l.tables.BotScores) {
		style := ui.Plain
		if i >= len(l.tables.Scores) {
			score.Name += " (bot)"
		}
		if score.Name == l.Client.Player().Name {
			style = ui.Accent
		}
		rows = append(rows, ui.Styled(score.Name, style).Add(l.title(score.Game), ui.Faint).
			Add(strconv.Itoa(score.Best), style).Add(strconv.Itoa(score.Wins), style))
	}
	if rows != nil {
		f.DescribeTable(f.Panel(r, "High scores", ui.Faint), []string{"Player", "Game", "Best", "Wins"}, rows)
	}
}
