package turn

import (
	"strings"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/wire"
)

func (t *turn) pickUp(it *board.Item) {
	h, l := t.hero, &t.Level
	if !t.Wants(h, it) {
		if it.Kind.IsTool() {
			t.say("Your hands are full, so you leave the %s.", it.Kind)
		} else if it.Kind != catalogue.Chest {
			t.say("You have no use for this %s, and leave it.", it.Kind)
		}
		return
	}
	switch best := catalogue.BestGear(l.Number); it.Kind {
	case catalogue.Chest:
		if h.Claim(it, true) {
			t.say("Your share of the chest: +%d and a potion.", catalogue.ChestWorth)
		} else {
			t.say("Your share of the chest: +%d. You can carry no more potions.", catalogue.ChestWorth)
		}
		return // the chest stays, for the others
	case catalogue.Loot:
		l.Loot--
		t.earn(it.Worth)
		t.say("You collect loot (+%d).", it.Worth)
		gifts{t}.greed()
	case catalogue.Key:
		l.Keys++
		t.say("You find a key. It opens any locked door.")
	case catalogue.Potion:
		h.Potions++
		t.say("You find a potion. Press h to drink it.")
	case catalogue.Weapon:
		h.Gear.Weapon = best.Weapon
		t.say("You take up the %s: a strike now does %d damage.", h.Gear.WeaponName(), h.Gear.Damage())
	case catalogue.Armour:
		h.Gear.Armour = best.Armour
		t.say("You put on the %s: it stops %d%% of blows.", h.Gear.ArmourName(), h.Gear.Block())
	default:
		h.Tools = append(h.Tools, it.Kind)
		t.say("You find a tool: %s (%s). %s", it.Kind, wire.ToolKeys[len(h.Tools)-1], it.Kind.Use())
	}
	if t.Teamwork && (it.Kind == catalogue.Weapon || it.Kind == catalogue.Armour) {
		t.shareGear(it.Kind)
	}
	l.RemoveItem(it)
}

func (t *turn) shareGear(kind catalogue.Item) {
	for _, friend := range t.Heroes {
		friend.Gear.Weapon, friend.Gear.Armour = max(friend.Gear.Weapon, t.hero.Gear.Weapon), max(friend.Gear.Armour, t.hero.Gear.Armour)
	}
	if t.Seated() > 1 {
		t.Announce(t.step, "%s finds everybody a better %s.", t.name(), strings.Replace(string(kind), "armour", "suit of armour", 1))
	}
}

func (t *turn) earn(loot int) {
	t.hero.Score += loot
	t.hero.Purse += loot
}

// drink uses a potion, and reports whether that took a turn.
func (t *turn) drink() bool {
	h := t.hero
	healed := min(catalogue.Healing(t.Health), t.Health-h.Health)
	switch {
	case h.Potions == 0:
		t.say("You have no potion.")
		return false
	case healed == 0:
		t.say("You are not hurt.")
		return false
	}
	h.Potions--
	t.heal(h, healed)
	t.say("You drink a potion (+%d health).", healed)
	gifts{t}.toast()
	return true
}

func (t *turn) heal(h *board.Hero, amount int) {
	if amount = min(amount, t.Health-h.Health); amount > 0 {
		h.Health += amount
		t.flash(wire.Healed, h.At, amount)
	}
}
