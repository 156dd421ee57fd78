package turn

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
)

// guide is the part of a turn that finds the hero's way, and stops them at danger.
type guide struct{ *turn }

// threatens reports whether a hero sees a monster that is not busy with somebody else.
func (t guide) threatens(m *board.Monster, h *board.Hero) bool {
	if !m.IsFreeOr(h.Seat) || t.Level.IsShielded(m) {
		return false
	}
	if !t.Plan.Rooms { // everything is in sight, so only a monster that is near counts
		return m.At.Distance(h.At) <= catalogue.NoticeDistance
	}
	return h.Sight.Holds(m.At)
}

// watchForDanger halts a hero who sees a new monster, or whose next step could hurt.
func (t guide) watchForDanger() {
	h, threats := t.hero, 0
	for _, m := range t.Level.Monsters {
		if m.At.Distance(h.At) > terrain.SightRadius || !t.threatens(m, h) {
			continue
		}
		threats++
		if threats > h.Threats || m.At.Distance(h.At) <= 1 || m.WindingUp {
			h.Halt()
		}
	}
	h.Threats = threats
}

// travel takes one step of a journey, and reports whether that took a turn.
func (t guide) travel(move wire.Move) bool {
	h, l := t.hero, &t.Level
	wish := board.Purpose{Key: move.Key}
	if move.Key == wire.Travel {
		wish.To = *move.To
	}
	if m := t.neighbour(); m != nil && move.Key == wire.Explore {
		t.stop("The %s is beside you. Strike with e.", m.Kind.Breed().Name)
		return false
	}
	if wish != h.Purpose || !t.routeHolds() {
		h.Purpose = wish
		if h.Route = t.planRoute(); len(h.Route) == 0 {
			h.Halt()
			return false
		}
	}
	next := h.Route[0]
	if m := l.MonsterAt(next); m != nil {
		h.Route = nil
		t.stop("The %s is in your way. Strike with e.", m.Kind.Breed().Name)
		return false
	}
	if next == l.Stairs && move.Key == wire.Explore && move.Repeat && t.StairsOpen() {
		t.stop("There is nothing left to explore. Press > to go down.")
		return false
	}
	h.Route = h.Route[1:]
	if len(h.Route) == 0 && move.Key == wire.Travel {
		h.Halt()
	}
	return t.walk(next, false)
}

// neighbour returns a monster beside the hero that could hit them, if there is one.
func (t guide) neighbour() *board.Monster {
	for _, offset := range terrain.Ring {
		if m := t.Level.MonsterAt(t.hero.At.Add(offset)); m != nil && t.threatens(m, t.hero) {
			return m
		}
	}
	return nil
}

// routeHolds reports whether the rest of the hero's route is still worth following.
func (t guide) routeHolds() bool {
	// The end of a long route is not checked until it is near. Otherwise, when many heroes
	// walk to the last unexplored corner, each of their steps would search the whole level.
	const near = 16
	h := t.hero
	if len(h.Route) == 0 || h.Route[0].Steps(h.At) != 1 {
		return false
	}
	next, end := h.Route[0], h.Route[len(h.Route)-1]
	switch {
	case !t.canCross(&t.Level.Known, next) && (next != end || next != t.Level.Stairs):
		return false
	case h.Purpose.Key == wire.Explore:
		return h.Threats == 0 && (len(h.Route) > near || h.Chasing || t.isWorthVisiting(end))
	case h.Purpose.Key == wire.Descend:
		guardian := t.Level.Guardian()
		return guardian == nil || h.Threats == 0 && guardian.Phase == 0
	}
	return true
}

// planRoute finds the way for the hero's purpose, or says why there is none.
func (t guide) planRoute() []terrain.Point {
	h, l := t.hero, &t.Level
	switch quarry := l.Quarry(h.At); {
	case h.Purpose.Key == wire.Explore && (quarry == nil || !t.Teamwork):
		return t.planExploring()
	case h.Purpose.Key == wire.Travel:
		return t.routeTo(h.Purpose.To)
	case quarry != nil:
		return t.routeTo(quarry.At)
	case h.At == l.Stairs:
		t.takeStairs()
	case l.Cleared || l.Known.At(l.Stairs) == terrain.Stairs:
		return t.routeTo(l.Stairs)
	default:
		t.say("Nobody has found the stairs yet. Explore with x.")
	}
	return nil
}

