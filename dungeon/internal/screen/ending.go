package screen

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/universe/universe/game"
)

// drawEnding shows why the game ended, who did what best, and the scores. The player's own score is always among them.
func drawEnding(w *world, pane *game.Canvas) {
	scores := slices.Clone(w.Result.Scores)
	slices.SortStableFunc(scores, func(a, b game.Score) int { return b.Score - a.Score })
	title, style := "D E F E A T", danger
	if slices.ContainsFunc(scores, func(s game.Score) bool { return s.Won }) {
		title, style = "V I C T O R Y", good
	}
	paneWidth, paneHeight := pane.Size()
	width := min(50, paneWidth)
	cause := game.Wrap(w.Result.Text, width-6)
	const otherRows = 7 // the frame, the title, the total, and the lines between
	free := paneHeight - otherRows - len(cause)
	awards := w.View.Awards[:max(0, min(len(w.View.Awards), free-min(len(scores), 3)))]
	rows := max(1, min(len(scores), free-len(awards)))
	height := otherRows + len(cause) + len(awards) + rows
	inside := pane.Sub((paneWidth-width)/2, (paneHeight-height)/2, width, height).Box(game.Style{FG: style.FG})
	c := &column{Canvas: inside.Sub(2, 0, width-6, height-2), y: 2}
	c.Centre(0, title, style)
	for _, line := range cause {
		c.Centre(c.y, line, plain)
		c.y++
	}
	for _, award := range awards {
		c.Text(0, c.y, award.Title, noticed)
		c.pairFrom(len("Collector "), award.Name, award.Deed, plain, quiet)
	}
	c.rule()
	own, total := slices.IndexFunc(scores, func(s game.Score) bool { return s.Seat == w.Seat }), 0
	for rank, score := range scores {
		total += score.Score
		if line := fmt.Sprintf("%2d  %s", rank+1, score.Name); rank == own {
			c.pair(line, strconv.Itoa(score.Score), good, golden)
		} else if rank < rows-1 || rank == rows-1 && own < rows {
			c.pair(line, strconv.Itoa(score.Score), plain, plain)
		}
	}
	c.rule()
	if you := w.View.You; you != nil && len(scores) == 1 {
		c.pair("Monsters killed", strconv.Itoa(you.Kills), strong, golden)
	} else {
		c.pair("Team", strconv.Itoa(total), strong, golden)
	}
}
