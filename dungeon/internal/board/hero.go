package board

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Hero is a seat's piece on the board.
type Hero struct {
	Seat          game.Seat
	At            terrain.Point
	Sight         terrain.Sight
	Health, Score int
	Gear          catalogue.Gear
	Potions       int
	// Purse is the part of the score that came from loot, which a thief can take.
	Purse int
	Tools []catalogue.Item
	// Offer has the gifts from which the hero may pick the next.
	Gifts, Offer []catalogue.Gift
	Poised       bool
	// LastStandOn and RevivedOn are the last levels on which the hero cheated death, and was revived.
	LastStandOn, RevivedOn int
	// Wing is the one that exploring leads to from the hall.
	Wing int
	// Attack is the guardian's at this hero. Respite counts the actions before it aims again.
	Attack  wire.Attack
	Respite int

	// Away is true if the player is idle or disconnected, or has given up the seat.
	Away, Connected, Gone bool
	// IdleSince is when the player last pressed a key. Time spent alone or fallen does not count as
	// idle.
	IdleSince game.Time
	// Returns is when a fallen hero comes back, and Cause is what killed them.
	Returns game.Time
	Cause   string
	// BeyondHelp is true from a revival until the hero next comes back by themselves.
	BeyondHelp bool
	// LivesSpent counts the team's lives that this hero has cost.
	LivesSpent int

	// Ready is the earliest time for the hero's next action. Pending is an action that came too soon.
	Ready   game.Time
	Pending *wire.Move
	// NextMarkNews is when a mark may next be written in everybody's log.
	NextMarkNews game.Time
	Journey
	Deeds
}

// Deeds are counted for the awards at the end.
type Deeds struct{ Kills, Assists, Revivals, TilesFound, GuardianDamage int }

// Journey is a hero's exploring or travelling. The rules find the way, since a view
// holds only the map near its hero. Each step is still a move that the world sends.
type Journey struct {
	Purpose Purpose
	// Route is the steps still to take. It is kept so that each step does not need a new search.
	Route []terrain.Point
	// Chasing is true if the route leads to a monster. The route is followed even if the monster
	// moves.
	Chasing bool
	// Halted makes the rules ignore repeats, until the player chooses a move.
	Halted bool
	Stops  int
	// Threats counts the monsters that were in sight after the last action.
	Threats int
}

// Purpose is the key that began a journey, and the tile that it named.
type Purpose struct {
	Key game.Key
	To  terrain.Point
}

// Halt ends a journey, and stops a held key.
func (j *Journey) Halt() {
	if !j.Halted {
		j.Halted = true
		j.Stops++
	}
}

// Fallen reports whether the hero has no health left.
func (h *Hero) Fallen() bool { return h.Health <= 0 }

// Active reports whether the hero is in the dungeon, as far as monsters are concerned.
func (h *Hero) Active() bool { return !h.Away && !h.Fallen() }

// Has reports whether the hero has picked a gift.
func (h *Hero) Has(gift catalogue.Gift) bool { return slices.Contains(h.Gifts, gift) }

// Claim takes a hero's share of a chest, and reports whether they got the potion too.
func (h *Hero) Claim(chest *Item, withPotion bool) bool {
	chest.Claimed = append(chest.Claimed, h.Seat)
	h.Score += catalogue.ChestWorth
	if !withPotion || h.Potions == catalogue.MostPotions {
		return false
	}
	h.Potions++
	return true
}

// Wants reports whether a hero can use an item. If not, the item stays on the floor for a friend.
func (b *Board) Wants(h *Hero, it *Item) bool {
	switch best := catalogue.BestGear(b.Level.Number); it.Kind {
	case catalogue.Chest:
		return !slices.Contains(it.Claimed, h.Seat)
	case catalogue.Potion:
		return h.Potions < catalogue.MostPotions
	case catalogue.Weapon:
		return h.Gear.Weapon < best.Weapon
	case catalogue.Armour:
		return h.Gear.Armour < best.Armour
	default:
		return !it.Kind.IsTool() || len(h.Tools) < catalogue.MostTools
	}
}

// Release frees a hero's monsters, and drops their pending action and the attack aimed at them.
func (b *Board) Release(h *Hero) {
	h.Pending, h.Attack = nil, wire.Attack{}
	h.Halt()
	for _, m := range b.Level.Monsters {
		if m.Hunts == h.Seat {
			m.Hunt(Nobody)
		}
	}
}

// Flanked counts the jackals beside a hero, apart from the first. In a doorway or hallway it is 0.
func (b *Board) Flanked(h *Hero) int {
	if b.Level.Tiles.At(h.At).IsNarrow() {
		return 0
	}
	jackals := 0
	for _, offset := range terrain.Ring {
		if m := b.Level.MonsterAt(h.At.Add(offset)); m != nil && m.Kind == catalogue.Jackal {
			jackals++
		}
	}
	return max(0, jackals-1)
}