// planExploring finds the way to the nearest monster, useful item or unseen place. If there
// is none, it leads to whatever ends the level, so nobody has to search empty rooms.
func (t guide) planExploring() []terrain.Point {
	h, l := t.hero, &t.Level
	isPrey := func(p terrain.Point) bool {
		return l.HasMonster.Holds(p) && t.Sees(h, p) && (t.Teamwork || l.MonsterAt(p).IsFreeOr(h.Seat))
	}
	// A hero who is being hunted deals with the monster before exploring further.
	hunted := slices.ContainsFunc(l.Monsters, func(m *board.Monster) bool { return m.Hunts == h.Seat && t.Sees(h, m.At) })
	var route []terrain.Point
	if !hunted && l.Hall.Area.Holds(h.At) && !l.Cleared {
		route = t.find(&l.Tiles, func(p terrain.Point) bool { return isPrey(p) || p != h.At && t.isForOwnGroup(p) })
	}
	if route == nil {
		route = t.find(&l.Known, func(p terrain.Point) bool { return isPrey(p) || !hunted && p != h.At && t.isWorthVisiting(p) })
	}
	switch {
	case route != nil:
	case t.StairsOpen() && h.At == l.Stairs:
		t.takeStairs()
	case t.StairsOpen():
		route = t.routeTo(l.Stairs)
	case l.Guardian() != nil:
		route = t.routeTo(l.Guardian().At)
	default:
		if route = t.find(&l.Tiles, l.HasMonster.Holds); route == nil {
			t.say("There is nothing left to explore.")
		}
	}
	h.Chasing = len(route) > 0 && !t.isWorthVisiting(route[len(route)-1])
	return route
}

// isForOwnGroup reports whether a hero in the hall should explore a tile. Each group has its own
// wing, or else a whole class would walk to the nearest door.
func (t guide) isForOwnGroup(p terrain.Point) bool {
	l := &t.Level
	if !l.Hall.Wings[t.hero.Wing].Holds(p) {
		return l.Hall.Area.Holds(p) && l.HasItem.Holds(p) && t.isWorthVisiting(p)
	}
	return l.Known.At(p) == terrain.Nothing && t.canCross(&l.Tiles, p) || t.isWorthVisiting(p)
}

// isWorthVisiting reports whether a tile has a useful item, or borders on the unknown.
func (t guide) isWorthVisiting(p terrain.Point) bool {
	l := &t.Level
	if !t.canCross(&l.Known, p) {
		return false
	}
	// There is no need to walk to a chest that a friend has opened: each hero gets their
	// share when the team goes down the stairs.
	if it := l.ItemAt(p); it != nil && it.Claimed == nil && t.Wants(t.hero, it) {
		return true
	}
	isUnknown := func(direction terrain.Point) bool { return l.Known.At(p.Add(direction)) == terrain.Nothing }
	return t.Plan.Rooms && (isUnknown(terrain.North) || isUnknown(terrain.East) || isUnknown(terrain.South) || isUnknown(terrain.West))
}

// routeTo finds a way over tiles that the team has seen. If there is none, it uses unseen tiles too.
func (t guide) routeTo(to terrain.Point) []terrain.Point {
	l := &t.Level
	if to == t.hero.At {
		return nil
	}
	isEnd := func(p terrain.Point) bool { return p == to }
	var route []terrain.Point
	if t.canCross(&l.Tiles, to) || l.Tiles.At(to) == terrain.Stairs {
		if route = t.find(&l.Known, isEnd); route == nil {
			route = t.find(&l.Tiles, isEnd)
		}
	}
	if route == nil {
		t.say("There is no safe way there.")
	}
	return route
}

// find returns the way over a map to the nearest wanted tile, or nil.
func (t guide) find(over *terrain.Map, wanted func(terrain.Point) bool) []terrain.Point {
	guardian := t.Level.Guardian()
	end, ok := t.Search.Find(over.Bounds(), t.hero.At, func(p terrain.Point) bool {
		return t.canCross(over, p) && (guardian == nil || guardian.Phase == 0 || guardian.At != p) // it never steps aside
	}, wanted)
	if !ok {
		return nil
	}
	return t.Search.Path(end)
}

// canCross reports whether a journey may lead over a tile: never a trap or the stairs.
func (t guide) canCross(over *terrain.Map, p terrain.Point) bool {
	tile := over.At(p)
	return tile.IsClear() || tile == terrain.Door || tile == terrain.LockedDoor && t.Level.Keys > 0
}
