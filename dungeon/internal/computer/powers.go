package computer

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
)

func (s situation) has(gift catalogue.Gift) bool { return slices.Contains(s.You.Gifts, gift) }

// pickGift picks at random, so that computer heroes differ from each other.
func (s situation) pickGift() (wire.Move, bool) {
	if len(s.You.Offer) == 0 {
		return wire.Move{}, false
	}
	return wire.Move{Key: wire.GiftKeys[s.r.IntN(len(s.You.Offer))]}, true
}

// charge walks into the only hunter that is beside the hero, if they have that gift.
func (s situation) charge() (wire.Move, bool) {
	for i, direction := range terrain.Directions {
		if m := s.MonsterAt(s.You.Add(direction)); m != nil && m.Intent != wire.Shielded && s.has(catalogue.Charge) {
			return wire.Move{Key: wire.StepKeys[i]}, s.freeBlows(s.You.Point) <= 1
		}
	}
	return wire.Move{}, false
}

// useTool spends a tool on a hard fight, or on any fight when the hero is weak.
func (s situation) useTool() (wire.Move, bool) {
	you, strikesNeeded := s.You, 0
	for i := range s.Monsters {
		if m := &s.Monsters[i]; s.isHunter(m) && m.Distance(you.Point) <= 2 {
			strikesNeeded += (m.Health + you.Damage() - 1) / you.Damage()
		}
	}
	weak := 2*you.Health <= s.FullHealth
	for hand, tool := range you.Tools {
		worthIt := strikesNeeded >= 4 || weak && strikesNeeded >= 2
		if tool == catalogue.Blink {
			worthIt = s.freeBlows(you.Point) >= 2 || weak && s.freeBlows(you.Point) > 0
		}
		if worthIt && !s.skipsTactic() {
			return wire.Move{Key: wire.ToolKeys[hand]}, true
		}
	}
	return wire.Move{}, false
}

// dodgeGuardian leaves the tiles of the guardian's attack, at the last moment that it can. It
// prefers a tile from which it can strike again.
func (s situation) dodgeGuardian() (wire.Move, bool) {
	if len(s.Attacks) == 0 || s.skipsTactic() {
		return wire.Move{}, false
	}
	attack, at := s.Attacks[0], s.You.Point
	isSafe := func(p terrain.Point) bool { return s.isOpen(p) && !attack.Covers(p) }
	isBest := func(p terrain.Point) bool {
		return isSafe(p) && p.Steps(at) <= attack.In && s.count(func(m *wire.Monster) bool { return m.Distance(p) == 1 }) > 0
	}
	var search terrain.Search
	shelter, ok := search.Find(terrain.Around(at, attack.In), at, s.isOpen, isBest)
	if !ok {
		shelter, ok = search.Find(terrain.Around(at, attack.In), at, s.isOpen, isSafe)
	}
	switch path := search.Path(shelter); {
	case !ok || len(path) > attack.In:
		return wire.Move{}, false
	case len(path) < attack.In:
		return wire.Move{Key: wire.Strike}, true
	default:
		return wire.Move{Key: wire.StepKeys[slices.Index(terrain.Directions[:], path[0].Sub(at))]}, true
	}
}
