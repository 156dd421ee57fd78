package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// A banner is a sentence or two along the map's edge. The zero banner shows nothing.
type banner struct {
	text   string
	colour game.Colour
}

// drawBanner writes the most urgent banner away from the hero, on as many lines as it needs. It
// returns the cells that are left for the map.
func drawBanner(w *world, pane *game.Canvas) terrain.Rect {
	width, height := pane.Size()
	b, left := mostUrgent(w), terrain.Rect{Max: terrain.Point{X: width, Y: height}}
	if b.text == "" {
		return left
	}
	lines, top := game.Wrap(b.text, max(1, width-2)), 0
	if hero := focus(w); hero != nil && !isProjector(w) && w.Local.camera.cellOf(hero.Point).Y < height/3 {
		top = height - len(lines)
		left.Max.Y = top
	} else {
		left.Min.Y = len(lines)
	}
	style := game.Style{BG: b.colour, Bold: true, Reverse: w.Theme == game.Monochrome}
	if len(lines) > 1 {
		pane.Sub(0, top, width, len(lines)).Fill(style)
	}
	for y, line := range lines {
		pane.Centre(top+y, " "+line+" ", style)
	}
	return left
}

func mostUrgent(w *world) banner {
	if w.View.You == nil {
		return cmp.Or(countdown(w), title(w))
	}
	return cmp.Or(absence(w), warning(w), countdown(w), callForHelp(w), tip(w), title(w), plates(w))
}

func secondsUntil(w *world, at game.Time) int {
	return int(max(0, (at-w.Now+game.Second-1)/game.Second))
}

// press says how to use a control: by its key, or on a phone by its button.
func press(w *world, c game.Control) string {
	if w.Touch {
		return "Tap " + c.Does
	}
	return "Press " + string(c.Keys[0])
}

func absence(w *world) banner {
	switch you := w.View.You; {
	case you.Status == wire.Away:
		return banner{"You are away, and safe. Move to return", game.Grey}
	case you.Status != wire.Fallen:
		return banner{}
	case w.View.IsShared() && !you.BeyondHelp && len(w.View.Heroes) > 1:
		return banner{fmt.Sprintf("You were %s. Friends have %d s to revive you", you.Cause, secondsUntil(w, you.Returns)), game.Red}
	default:
		return banner{fmt.Sprintf("Back in %d s. You were %s", secondsUntil(w, you.Returns), you.Cause), game.Red}
	}
}

func warning(w *world) banner {
	v, you := &w.View, w.View.You
	threat := slices.IndexFunc(v.Monsters, func(m wire.Monster) bool {
		return m.IsHunting(w.Seat) && (m.Intent == wire.WindingUp || m.Intent == wire.Aiming && m.Distance(you.Point) > 1)
	})
	switch {
	case v.IsUnderAttack(you.Point) && v.Attacks[0].In == 1:
		return banner{fmt.Sprintf("The %s lands now! Step off the marks", v.Attacks[0].Phase.Attack()), game.Red}
	case v.IsUnderAttack(you.Point):
		return banner{fmt.Sprintf("A %s in %d moves. Get off the marks", v.Attacks[0].Phase.Attack(), v.Attacks[0].In), game.Orange}
	case threat >= 0 && v.Monsters[threat].Intent == wire.Aiming:
		return banner{"An archer aims at you. Step out of its line", game.Orange}
	case threat >= 0:
		return banner{fmt.Sprintf("The %s winds up. Step back, then strike", v.Monsters[threat].Kind.Breed().Name), game.Orange}
	case you.Potions > 0 && 3*you.Health <= v.FullHealth:
		return banner{"You are badly hurt. " + press(w, healControl) + " to drink a potion", game.Red}
	case you.Flanked > 0:
		return banner{"Flanked! Fight jackals from a doorway", game.Orange}
	}
	return banner{}
}

func countdown(w *world) banner {
	if w.View.Goal.Descent == 0 {
		return banner{}
	}
	return banner{fmt.Sprintf("Everybody goes down in %d s", secondsUntil(w, w.View.Goal.Descent)), game.Cyan}
}

func callForHelp(w *world) banner {
	const reach = 40 // steps
	you := w.View.You
	for _, h := range otherHeroes(w) {
		if !w.View.Classic && h.Status == wire.Fallen && !h.BeyondHelp && h.Steps(you.Point) <= reach {
			return banner{fmt.Sprintf("Step beside %s to revive them: %s", game.Fit(h.Name, 20), you.Compass(h.Point)), game.Cyan}
		}
	}
	return banner{}
}

// title names a new level, and says what is different about it.
func title(w *world) banner {
	const shown = 5 * game.Second
	switch v := &w.View; {
	case w.Preferences["tileset"] == "sprites" && !canShowSprites(w):
		return banner{"Sprites need colour and Unicode", game.Grey}
	case v.Goal.Guardian.Guards > 0:
		return banner{"The guardian is shielded. Kill its guards", game.Cyan}
	case w.Clock-w.Local.arrived >= shown || v.Classic || w.Reviewing:
		return banner{}
	case v.Theme == "":
		return banner{fmt.Sprintf("Level %d of %d", v.Level, v.Levels), game.Blue}
	default:
		return banner{strings.TrimSpace(fmt.Sprintf("Level %d of %d: the %s. %s", v.Level, v.Levels, v.Theme, v.Theme.Warning())), game.Blue}
	}
}

// plates says what the vault needs, while somebody nearby is on one of its plates.
func plates(w *world) banner {
	const near = 12
	v := &w.View
	if v.Vault == nil || v.Vault.Gate.Distance(v.You.Point) > near {
		return banner{}
	}
	switch i := slices.IndexFunc(v.Heroes, func(h wire.Hero) bool { return slices.Contains(v.Vault.Plates[:], h.Point) }); {
	case i < 0:
		return banner{}
	case len(v.Heroes) == 1:
		return banner{"The plates need two. Alone, force the gate", game.Yellow}
	case v.Heroes[i].Seat == w.Seat:
		return banner{"A friend on the other plate opens the vault", game.Yellow}
	default:
		return banner{game.Fit(v.Heroes[i].Name, 20) + " is on a plate. Stand on the other to open the vault", game.Yellow}
	}
}
