package turn

import (
	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
)

// guardianAnswers is the guardian's part of every turn near it. The team shares its health and
// its phases, but it aims at each hero separately, and the blow lands only after that hero's own
// actions. So a slow player has as much warning as a quick one.
func (t *turn) guardianAnswers() {
	h, g := t.hero, t.Level.Guardian()
	switch {
	case g == nil || g.Phase == 0:
	case h.Attack.In > 1:
		h.Attack.In--
	case h.Attack.In == 1:
		if h.Attack.Covers(h.At) {
			damage := catalogue.AttackDamage + t.Level.Fury
			t.say("The guardian's %s hits you (-%d).", h.Attack.Phase.Attack(), damage)
			t.injure(damage, "killed by the guardian's "+h.Attack.Phase.Attack())
		}
		h.Attack, h.Respite = wire.Attack{}, catalogue.AttackRest
	case h.Respite > 0:
		h.Respite--
	case g.At.Distance(h.At) <= catalogue.GuardianReach && t.Sees(h, g.At):
		h.Attack = wire.Attack{Phase: g.Phase, Point: h.At, In: catalogue.AttackDelay}
		h.Halt()
	}
}

// advancePhase begins the next phase when the guardian has lost another third of its health. It
// leaps across the hall, and calls guards that shield it.
func (t *turn) advancePhase(g *board.Monster) {
	threshold := g.FullHealth * int(catalogue.LastPhase-g.Phase) / int(catalogue.LastPhase)
	if g.Phase == catalogue.LastPhase || g.Health > threshold {
		return
	}
	g.Phase++
	g.Health = threshold
	const leap = 4
	side := terrain.Point{X: leap}
	if g.Phase == catalogue.LastPhase {
		side.X = -leap
	}
	if at, ok := t.NearestTile(t.Level.Stairs.Add(side), t.IsFree); ok {
		t.Level.MoveMonster(g, at)
	}
	t.flash(wire.Blast, g.At, 2)
	kinds := g.Phase.Guards()
	heroes := t.Present()
	for i := range min(2*heroes, 2+heroes*3/2) { // a class's guards must fit in the hall
		if guard := t.Summon(kinds[i%len(kinds)], g.At); guard != nil {
			guard.IsGuard, guard.Asleep = true, false
			t.wounded = append(t.wounded, guard) // so that none attacks before it has been seen
		}
	}
	t.Announce(t.step, "%s drives the guardian back. It calls its guards, and is shielded while they live!", t.name())
}
