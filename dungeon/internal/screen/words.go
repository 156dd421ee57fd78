package screen

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
)

// describe says the position for a screen reader: the danger first, and then the way on.
func describe(w *world) string {
	const mostMonsters = 3
	v, you := &w.View, w.View.You
	if you == nil {
		return fmt.Sprintf("Level %d, with %d monsters left. %s", v.Level, v.Goal.Monsters, strings.Join(v.News[max(0, len(v.News)-1):], ""))
	}
	var parts []string
	if b := cmp.Or(absence(w), warning(w)); b.text != "" {
		parts = append(parts, b.text)
	}
	parts = append(parts, fmt.Sprintf("Health %d of %d", you.Health, v.FullHealth))
	near := nearbyMonsters(w)
	for _, m := range near[:min(len(near), mostMonsters)] {
		parts = append(parts, fmt.Sprintf("%s %d %s", m.Kind.Breed().Name, m.Distance(you.Point), you.Compass(m.Point)))
	}
	var ways []string
	for i, direction := range terrain.Directions {
		if p := you.Add(direction); !v.Map.At(p).IsSolid() && v.MonsterAt(p) == nil && !v.IsUnderAttack(p) {
			ways = append(ways, string(wire.StepKeys[i]))
		}
	}
	parts = append(parts, "Open: "+cmp.Or(strings.Join(ways, ", "), "nothing"))
	if v.Goal.Compass != "" {
		parts = append(parts, compassTarget(v.Goal.Task)+" "+v.Goal.Compass)
	}
	for i, gift := range you.Offer {
		parts = append(parts, fmt.Sprintf("Gift %s, %s: %s", wire.GiftKeys[i], gift, gift.Does()))
	}
	return strings.Join(parts, ". ") + "."
}
