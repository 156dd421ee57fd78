package screen

import (
	"fmt"
	"slices"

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
		return fmt.Sprintf("The %s winds up. Step back, then strike", v.Monsters[threat].Kind.Breed().Name), game.Orange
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
