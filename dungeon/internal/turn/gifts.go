package turn

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
)

// gifts is the part of a turn that depends on them. Each method does nothing for a hero without its
// gift. Charge, dancer and poise are a line each in combat.go, tinker is in tools.go, and medic is
// with reviving, in package rules.
type gifts struct{ *turn }

// reach returns the tiles that a strike covers. A spear adds one in each of four directions.
func (t gifts) reach() []terrain.Point {
	at := t.hero.At
	tiles := make([]terrain.Point, 0, len(terrain.Ring)+len(terrain.Directions))
	for _, offset := range terrain.Ring {
		tiles = append(tiles, at.Add(offset))
	}
	for _, direction := range terrain.Directions {
		if far := at.Add(direction).Add(direction); t.hero.Has(catalogue.Spear) && t.Level.Tiles.HasLine(at, far) {
			tiles = append(tiles, far)
		}
	}
	return tiles
}

// damageTo is the health that the hero's hit takes from a monster.
func (t gifts) damageTo(m *board.Monster) int {
	damage := t.hero.Gear.Damage()
	if t.hero.Poised {
		damage *= 3
	}
	if t.hero.Has(catalogue.Ambush) && m.Health == m.FullHealth {
		damage *= 2
	}
	return damage
}

// knockBack pushes a monster that has just been wounded one tile away, perhaps into lava.
func (t gifts) knockBack(m *board.Monster) {
	if !t.hero.Has(catalogue.Hammer) || m.Kind == catalogue.Guardian || m.Health <= 0 || !slices.Contains(t.wounded, m) || t.IsBusy(m, t.hero) {
		return
	}
	behind := m.At.Add(t.hero.At.Towards(m.At).Sub(t.hero.At))
	if t.Level.Tiles.At(behind) == terrain.Lava {
		t.say("Into the lava!")
		t.wound(m, m.Health, wire.Hit)
	} else if t.IsFree(behind) {
		t.Level.MoveMonster(m, behind)
	}
}

func (t gifts) frenzy() {
	const reach, turns = 2, 3
	if t.hero.Has(catalogue.Frenzy) {
		t.stun(reach, turns)
	}
}

func (t gifts) thorns(m *board.Monster) {
	if h := t.hero; h.Has(catalogue.Thorns) && !h.Fallen() && m.At.Distance(h.At) <= 1 {
		t.wound(m, h.Gear.Damage(), wire.Hit)
	}
}

func (t gifts) greed() {
	if t.hero.Has(catalogue.Greed) && 2*t.hero.Health < t.Health {
		t.heal(t.hero, max(1, t.Health/5))
	}
}

// lastStand reports whether the hero survives a blow that would kill them.
func (t gifts) lastStand() bool {
	h := t.hero
	if !h.Has(catalogue.LastStand) || h.LastStandOn == t.Level.Number {
		return false
	}
	h.LastStandOn, h.Health = t.Level.Number, 1
	t.stun(catalogue.HornReach, catalogue.StunTurns)
	t.say("You make a last stand, and the monsters reel!")
	return true
}

func (t gifts) toast() {
	for _, friend := range t.Heroes {
		if t.hero.Has(catalogue.Toast) && t.isNearFriend(friend) {
			t.heal(friend, catalogue.Healing(t.Health))
		}
	}
}

// shielding is the chance that a friend's shield stops a blow.
func (t gifts) shielding() int {
	if slices.ContainsFunc(t.Heroes, func(friend *board.Hero) bool { return t.isNearFriend(friend) && friend.Has(catalogue.Shield) }) {
		return catalogue.ShieldBlock
	}
	return 0
}

func (t gifts) isNearFriend(h *board.Hero) bool {
	return h != t.hero && h.Active() && h.At.Distance(t.hero.At) <= catalogue.FriendlyReach
}
