package rules

import (
	"fmt"
	"slices"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

var honours = []struct {
	title, deed string
	count       func(*board.Hero) int
}{
	{"Slayer", "kills", func(h *board.Hero) int { return h.Kills }},
	{"Rescuer", "revived", func(h *board.Hero) int { return h.Revivals }},
	{"Champion", "to the guardian", func(h *board.Hero) int { return h.GuardianDamage }},
	{"Comrade", "assists", func(h *board.Hero) int { return h.Assists }},
	{"Scout", "tiles found", func(h *board.Hero) int { return h.TilesFound }},
	{"Collector", "in loot", func(h *board.Hero) int { return h.Purse }},
}

// awards names who did each thing best. The earlier seat wins a tie.
func awards(heroes []*board.Hero, table game.Table) []wire.Award {
	var all []wire.Award
	for _, honour := range honours {
		best := slices.MaxFunc(heroes, func(a, b *board.Hero) int { return honour.count(a) - honour.count(b) })
		if count := honour.count(best); count > 0 {
			all = append(all, wire.Award{Title: honour.title, Name: table.Name(best.Seat), Deed: fmt.Sprint(count, " ", honour.deed)})
		}
	}
	return all
}
