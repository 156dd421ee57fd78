package rules

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/wire"
)

// wants reports whether a hero can use an item. If not, the item stays on the floor for a friend.
func (s *State) wants(h *hero, it *item) bool {
	switch best := catalogue.BestGear(s.level.number); it.Kind {
	case catalogue.Chest:
		return !slices.Contains(it.claimed, h.seat)
	case catalogue.Potion:
		return h.potions < catalogue.MostPotions
	case catalogue.Weapon:
		return h.gear.Weapon < best.Weapon
	case catalogue.Armour:
		return h.gear.Armour < best.Armour
	default:
		return true
	}
}

func (t *turn) pickUp(it *item) {
	h, l := t.hero, &t.level
	if !t.wants(h, it) {
		if it.Kind != catalogue.Chest {
			t.say("You have no use for this %s, and leave it.", it.Kind)
		}
		return
	}
	switch best := catalogue.BestGear(l.number); it.Kind {
	case catalogue.Chest:
		if h.claim(it) {
			t.say("Your share of the chest: +%d and a potion.", catalogue.ChestWorth)
		} else {
			t.say("Your share of the chest: +%d. You can carry no more potions.", catalogue.ChestWorth)
		}
		return // the chest stays, for the others
	case catalogue.Loot:
		l.loot--
		t.earn(it.Worth)
		t.say("You collect loot (+%d).", it.Worth)
	case catalogue.Key:
		l.keys++
		t.say("You find a key. It opens any locked door.")
	case catalogue.Potion:
		h.potions++
		t.say("You find a potion. Press h to drink it.")
	case catalogue.Weapon:
		h.gear.Weapon = best.Weapon
		t.say("You take up the %s: a strike now does %d damage.", h.gear.WeaponName(), h.gear.Damage())
	case catalogue.Armour:
		h.gear.Armour = best.Armour
		t.say("You put on the %s: it stops %d%% of blows.", h.gear.ArmourName(), h.gear.Block())
	}
	l.removeItem(it)
}

func (t *turn) earn(loot int) {
	t.hero.score += loot
	t.hero.purse += loot
}

// claim takes a hero's share of a chest, and reports whether they had room for the potion.
func (h *hero) claim(chest *item) bool {
	chest.claimed = append(chest.claimed, h.seat)
	h.score += catalogue.ChestWorth
	if h.potions == catalogue.MostPotions {
		return false
	}
	h.potions++
	return true
}

// drink uses a potion, and reports whether that took a turn.
func (t *turn) drink() bool {
	h := t.hero
	healed := min(catalogue.Healing(t.health), t.health-h.health)
	switch {
	case h.potions == 0:
		t.say("You have no potion.")
		return false
	case healed == 0:
		t.say("You are not hurt.")
		return false
	}
	h.potions--
	h.health += healed
	t.flash(wire.Healed, h.at, healed)
	t.say("You drink a potion (+%d health).", healed)
	return true
}
