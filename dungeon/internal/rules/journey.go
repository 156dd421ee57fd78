package rules

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// journey is a hero's exploring or travelling. The rules find the way, since a view
// holds only the map near its hero. Each step is still a move that the world sends.
type journey struct {
	purpose purpose
	// route is the steps still to take. It is kept so that each step does not need a new search.
	route []terrain.Point
	// chasing is true if the route leads to a monster. The route is followed even if the monster
	// moves.
	chasing bool
	// halted makes the rules ignore repeats, until the player chooses a move.
	halted bool
	stops  int
	// threats counts the monsters that were in sight after the last action.
	threats int
}

type purpose struct {
	key game.Key
	to  terrain.Point
}

func (j *journey) halt() {
	if !j.halted {
		j.halted = true
		j.stops++
	}
}

// threatens reports whether a hero sees a monster that is not busy with somebody else.
func (s *State) threatens(m *monster, h *hero) bool {
	if !m.isFreeOr(h.seat) {
		return false
	}
	if !s.plan.Rooms { // everything is in sight, so only a monster that is near counts
		return m.at.Distance(h.at) <= catalogue.NoticeDistance
	}
	return h.sight.Holds(m.at)
}

// watchForDanger halts a hero who sees a new monster, or whose next step could hurt.
func (t *turn) watchForDanger() {
	h, threats := t.hero, 0
	for _, m := range t.level.monsters {
		if m.at.Distance(h.at) > terrain.SightRadius || !t.threatens(m, h) {
			continue
		}
		threats++
		if threats > h.threats || m.at.Distance(h.at) <= 1 || m.windingUp {
			h.halt()
		}
	}
	h.threats = threats
}

// travel takes one step of a journey, and reports whether that took a turn.
func (t *turn) travel(move wire.Move) bool {
	h, l := t.hero, &t.level
	wish := purpose{key: move.Key}
	if move.Key == wire.Travel {
		wish.to = *move.To
	}
	if m := t.neighbour(); m != nil && move.Key == wire.Explore {
		t.stop("The %s is beside you. Strike with e.", m.kind.Breed().Name)
		return false
	}
	if wish != h.purpose || !t.routeHolds() {
		h.purpose = wish
		if h.route = t.planRoute(); len(h.route) == 0 {
			h.halt()
			return false
		}
	}
	next := h.route[0]
	if m := l.monsterAt(next); m != nil {
		h.route = nil
		t.stop("The %s is in your way. Strike with e.", m.kind.Breed().Name)
		return false
	}
	if next == l.Stairs && move.Key == wire.Explore && move.Repeat && t.stairsOpen() {
		t.stop("There is nothing left to explore. Press > to go down.")
		return false
	}
	h.route = h.route[1:]
	if len(h.route) == 0 && move.Key == wire.Travel {
		h.halt()
	}
	return t.walk(next, false)
}

// neighbour returns a monster beside the hero that could hit them, if there is one.
func (t *turn) neighbour() *monster {
	for _, offset := range terrain.Ring {
		if m := t.level.monsterAt(t.hero.at.Add(offset)); m != nil && t.threatens(m, t.hero) {
			return m
		}
	}
	return nil
}

// routeHolds reports whether the rest of the hero's route is still worth following.
func (t *turn) routeHolds() bool {
	// The end of a long route is not checked until it is near. Otherwise, when many heroes
	// walk to the last unexplored corner, each of their steps would search the whole level.
	const near = 16
	h := t.hero
	if len(h.route) == 0 || h.route[0].Steps(h.at) != 1 {
		return false
	}
	next, end := h.route[0], h.route[len(h.route)-1]
	switch {
	case !t.canCross(&t.level.known, next) && (next != end || next != t.level.Stairs):
		return false
	case h.purpose.key == wire.Explore:
		return h.threats == 0 && (len(h.route) > near || h.chasing || t.isWorthVisiting(end))
	case h.purpose.key == wire.Descend:
		return h.threats == 0 || t.level.guardian() == nil
	}
	return true
}

