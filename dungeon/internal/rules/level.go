package rules

import (
	"math/rand/v2"
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/generate"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// level is all that is left behind on the stairs.
type level struct {
	generate.Layout
	number int
	// known is the map as the team has seen it.
	known    terrain.Map
	monsters []*monster
	items    []*item
	// hasMonster and hasItem spare a search from going through those lists at each tile.
	hasMonster, hasItem terrain.Set
	loot, keys, killed  int
	marks               []mark
	// cleared is true for good once the goal is reached.
	cleared bool
	// descent is when everybody goes down, or 0.
	descent game.Time
}

type item struct {
	generate.Item
	// claimed lists who has had their share of a chest.
	claimed []game.Seat
}

func newLevel(plan generate.Plan, number, parts int, r *rand.Rand) level {
	layout, contents := generate.New(plan, number, parts, r)
	l := level{Layout: layout, number: number}
	l.stock(plan, contents)
	return l
}

// stock takes in the contents of new parts.
func (l *level) stock(plan generate.Plan, contents generate.Contents) {
	bounds := l.Tiles.Bounds()
	l.known.Grow(bounds.Max)
	for p := range bounds.Points() {
		// The open grid is all in sight. Among rooms, a known wall may now have a door.
		if !plan.Rooms || l.known.At(p) == terrain.Wall {
			l.known.Set(p, l.Tiles.At(p))
		}
	}
	for _, m := range contents.Monsters {
		l.addMonster(m.Kind, m.At, m.Kind.Health(l.number))
	}
	for _, it := range contents.Items {
		l.items = append(l.items, &item{Item: it})
		l.hasItem.Add(it.At)
		if it.Kind == catalogue.Loot {
			l.loot++
		}
	}
}

func (l *level) addMonster(kind catalogue.Monster, at terrain.Point, health int) {
	l.monsters = append(l.monsters, &monster{kind: kind, at: at, health: health, fullHealth: health, hunts: nobody, asleep: kind.Breed().Sleeps})
	l.hasMonster.Add(at)
}

func (l *level) moveMonster(m *monster, to terrain.Point) {
	l.hasMonster.Remove(m.at)
	l.hasMonster.Add(to)
	m.at = to
}

func (l *level) removeMonster(m *monster) {
	l.killed++
	l.hasMonster.Remove(m.at)
	l.monsters = slices.DeleteFunc(l.monsters, func(other *monster) bool { return other == m })
}

func (l *level) removeItem(it *item) {
	l.hasItem.Remove(it.At)
	l.items = slices.DeleteFunc(l.items, func(other *item) bool { return other == it })
}

func (l *level) monsterAt(p terrain.Point) *monster {
	if !l.hasMonster.Holds(p) {
		return nil
	}
	return l.monsters[slices.IndexFunc(l.monsters, func(m *monster) bool { return m.at == p })]
}

func (l *level) itemAt(p terrain.Point) *item {
	if !l.hasItem.Holds(p) {
		return nil
	}
	return l.items[slices.IndexFunc(l.items, func(it *item) bool { return it.At == p })]
}

// guardian returns the guardian, once it has risen.
func (l *level) guardian() *monster {
	if last := len(l.monsters) - 1; last >= 0 && l.monsters[last].kind == catalogue.Guardian {
		return l.monsters[last]
	}
	return nil
}

func (l *level) hasMonsterWithin(distance int, of terrain.Point) bool {
	for p := range terrain.Around(of, distance).Points() {
		if l.hasMonster.Holds(p) {
			return true
		}
	}
	return false
}

// meets reports whether a goal is reached.
func (l *level) meets(goal wire.Task) bool {
	killed, collected := len(l.monsters) == 0, l.loot == 0
	switch goal {
	case wire.KillMonsters:
		return killed
	case wire.CollectLoot:
		return collected
	case wire.Both:
		return killed && collected
	default:
		return killed || collected
	}
}

// trapNotice is how near a hero must be to notice a trap: one step more than is needed.
const trapNotice = 2

// look adds what a hero sees to the team's map, and reports whether any of it is new.
func (s *State) look(h *hero) (news bool) {
	if !s.plan.Rooms {
		return false
	}
	l := &s.level
	h.sight = s.eye.Look(&l.Tiles, h.at)
	for p := range h.sight.Points() {
		tile, known := l.Tiles.At(p), l.known.At(p)
		if tile != known && tile.IsTrap() && p.Distance(h.at) > trapNotice {
			tile = terrain.Scorched
		}
		if tile != known {
			l.known.Set(p, tile)
			news = true
		}
	}
	return news
}

// sees reports whether a tile is in a hero's own sight.
func (s *State) sees(h *hero, p terrain.Point) bool { return !s.plan.Rooms || h.sight.Holds(p) }

// nearestTile returns the closest clear tile that is wanted, never through a lock.
func (s *State) nearestTile(from terrain.Point, wanted func(terrain.Point) bool) (terrain.Point, bool) {
	tiles := &s.level.Tiles
	return s.search.Find(tiles.Bounds(), from,
		func(p terrain.Point) bool { return tiles.At(p).IsClear() || tiles.At(p) == terrain.Door },
		func(p terrain.Point) bool { return tiles.At(p).IsClear() && wanted(p) })
}

// place puts a hero near a tile: with no monster within a distance if that can be, or
// else as far from them as can be.
func (s *State) place(h *hero, near terrain.Point, distance int) {
	l, found := &s.level, false
	for ; !found && distance >= 0; distance-- {
		h.at, found = s.nearestTile(near, func(p terrain.Point) bool { return !l.hasMonsterWithin(distance, p) && !l.hasItem.Holds(p) })
	}
	if !found { // every free tile has an item
		h.at, _ = s.nearestTile(near, func(p terrain.Point) bool { return !l.hasMonster.Holds(p) })
	}
	h.route = nil
	s.look(h)
}

// nearestStart returns the start of the part that a tile is in.
func (s *State) nearestStart(p terrain.Point) terrain.Point {
	part := func(p terrain.Point) terrain.Point {
		return terrain.Point{X: p.X / s.plan.Size.X, Y: p.Y / s.plan.Size.Y}
	}
	return s.level.Starts[slices.IndexFunc(s.level.Starts, func(start terrain.Point) bool { return part(start) == part(p) })]
}
