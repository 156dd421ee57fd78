package rules

import (
	"slices"
	"strings"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
)

// chance reports whether something with this percentage happens.
func (t *turn) chance(percent int) bool { return percent > 0 && t.step.Roll(100) <= percent }

// strike attacks all eight neighbouring tiles.
func (t *turn) strike() {
	h := t.hero
	flanked := t.flanked(h)
	t.flash(wire.Swing, h.at, 0)
	for _, offset := range terrain.Ring {
		if m := t.level.monsterAt(h.at.Add(offset)); m != nil {
			t.strikeAt(m, m.kind.Dodge(flanked))
		}
	}
}

func (t *turn) strikeAt(m *monster, dodge int) {
	h, name := t.hero, m.kind.Breed().Name
	t.provoke(m)
	if t.chance(dodge) {
		t.flash(wire.Dodge, m.at, 0)
		t.say("The %s dodges.", name)
	} else if m.health -= h.gear.Damage(); m.health <= 0 {
		t.kill(m)
		return
	} else {
		t.wounded = append(t.wounded, m)
		if !slices.Contains(m.woundedBy, h.seat) {
			m.woundedBy = append(m.woundedBy, h.seat)
		}
		t.flash(wire.Hit, m.at, h.gear.Damage())
		t.say("You wound the %s.", name)
	}
	if t.chance(catalogue.CounterChance) {
		t.flash(wire.Counter, m.at, 0)
		t.blow(m, "counters", catalogue.CounterDamage)
	}
}

// flanked counts the jackals beside a hero, apart from the first. In a doorway or hallway it is 0.
func (s *State) flanked(h *hero) int {
	if s.level.Tiles.At(h.at).IsNarrow() {
		return 0
	}
	jackals := 0
	for _, offset := range terrain.Ring {
		if m := s.level.monsterAt(h.at.Add(offset)); m != nil && m.kind == catalogue.Jackal {
			jackals++
		}
	}
	return max(0, jackals-1)
}

// kill gives the monster's points to the hero, and half as many to each other hero who wounded it.
func (t *turn) kill(m *monster) {
	breed := m.kind.Breed()
	t.hero.score += breed.Reward
	t.say("You kill the %s (+%d).", breed.Name, breed.Reward)
	for _, seat := range m.woundedBy {
		if seat != t.hero.seat {
			t.heroes[seat].score += breed.Reward / 2
			t.step.Tell(seat, "You helped %s kill the %s (+%d).", t.step.Name(t.hero.seat), breed.Name, breed.Reward/2)
		}
	}
	t.remove(m)
}

// trample kills a monster by walking onto it. The more health it had, the more the hero loses.
func (t *turn) trample(m *monster) {
	damage, penalty := m.health*catalogue.TrampleDamage, m.health*catalogue.TramplePenalty
	t.hero.score -= penalty
	t.say("You trample the %s (-%d health, -%d points). Strike with e.", m.kind.Breed().Name, damage, penalty)
	t.remove(m)
	t.hero.at = m.at
	t.injure(damage, "killed by trampling "+m.withArticle())
}

func (t *turn) remove(m *monster) {
	t.hero.kills++
	t.flash(wire.Kill, m.at, 0)
	t.level.removeMonster(m)
	t.killedGuardian = t.killedGuardian || m.kind == catalogue.Guardian
	if m.stolen > 0 {
		t.earn(m.stolen)
		t.say("You recover the stolen loot (+%d).", m.stolen)
	}
}

// blow is a monster's attack on the hero, which armour may stop.
func (t *turn) blow(m *monster, verb string, damage int) {
	name := m.kind.Breed().Name
	if t.chance(t.hero.gear.Block()) {
		t.hero.halt()
		t.flash(wire.Block, t.hero.at, 0)
		t.say("The %s %s, but your armour holds.", name, verb)
		return
	}
	t.say("The %s %s (-%d).", name, verb, damage)
	t.injure(damage, "killed by "+m.withArticle())
}

// injure is the only function that takes health from a hero. So only the hero who acts can be hurt.
func (t *turn) injure(damage int, cause string) {
	h := t.hero
	h.halt()
	t.flash(wire.Hurt, h.at, damage)
	if !h.fallen() && damage >= h.health {
		h.cause = cause
	}
	h.health -= damage
}

func (m *monster) withArticle() string {
	switch name := m.kind.Breed().Name; {
	case m.kind == catalogue.Guardian:
		return "the " + name
	case strings.ContainsAny(name[:1], "aeiou"):
		return "an " + name
	default:
		return "a " + name
	}
}
