package screen

import (
	"fmt"
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

const (
	animationTime = 400 * game.Millisecond
	swingLife     = 120 * game.Millisecond
)

// animation is a flash that is being shown.
type animation struct {
	wire.Flash
	since game.Time
}

// startAnimations starts showing the flashes that the last view did not have.
func startAnimations(w *world, previous wire.View) {
	l := &w.Local
	l.animations = slices.DeleteFunc(l.animations, func(s animation) bool { return w.Clock-s.since >= animationTime })
	for _, flash := range w.View.Flashes {
		if previous.Level != 0 && !slices.Contains(previous.Flashes, flash) {
			l.animations = append(l.animations, animation{flash, w.Clock})
		}
	}
}

func (s *scene) drawAnimations() {
	for _, animation := range s.Local.animations {
		age := s.Clock - animation.since
		switch {
		case age >= animationTime || !s.shown.Holds(animation.Point):
		case animation.Effect == wire.Swing && age < swingLife && s.isFocus(animation.Point): // a crowd's would hide the fight
			s.drawSwing(animation.Point)
		case animation.Effect == wire.Blast:
			s.drawBlast(animation.Point, min(animation.Amount, int(age/swingLife)+1))
		case animation.Effect == wire.Counter && age < animationTime/2: // it comes after the hit or the dodge
		case animation.Effect == wire.Kill && s.isOccupied(animation.Point):
		case s.isGuardianOfCrowd(animation.Point): // it is hit so often that it would never be seen
		case animation.Effect != wire.Swing:
			text, colour := animation.label()
			s.set.Label(s.tile(animation.Point), text, colour)
		}
	}
}

func (s animation) label() (string, game.Colour) {
	amount := func(sign string) string {
		if s.Amount < 1 || s.Amount > 9 {
			return sign + sign
		}
		return fmt.Sprint(sign, s.Amount)
	}
	switch s.Effect {
	case wire.Hit:
		return amount("-"), game.White
	case wire.SureHit:
		return amount("*"), game.Yellow
	case wire.Hurt:
		return amount("-"), game.Orange
	case wire.Healed:
		return amount("+"), game.Cyan
	case wire.Dodge:
		return "~~", game.Grey
	case wire.Counter:
		return "!!", game.Orange
	case wire.Block:
		return "{}", game.Cyan
	default:
		return "><", game.White
	}
}

// drawSwing shows a strike's reach on the empty tiles round a hero.
func (s *scene) drawSwing(at terrain.Point) {
	arcs := [len(terrain.Ring)]string{"--", "\\ ", "| ", "/ ", "--", " \\", " |", " /"}
	for i, offset := range terrain.Ring {
		if p := at.Add(offset); s.isBare(p) {
			s.set.Label(s.tile(p), arcs[i], game.Panel)
		}
	}
}

// drawBlast shows a ring of sparks.
func (s *scene) drawBlast(at terrain.Point, radius int) {
	for p := range terrain.Around(at, max(radius, 1)).Points() {
		if p.Distance(at) == max(radius, 1) && s.isBare(p) {
			s.set.Label(s.tile(p), "**", game.Magenta)
		}
	}
}

// isBare reports whether a tile has nothing that an animation must not hide.
func (s *scene) isBare(p terrain.Point) bool {
	return s.Local.knownMap.At(p).IsClear() && !s.isOccupied(p) && !s.View.IsUnderAttack(p)
}

func (s *scene) isFocus(p terrain.Point) bool {
	return focus(s.world) != nil && focus(s.world).Point == p
}

func (s *scene) isGuardianOfCrowd(p terrain.Point) bool {
	const crowd = 3
	m := s.View.MonsterAt(p)
	return m != nil && m.Kind == catalogue.Guardian && len(s.View.Heroes) >= crowd
}

func (s *scene) isOccupied(p terrain.Point) bool {
	return s.View.MonsterAt(p) != nil || slices.ContainsFunc(s.View.Heroes, func(h wire.Hero) bool { return h.Point == p })
}
