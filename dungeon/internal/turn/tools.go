package turn

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
)

// hands is the part of a turn that uses a tool.
type hands struct{ *turn }

// tinkerChance is the chance that a tinker keeps a tool after using it.
const tinkerChance = 50

// useTool uses what is in one of the hero's hands, and reports whether that took a turn. A tool
// that would do nothing is kept. Without a tile to aim at, each tool picks its own.
func (t hands) useTool(hand int, aim *terrain.Point) bool {
	h := t.hero
	if hand >= len(h.Tools) { // the move waited for the pace, and the tool has gone
		return false
	}
	tool, near := h.Tools[hand], t.inSight()
	switch {
	case aim != nil && (!h.Sight.Holds(*aim) || aim.Distance(h.At) > catalogue.ThrowRange || !t.Level.Tiles.At(*aim).IsClear()):
		t.say("Aim the %s at open ground in sight, within %d tiles.", tool, catalogue.ThrowRange)
		return false
	case aim == nil && len(near) == 0, tool == catalogue.Horn && !t.Level.HasMonsterWithin(catalogue.HornReach, h.At):
		t.say("No monster is near, so you keep the %s.", tool)
		return false
	}
	if aim == nil {
		aim = new(t.bestAim(tool, near))
	}
	t.say("You use the %s.", tool)
	switch tool {
	case catalogue.Bomb:
		t.explode(*aim)
	case catalogue.Blink:
		t.Release(h)
		t.Place(h, *aim, 0)
		t.from = h.At // so that nothing notices where the hero was
		t.flash(wire.Blast, h.At, 0)
	case catalogue.Horn:
		t.flash(wire.Blast, h.At, catalogue.HornReach)
		t.stun(catalogue.HornReach, catalogue.StunTurns)
	default:
		t.flash(wire.Blast, *aim, 0)
		for _, m := range near {
			if t.distract(m) {
				m.Bait, m.Baited = *aim, catalogue.BaitTurns
			}
		}
	}
	if !h.Has(catalogue.Tinker) || !t.chance(tinkerChance) {
		h.Tools = slices.Delete(h.Tools, hand, hand+1)
	}
	return true
}

// inSight returns the monsters that the hero could throw something at, nearest first.
func (t hands) inSight() []*board.Monster {
	h := t.hero
	near := slices.DeleteFunc(slices.Clone(t.Level.Monsters), func(m *board.Monster) bool {
		return !h.Sight.Holds(m.At) || m.At.Distance(h.At) > catalogue.ThrowRange
	})
	slices.SortStableFunc(near, func(a, b *board.Monster) int { return a.At.Steps(h.At) - b.At.Steps(h.At) })
	return near
}

// bestAim is the nearest monster, or for a blink the tile in sight that is farthest from any.
func (t hands) bestAim(tool catalogue.Item, near []*board.Monster) terrain.Point {
	if tool != catalogue.Blink {
		return near[0].At
	}
	best, most := t.hero.At, 0
	for p := range t.hero.Sight.Points() {
		safety := p.Steps(near[0].At)
		for _, m := range near {
			safety = min(safety, p.Steps(m.At))
		}
		if safety > most && p.Distance(t.hero.At) <= catalogue.ThrowRange && t.IsFree(p) {
			best, most = p, safety
		}
	}
	return best
}

// explode never harms a hero.
func (t hands) explode(at terrain.Point) {
	t.flash(wire.Blast, at, 1)
	for _, m := range slices.Clone(t.Level.Monsters) {
		if m.At.Distance(at) <= 1 {
			t.engage(m)
			t.wound(m, catalogue.BombPower*t.hero.Gear.Damage(), wire.SureHit)
		}
	}
}

func (t *turn) stun(reach, turns int) {
	for _, m := range t.Level.Monsters {
		if m.At.Distance(t.hero.At) <= reach && t.distract(m) {
			m.Stunned = max(m.Stunned, turns)
		}
	}
}

// distract makes a monster forget the blow that it had prepared. It must hunt somebody, whose
// turns then count down its stun. It reports false for the guardian, which nothing distracts.
func (t *turn) distract(m *board.Monster) bool {
	t.engage(m)
	m.WindingUp = false
	return m.Kind != catalogue.Guardian
}
