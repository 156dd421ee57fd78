package turn

import (
	"slices"
	"strings"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/wire"
)

// chance reports whether something with this percentage happens.
func (t *turn) chance(percent int) bool { return percent > 0 && t.step.Roll(100) <= percent }

// strike attacks all eight neighbouring tiles.
func (t *turn) strike() {
	h := t.hero
	flanked, targets := t.Flanked(h), t.targets()
	t.flash(wire.Swing, h.At, 0)
	for _, m := range targets {
		t.strikeAt(m, m.Kind.Dodge(flanked))
	}
	h.Poised = len(targets) == 0 && h.Has(catalogue.Poise)
}

// targets returns the monsters that a strike reaches.
func (t *turn) targets() []*board.Monster {
	var targets []*board.Monster
	for _, p := range (gifts{t}).reach() {
		if m := t.Level.MonsterAt(p); m != nil {
			targets = append(targets, m)
		}
	}
	return targets
}

func (t *turn) strikeAt(m *board.Monster, dodge int) {
	exposed := t.IsExposed(m, t.hero)
	t.engage(m)
	switch {
	case exposed:
		t.wound(m, gifts{t}.damageTo(m), wire.SureHit)
	case t.chance(dodge):
		t.flash(wire.Dodge, m.At, 0)
		t.say("The %s dodges.", m.Kind.Breed().Name)
	default:
		t.wound(m, gifts{t}.damageTo(m), wire.Hit)
	}
	gifts{t}.knockBack(m)
	if m.Health > 0 && !exposed && m.At.Distance(t.hero.At) <= 1 && t.chance(catalogue.CounterChance) {
		t.flash(wire.Counter, m.At, 0)
		t.blow(m, "counters", catalogue.CounterDamage)
	}
}

// engage turns a monster on the hero, unless a friend is keeping it busy.
func (t *turn) engage(m *board.Monster) {
	if !t.IsBusy(m, t.hero) {
		t.provoke(m)
	}
}

// wound takes health from a monster, which may kill it.
func (t *turn) wound(m *board.Monster, damage int, effect wire.Effect) {
	h, name := t.hero, m.Kind.Breed().Name
	if t.Level.IsShielded(m) {
		t.flash(wire.Block, m.At, 0)
		t.say("The guardian is shielded. Kill its guards.")
		return
	}
	m.Health -= damage
	if m.Phase > 0 {
		h.GuardianDamage += damage
		t.advancePhase(m)
	}
	if m.Health <= 0 {
		t.kill(m)
		return
	}
	t.wounded = append(t.wounded, m)
	if !slices.Contains(m.WoundedBy, h.Seat) {
		m.WoundedBy = append(m.WoundedBy, h.Seat)
	}
	t.flash(effect, m.At, damage)
	if t.IsBusy(m, h) {
		t.say("A sure hit: the %s is busy with %s.", name, t.step.Name(m.Hunts))
	} else {
		t.say("You wound the %s.", name)
	}
}

// kill gives the monster's points to the hero, and half as many to each other hero who wounded it.
func (t *turn) kill(m *board.Monster) {
	breed := m.Kind.Breed()
	t.hero.Score += breed.Reward
	t.say("You kill the %s (+%d).", breed.Name, breed.Reward)
	for _, seat := range m.WoundedBy {
		if seat != t.hero.Seat {
			t.Heroes[seat].Score += breed.Reward / 2
			t.Heroes[seat].Assists++
			t.step.Tell(seat, "You helped %s kill the %s (+%d).", t.step.Name(t.hero.Seat), breed.Name, breed.Reward/2)
		}
	}
	t.remove(m)
	gifts{t}.frenzy()
	if t.Level.Theme == catalogue.Crypt && m.Kind != catalogue.Skeleton && t.chance(catalogue.RiseChance) {
		t.wounded = append(t.wounded, t.Level.AddMonster(catalogue.Skeleton, m.At, catalogue.Skeleton.Health(t.Level.Number)))
		t.say("It rises as a skeleton!")
	}
}

// bump is walking into a monster that cannot be trampled.
func (t *turn) bump(m *board.Monster) {
	t.engage(m)
	if t.hero.Has(catalogue.Charge) {
		t.wound(m, gifts{t}.damageTo(m), wire.SureHit)
		t.hero.Poised = false
		return
	}
	t.say("Walking into the %s hurts (-%d). Strike with e.", m.Kind.Breed().Name, catalogue.BumpDamage)
	t.injure(catalogue.BumpDamage, "killed by walking into "+withArticle(m))
}

// trample kills a monster by walking onto it. The more health it had, the more the hero loses.
func (t *turn) trample(m *board.Monster) {
	damage, penalty := m.Health*catalogue.TrampleDamage, m.Health*catalogue.TramplePenalty
	t.hero.Score -= penalty
	t.say("You trample the %s (-%d health, -%d points). Strike with e.", m.Kind.Breed().Name, damage, penalty)
	t.remove(m)
	t.hero.At = m.At
	t.injure(damage, "killed by trampling "+withArticle(m))
}

func (t *turn) remove(m *board.Monster) {
	t.hero.Kills++
	t.flash(wire.Kill, m.At, 0)
	t.Level.RemoveMonster(m)
	t.KilledGuardian = t.KilledGuardian || m.Kind == catalogue.Guardian
	if m.Stolen > 0 {
		t.earn(m.Stolen)
		t.say("You recover the stolen loot (+%d).", m.Stolen)
	}
}

// attack is a monster's own blow, which a counter is not.
func (t *turn) attack(m *board.Monster, verb string, damage int) {
	if t.hero.Has(catalogue.Dancer) && t.hero.At != t.from {
		t.say("You dance past the %s's blow.", m.Kind.Breed().Name)
		return
	}
	t.blow(m, verb, damage+t.Level.Fury)
}

// blow hurts the hero, unless armour stops it.
func (t *turn) blow(m *board.Monster, verb string, damage int) {
	name := m.Kind.Breed().Name
	if t.chance(t.hero.Gear.Block() + gifts{t}.shielding()) {
		t.hero.Halt()
		t.flash(wire.Block, t.hero.At, 0)
		t.say("The %s %s, but your armour holds.", name, verb)
		return
	}
	t.say("The %s %s (-%d).", name, verb, damage)
	t.injure(damage, "killed by "+withArticle(m))
	gifts{t}.thorns(m)
}

// injure is the only function that takes health from a hero. So only the hero who acts can be hurt.
func (t *turn) injure(damage int, cause string) {
	h := t.hero
	h.Halt()
	t.flash(wire.Hurt, h.At, damage)
	if !h.Fallen() && damage >= h.Health {
		if (gifts{t}).lastStand() {
			return
		}
		h.Cause = cause
	}
	h.Health -= damage
}

func withArticle(m *board.Monster) string {
	switch name := m.Kind.Breed().Name; {
	case m.Kind == catalogue.Guardian:
		return "the " + name
	case strings.ContainsAny(name[:1], "aeiou"):
		return "an " + name
	default:
		return "a " + name
	}
}
