package screen

import (
	"fmt"
	"slices"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

const (
	sparkLife = 400 * game.Millisecond
	swingLife = 120 * game.Millisecond
)

// spark is a flash that is being shown.
type spark struct {
	wire.Flash
	since game.Time
}

// kindleSparks starts showing the flashes that the last view did not have.
func kindleSparks(w *world, previous wire.View) {
	l := &w.Local
	l.sparks = slices.DeleteFunc(l.sparks, func(s spark) bool { return w.Clock-s.since >= sparkLife })
	for _, flash := range w.View.Flashes {
		if previous.Level != 0 && !slices.Contains(previous.Flashes, flash) {
			l.sparks = append(l.sparks, spark{flash, w.Clock})
		}
	}
}

func (s *scene) drawSparks() {
	for _, spark := range s.Local.sparks {
		age := s.Clock - spark.since
		switch {
		case age >= sparkLife || !s.shown.Holds(spark.Point):
		case spark.Effect == wire.Swing && age < swingLife:
			s.drawSwing(spark.Point)
		case spark.Effect == wire.Counter && age < sparkLife/2: // it comes after the hit or the dodge
		case spark.Effect == wire.Kill && s.isOccupied(spark.Point):
		case spark.Effect != wire.Swing:
			text, colour := spark.label()
			s.set.label(s.tile(spark.Point), text, colour)
		}
	}
}

func (s spark) label() (string, game.Colour) {
	amount := func(sign string) string {
		if s.Amount < 1 || s.Amount > 9 {
			return sign + sign
		}
		return fmt.Sprint(sign, s.Amount)
	}
	switch s.Effect {
	case wire.Hit:
		return amount("-"), game.White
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
		if p := at.Add(offset); s.Local.chart.At(p).IsClear() && !s.isOccupied(p) {
			s.set.label(s.tile(p), arcs[i], game.Panel)
		}
	}
}

func (s *scene) isOccupied(p terrain.Point) bool {
	return s.View.MonsterAt(p) != nil || slices.ContainsFunc(s.View.Heroes, func(h wire.Hero) bool { return h.Point == p })
}
