package panel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/gamescreen"
	"github.com/universe/universe/internal/screen/ui"
)

// GameLayout divides the body between a game and the log. The log shrinks in a short
// window, and grows in a tall one.
func GameLayout(f *ui.Frame) (screen, below ui.Rect) {
	body := f.Body()
	rows := min(max(4, body.H/8), max(body.H-gamescreen.Height, 1))
	if body.W < gamescreen.Width {
		// A narrow game needs 24 rows, and a narrow log wraps.
		rows = max(min(body.H-24, 8), 1)
	}
	screen, below = body.CutBottom(rows)
	return screen, below.Inset(1, 0)
}

// DrawResult shows how a game ended, and returns the room that is left for the log.
func DrawResult(f *ui.Frame, r ui.Rect, result *game.Result, own game.Seat) ui.Rect {
	rows := min(len(game.Wrap(result.Text, r.W)), 2)
	text, r := r.CutTop(rows)
	f.Paragraph(text, result.Text, game.Style{FG: game.Yellow, Bold: true})
	if len(result.Scores) == 0 {
		return r
	}
	scores := slices.Clone(result.Scores)
	slices.SortStableFunc(scores, func(a, b game.Score) int {
		return cmp.Or(TrueFirst(a.Won, b.Won), cmp.Compare(b.Score, a.Score))
	})
	// With many players, the player's own score comes first, where it cannot be cut off.
	if i := slices.IndexFunc(scores, func(s game.Score) bool { return s.Seat == own }); i > 3 {
		scores = slices.Insert(slices.Delete(slices.Clone(scores), i, i+1), 0, scores[i])
	}
	if f.Describes() {
		describeScores(f, scores, own)
		return r
	}
	var line ui.Line
	for _, score := range scores {
		name := game.Fit(score.Name, 14)
		if score.Won {
			name = "★ " + name
		}
		line = line.Add(name+" ", game.Style{Bold: score.Seat == own}).Add(fmt.Sprint(score.Score), ui.Accent).Add("   ", ui.Plain)
	}
	row, r := r.CutTop(1)
	line[:len(line)-1].Draw(f.In(row), 0, 0)
	return r
}

// TrueFirst compares two booleans for sorting.
func TrueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
