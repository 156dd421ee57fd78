package screen

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// drawBanner writes the most urgent thing along the map's edge, away from the hero.
func drawBanner(w *world, pane *game.Canvas) {
	text, colour := banner(w)
	if text == "" {
		return
	}
	y := 0
	if _, height := pane.Size(); focus(w) != nil && w.Local.camera.cellOf(focus(w).Point).Y < height/3 {
		y = height - 1
	}
	pane.Centre(y, " "+text+" ", game.Style{BG: colour, Bold: true, Reverse: w.Theme == game.Monochrome})
}

func banner(w *world) (string, game.Colour) {
	const (
		titleTime   = 2 * game.Second
		rescueReach = 40 // steps
	)
	v := &w.View
	var you wire.You
	if v.You != nil {
		you = *v.You
	}
	until := func(at game.Time) game.Time { return max(0, (at-w.Now+game.Second-1)/game.Second) }
	threat := slices.IndexFunc(v.Monsters, func(m wire.Monster) bool {
		return m.IsHunting(w.Seat) && (m.Intent == wire.WindingUp || m.Intent == wire.Aiming && m.Distance(you.Point) > 1)
	})
	friend := slices.IndexFunc(v.Heroes, func(h wire.Hero) bool {
		return v.You != nil && !v.Classic && h.Status == wire.Fallen && h.Steps(you.Point) <= rescueReach
	})
	switch {
	case you.Status == wire.Fallen:
		return fmt.Sprintf("Back in %d s. You were %s", until(you.Returns), you.Cause), game.Red
	case v.Goal.Descent != 0:
		return fmt.Sprintf("Everybody goes down in %d s", until(v.Goal.Descent)), game.Cyan
	case you.Status == wire.Away:
		return "You are away, and safe. Move to return", game.Grey
	case threat >= 0 && v.Monsters[threat].Intent == wire.Aiming:
		return "An archer aims at you. Step out of its line", game.Orange
	case threat >= 0:
		return fmt.Sprintf("The %s winds up. Step back", v.Monsters[threat].Kind.Breed().Name), game.Orange
	case you.Potions > 0 && 3*you.Health <= v.FullHealth:
		return "You are badly hurt. Press h to drink a potion", game.Red
	case you.Flanked > 0:
		return "Flanked! Fight jackals from a doorway", game.Orange
	case friend >= 0:
		return fmt.Sprintf("Revive %s, to the %s", game.Fit(v.Heroes[friend].Name, 20), you.Compass(v.Heroes[friend].Point)), game.Cyan
	case w.Preferences["tileset"] == "sprites" && !canShowSprites(w):
		return "Sprites need colour and Unicode", game.Grey
	case w.Clock-w.Local.arrived < titleTime && !v.Classic && !w.Reviewing:
		return fmt.Sprintf("Level %d of %d", v.Level, v.Levels), game.Blue
	}
	return "", game.Default
}

// drawEnding shows the cause and the scores, with one's own however low it ranks.
func drawEnding(w *world, pane *game.Canvas) {
	scores := slices.Clone(w.Result.Scores)
	slices.SortStableFunc(scores, func(a, b game.Score) int { return b.Score - a.Score })
	title, style := "D E F E A T", danger
	if slices.ContainsFunc(scores, func(s game.Score) bool { return s.Won }) {
		title, style = "V I C T O R Y", good
	}
	paneWidth, paneHeight := pane.Size()
	width := min(46, paneWidth)
	cause := game.Wrap(w.Result.Text, width-6)
	const furniture = 7 // the frame, the title, the total, and the lines between
	rows := max(1, min(len(scores), paneHeight-furniture-len(cause)))
	height := furniture + len(cause) + rows
	inside := pane.Sub((paneWidth-width)/2, (paneHeight-height)/2, width, height).Box(game.Style{FG: style.FG})
	c := &column{Canvas: inside.Sub(2, 0, width-6, height-2), y: 2}
	c.Centre(0, title, style)
	for _, line := range cause {
		c.Centre(c.y, line, plain)
		c.y++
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
