package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/match"
	"github.com/universe/universe/internal/ui"
)

// drawResult shows how a game ended, and returns the room that is left for the log.
func drawResult(f *ui.Frame, r ui.Rect, result *game.Result, own game.Seat) ui.Rect {
	rows := min(len(game.Wrap(result.Text, r.W)), 2)
	text, r := r.CutTop(rows)
	f.Paragraph(text, result.Text, game.Style{FG: game.Yellow, Bold: true})
	if len(result.Scores) == 0 {
		return r
	}
	scores := slices.Clone(result.Scores)
	slices.SortStableFunc(scores, func(a, b game.Score) int {
		return cmp.Or(compareBools(b.Won, a.Won), cmp.Compare(b.Score, a.Score))
	})
	// In a large company the player's own score comes first, where it cannot be cut off.
	if i := slices.IndexFunc(scores, func(s game.Score) bool { return s.Seat == own }); i > 3 {
		scores = slices.Insert(slices.Delete(slices.Clone(scores), i, i+1), 0, scores[i])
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

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// review opens a finished game of this universe.
func (s *session) review(table string, seat game.Seat) {
	s.fetch(table, func(record string) {
		s.w.openReview(seat, func() (match.File, error) { return match.Read(s.w.games, strings.NewReader(record)) })
	})
}

// save writes a game of this universe to a file, if there is anywhere to write.
func (s *session) save(table string) {
	switch home := s.w.home; {
	case s.w.download != nil:
		s.fetch(table, func(record string) {
			s.w.download(table, record)
			s.w.flash("The game is in your downloads.", game.Green)
		})
	case home == nil:
		s.w.tell("Save to a file", "This world runs on the universe's machine, so it has no files of yours.\n"+
			"In a browser, add /records/"+table+" to the universe's address to download the game.")
	case s.local != nil:
		home.export(s.local.profile.Dir(), table)
	default:
		s.fetch(table, func(record string) { home.saveAs(table, []byte(record)) })
	}
}