// planRoute finds the way for the hero's purpose, or says why there is none.
func (t *turn) planRoute() []terrain.Point {
	h, l := t.hero, &t.level
	switch guardian := l.guardian(); {
	case h.purpose.key == wire.Explore:
		return t.planExploring()
	case h.purpose.key == wire.Travel:
		return t.routeTo(h.purpose.to)
	case guardian != nil:
		return t.routeTo(guardian.at)
	case h.at == l.Stairs:
		t.takeStairs()
	case l.cleared || l.known.At(l.Stairs) == terrain.Stairs:
		return t.routeTo(l.Stairs)
	default:
		t.say("Nobody has found the stairs yet. Explore with x.")
	}
	return nil
}

// planExploring finds the way to the nearest monster, useful item or unseen place. If there
// is none, it leads to whatever ends the level, so nobody has to search empty rooms.
func (t *turn) planExploring() []terrain.Point {
	h, l := t.hero, &t.level
	isPrey := func(p terrain.Point) bool {
		return l.hasMonster.Holds(p) && t.sees(h, p) && l.monsterAt(p).isFreeOr(h.seat)
	}
	// A hero who is being hunted deals with the monster before exploring further.
	hunted := slices.ContainsFunc(l.monsters, func(m *monster) bool { return m.hunts == h.seat && t.sees(h, m.at) })
	route := t.find(&l.known, func(p terrain.Point) bool { return isPrey(p) || !hunted && p != h.at && t.isWorthVisiting(p) })
	switch {
	case route != nil:
	case t.stairsOpen() && h.at == l.Stairs:
		t.takeStairs()
	case t.stairsOpen():
		route = t.routeTo(l.Stairs)
	case l.guardian() != nil:
		route = t.routeTo(l.guardian().at)
	default:
		if route = t.find(&l.Tiles, l.hasMonster.Holds); route == nil {
			t.say("There is nothing left to explore.")
		}
	}
	h.chasing = len(route) > 0 && !t.isWorthVisiting(route[len(route)-1])
	return route
}

// isWorthVisiting reports whether a tile has a useful item, or borders on the unknown.
func (t *turn) isWorthVisiting(p terrain.Point) bool {
	l := &t.level
	if !t.canCross(&l.known, p) {
		return false
	}
	// There is no need to walk to a chest that a friend has opened: each hero gets their
	// share when the team goes down the stairs.
	if it := l.itemAt(p); it != nil && it.claimed == nil && t.wants(t.hero, it) {
		return true
	}
	isUnknown := func(direction terrain.Point) bool { return l.known.At(p.Add(direction)) == terrain.Nothing }
	return t.plan.Rooms && (isUnknown(terrain.North) || isUnknown(terrain.East) || isUnknown(terrain.South) || isUnknown(terrain.West))
}

// routeTo finds a way over tiles that the team has seen. If there is none, it uses unseen tiles too.
func (t *turn) routeTo(to terrain.Point) []terrain.Point {
	l := &t.level
	if to == t.hero.at {
		return nil
	}
	isEnd := func(p terrain.Point) bool { return p == to }
	var route []terrain.Point
	if t.canCross(&l.Tiles, to) || l.Tiles.At(to) == terrain.Stairs {
		if route = t.find(&l.known, isEnd); route == nil {
			route = t.find(&l.Tiles, isEnd)
		}
	}
	if route == nil {
		t.say("There is no safe way there.")
	}
	return route
}

// find returns the way over a map to the nearest wanted tile, or nil.
func (t *turn) find(over *terrain.Map, wanted func(terrain.Point) bool) []terrain.Point {
	end, ok := t.search.Find(over.Bounds(), t.hero.at, func(p terrain.Point) bool { return t.canCross(over, p) }, wanted)
	if !ok {
		return nil
	}
	return t.search.Path(end)
}

// canCross reports whether a journey may lead over a tile: never a trap or the stairs.
func (s *State) canCross(over *terrain.Map, p terrain.Point) bool {
	tile := over.At(p)
	return tile.IsClear() || tile == terrain.Door || tile == terrain.LockedDoor && s.level.keys > 0
}
