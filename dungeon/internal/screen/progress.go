package screen

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Progress sums up a table for the teacher: the team first, then the best heroes' health.
func Progress(v wire.View) []game.Gauge {
	const mostHeroes = 4
	var gauges []game.Gauge
	if !v.Classic {
		gauges = append(gauges, game.Gauge{Label: "Level", Colour: game.Blue, Done: v.Level, Of: v.Levels})
	}
	if v.IsShared() {
		gauges = append(gauges, game.Gauge{Label: "Lives", Colour: game.Yellow, Done: v.Lives.Left, Of: v.Lives.Of})
	}
	gauges = append(gauges, game.Gauge{Label: "Monsters", Colour: game.Red, Done: v.Goal.Killed, Of: v.Goal.Killed + v.Goal.Monsters})
	heroes := slices.SortedStableFunc(slices.Values(v.Heroes), func(a, b wire.Hero) int { return b.Score - a.Score })
	for _, h := range heroes[:min(len(heroes), mostHeroes)] {
		gauges = append(gauges, game.Gauge{Label: h.Name, Colour: game.Green, Done: h.Health, Of: v.FullHealth})
	}
	return gauges
}
