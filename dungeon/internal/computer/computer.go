// Package computer plays a hero. It sees only the view that a person's world gets, and
// remembers nothing between moves. It finds its way with the explore key, so its own code is
// about fighting.
package computer

import (
	"math/rand/v2"
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Careful is the computer hero. It heals, steps away from blows that it can see coming, meets
// packs in doorways, picks gifts, uses tools, goes to a fallen friend and keeps with its group.
func Careful(view wire.View, _ game.Seat, r *rand.Rand) (wire.Move, bool) {
	s := situation{&view, r}
	return s.choose(s.pickGift, s.dodgeGuardian, s.useTool, s.fight, s.rescue, s.pressPlate, s.keepUp)
}

// Plain is like [Careful], but picks no gift and uses no tool.
func Plain(view wire.View, _ game.Seat, r *rand.Rand) (wire.Move, bool) {
	s := situation{&view, r}
	return s.choose(s.dodgeGuardian, s.fight, s.rescue, s.pressPlate, s.keepUp)
}

// Loner is like [Careful], but explores where no friend is.
func Loner(view wire.View, _ game.Seat, r *rand.Rand) (wire.Move, bool) {
	s := situation{&view, r}
	return s.choose(s.pickGift, s.dodgeGuardian, s.useTool, s.fight, s.rescue, s.pressPlate, s.scatter)
}

// Stubborn fights wherever it is, and never steps away. Comparing it with [Careful] shows
// how much tactics matter.
func Stubborn(view wire.View, _ game.Seat, r *rand.Rand) (wire.Move, bool) {
	s := situation{&view, r}
	return s.choose(s.pickGift, s.heal, s.strike)
}

// Reckless walks onto every monster that it can, and never heals. It measures how hard the
// dungeon is for a player who uses no tactics.
func Reckless(view wire.View, _ game.Seat, r *rand.Rand) (wire.Move, bool) {
	s := situation{&view, r}
	return s.choose(s.trample)
}

type situation struct {
	*wire.View
	r *rand.Rand
}

// choose plays the first tactic that applies.
func (s situation) choose(tactics ...func() (wire.Move, bool)) (wire.Move, bool) {
	if s.You == nil || s.You.Health <= 0 {
		return wire.Move{}, false
	}
	if move, ok := first(tactics...); ok {
		return move, true
	}
	return s.pressOn()
}

func first(tactics ...func() (wire.Move, bool)) (wire.Move, bool) {
	for _, tactic := range tactics {
		if move, ok := tactic(); ok {
			return move, true
		}
	}
	return wire.Move{}, false
}

func (s situation) fight() (wire.Move, bool) {
	return first(s.evade, s.heal, s.meetPack, s.charge, s.strike)
}

func (s situation) trample() (wire.Move, bool) {
	for _, m := range s.Monsters {
		if m.Distance(s.You.Point) > 1 {
			continue
		}
		if m.Kind == catalogue.Guardian {
			return wire.Move{Key: wire.Strike}, true
		}
		for i, direction := range terrain.Directions {
			if p := s.You.Add(direction); p.Steps(m.Point) < s.You.Steps(m.Point) && !s.Map.At(p).IsSolid() {
				return wire.Move{Key: wire.StepKeys[i]}, true
			}
		}
		return wire.Move{Key: wire.StepKeys[s.r.IntN(len(wire.StepKeys))]}, true // it is round a corner
	}
	return wire.Move{}, false
}

// evade steps away from a heavy blow that is coming, or out of an archer's line.
func (s situation) evade() (wire.Move, bool) {
	best, least := -1, s.risk(s.You.Point)
	if least == 0 || s.skipsTactic() {
		return wire.Move{}, false
	}
	for i, direction := range terrain.Directions {
		p := s.You.Add(direction)
		if !s.isOpen(p) || s.IsUnderAttack(p) {
			continue
		}
		if risk := s.risk(p) + 2*s.freeBlows(p); risk < least {
			best, least = i, risk
		}
	}
	if best < 0 {
		return wire.Move{}, false
	}
	return wire.Move{Key: wire.StepKeys[best]}, true
}

// risk is the damage of the announced blows that would reach a tile. An arrow counts
// double, since striking cannot stop it.
func (s situation) risk(p terrain.Point) int {
	risk := 0
	for i := range s.Monsters {
		m := &s.Monsters[i]
		switch distance := m.Distance(p); {
		case !m.IsHunting(s.You.Seat):
		case m.Intent == wire.WindingUp && distance <= 1 && m.Health > s.You.Damage():
			risk += m.Kind.Breed().Damage / 2
		case m.Intent == wire.Aiming && distance > 1 && distance <= catalogue.BowRange && (m.X == p.X || m.Y == p.Y):
			risk += catalogue.ArrowDamage * 2
		}
	}
	return risk
}

// freeBlows counts the hunters that would get a free blow at a hero who stepped to a tile.
func (s situation) freeBlows(p terrain.Point) int {
	return s.count(func(m *wire.Monster) bool {
		return s.isHunter(m) && m.Distance(p) <= 1 && m.Distance(s.You.Point) <= 1
	})
}

// heal drinks a potion. Outside a fight it does so if none would be wasted, and in a fight
// only when the hero is nearly dead.
func (s situation) heal() (wire.Move, bool) {
	you := s.You
	missing, freeBlows := s.FullHealth-you.Health, s.freeBlows(you.Point)
	worthIt := freeBlows == 0 && missing >= catalogue.Healing(s.FullHealth) || missing > 0 && you.Health <= 3 && freeBlows < you.Health
	return wire.Move{Key: wire.Heal}, you.Potions > 0 && worthIt
}

// meetPack backs into a doorway or a hallway, and waits there for jackals.
func (s situation) meetPack() (wire.Move, bool) {
	const worthRetreat = 4 // tiles
	pack := s.count(func(m *wire.Monster) bool {
		return m.Kind == catalogue.Jackal && s.isHunter(m) && m.Distance(s.You.Point) <= worthRetreat
	})
	if pack < 2 || s.skipsTactic() {
		return wire.Move{}, false
	}
	if s.Map.At(s.You.Point).IsNarrow() {
		return wire.Move{Key: wire.Strike}, true
	}
	var search terrain.Search
	shelter, ok := search.Find(terrain.Around(s.You.Point, worthRetreat), s.You.Point, s.isOpen,
		func(p terrain.Point) bool { return s.isOpen(p) && s.Map.At(p).IsNarrow() })
	if !ok {
		return wire.Move{}, false
	}
	next := search.Path(shelter)[0]
	return wire.Move{Key: wire.Travel, To: &next}, s.freeBlows(next) == 0
}

// strike hits what is beside the hero. It also waits for a hunter's last step, since
// walking up to an ogre gives it the time to wind up.
func (s situation) strike() (wire.Move, bool) {
	return wire.Move{Key: wire.Strike}, s.count(func(m *wire.Monster) bool {
		isComing := m.IsHunting(s.You.Seat) && m.Intent == "" && m.Kind != catalogue.Archer
		return m.Distance(s.You.Point) <= 1 && m.Intent != wire.Shielded || m.Distance(s.You.Point) == 2 && isComing && !s.skipsTactic()
	}) > 0
}

// skipsTactic is true one time in twenty. Without it, a hero with no memory could wait, or
// step to and fro, for ever.
func (s situation) skipsTactic() bool { return s.r.IntN(20) == 0 }

// rescue goes to a fallen friend who is near enough to reach in time.
func (s situation) rescue() (wire.Move, bool) {
	const near = 15 // steps
	for _, friend := range s.Heroes {
		if s.Classic || friend.Status != wire.Fallen || friend.BeyondHelp || friend.Steps(s.You.Point) > near {
			continue
		}
		if friend.Distance(s.You.Point) <= 1 {
			return wire.Move{Key: wire.Strike}, true // any action will do
		}
		return wire.Move{Key: wire.Travel, To: &friend.Point}, s.Map.At(friend.Point).IsClear()
	}
	return wire.Move{}, false
}

func (s situation) pressOn() (wire.Move, bool) {
	if s.Goal.Task == wire.TakeStairs && s.Goal.Descent == 0 && s.IsShared() && s.isCalm() {
		return wire.Move{Key: wire.Descend}, true
	}
	if s.Goal.Task == wire.KillGuardian && s.count(func(m *wire.Monster) bool { return m.IsHunting(s.You.Seat) }) == 0 {
		return wire.Move{Key: wire.Descend}, true
	}
	waiting := s.Goal.Descent != 0 && s.Map.At(s.You.Point) == terrain.Stairs
	return wire.Move{Key: wire.Explore}, !waiting
}

func (s situation) isOpen(p terrain.Point) bool {
	return s.Map.At(p).IsClear() && s.MonsterAt(p) == nil
}

// isHunter reports whether a monster hunts this hero, and is in a state to walk up and attack.
func (s situation) isHunter(m *wire.Monster) bool {
	return m.IsHunting(s.You.Seat) && !slices.Contains([]wire.Intent{wire.Stunned, wire.Baited, wire.Standing, wire.Shielded}, m.Intent)
}

func (s situation) count(is func(*wire.Monster) bool) int {
	n := 0
	for i := range s.Monsters {
		if is(&s.Monsters[i]) {
			n++
		}
	}
	return n
}
