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

// level is one floor of the dungeon. It is thrown away when the team goes down the stairs.
type level struct {
	generate.Layout
	number int
	// known is the map as the team has seen it.
	known    terrain.Map
	monsters []*monster
	items    []*item
	// hasMonster and hasItem let a search check a tile without going through those lists.
	hasMonster, hasItem terrain.Set
	loot, keys, killed  int
	marks               []mark
	// cleared becomes true when the goal is reached, and stays true.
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

// stock adds the monsters and items of new parts to the level.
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
