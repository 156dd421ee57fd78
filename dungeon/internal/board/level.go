package board

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/generate"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Level is one floor of the dungeon. It is thrown away when the team goes down the stairs.
type Level struct {
	generate.Layout
	Number int
	Theme  catalogue.Theme
	// Known is the map as the team has seen it.
	Known    terrain.Map
	Monsters []*Monster
	Items    []*Item
	// HasMonster and HasItem let a search check a tile without going through those lists.
	HasMonster, HasItem terrain.Set
	Loot, Keys, Killed  int
	Marks               []Mark
	// Cleared becomes true when the goal is reached, and stays true.
	Cleared bool
	// Descent is when everybody goes down, and Deadline when the level's time is up. Either may be 0.
	Descent, Deadline game.Time
	// Fury is added to the damage of every blow, but not of a counter.
	Fury int
	// toughness is the percentage that is added to each monster's health.
	toughness int
}

// Item is something on the floor.
type Item struct {
	generate.Item
	// Claimed lists who has had their share of a chest.
	Claimed []game.Seat
}

// Mark is a tile that a hero has shown to the team.
type Mark struct {
	wire.Spot
	Until game.Time
}

// Stock adds the monsters and items of new parts to the level.
func (l *Level) Stock(plan generate.Plan, contents generate.Contents) {
	bounds := l.Tiles.Bounds()
	l.Known.Grow(bounds.Max)
	for p := range bounds.Points() {
		// The open grid is all in sight. Among rooms, a known wall may now have a door.
		if !plan.Rooms || l.Known.At(p) == terrain.Wall {
			l.Known.Set(p, l.Tiles.At(p))
		}
	}
	for _, m := range contents.Monsters {
		l.AddMonster(m.Kind, m.At, l.healthOf(m.Kind))
	}
	for _, it := range contents.Items {
		l.Items = append(l.Items, &Item{Item: it})
		l.HasItem.Add(it.At)
		if it.Kind == catalogue.Loot {
			l.Loot++
		}
	}
}

func (l *Level) healthOf(kind catalogue.Monster) int {
	return (kind.Health(l.Number)*(100+l.toughness) + 50) / 100
}

// Toughen gives monsters a percentage of extra health, unless they are already in a fight.
func (l *Level) Toughen(percent int) {
	l.toughness = percent
	for _, m := range l.Monsters {
		if m.Hunts == Nobody && m.Health == m.FullHealth && m.Kind != catalogue.Guardian {
			m.Health, m.FullHealth = l.healthOf(m.Kind), l.healthOf(m.Kind)
		}
	}
}

// AddMonster puts a new monster on a free tile.
func (l *Level) AddMonster(kind catalogue.Monster, at terrain.Point, health int) *Monster {
	m := &Monster{Kind: kind, At: at, Health: health, FullHealth: health, Hunts: Nobody, Asleep: kind.Breed().Sleeps}
	l.Monsters = append(l.Monsters, m)
	l.HasMonster.Add(at)
	return m
}

// MoveMonster puts a monster on a free tile.
func (l *Level) MoveMonster(m *Monster, to terrain.Point) {
	l.HasMonster.Remove(m.At)
	l.HasMonster.Add(to)
	m.At = to
}

// RemoveMonster takes away a monster that has died.
func (l *Level) RemoveMonster(m *Monster) {
	l.Killed++
	l.HasMonster.Remove(m.At)
	l.Monsters = slices.DeleteFunc(l.Monsters, func(other *Monster) bool { return other == m })
}

// RemoveItem takes an item off the floor.
func (l *Level) RemoveItem(it *Item) {
	l.HasItem.Remove(it.At)
	l.Items = slices.DeleteFunc(l.Items, func(other *Item) bool { return other == it })
}

// MonsterAt returns the monster on a tile, or nil.
func (l *Level) MonsterAt(p terrain.Point) *Monster {
	if !l.HasMonster.Holds(p) {
		return nil
	}
	return l.Monsters[slices.IndexFunc(l.Monsters, func(m *Monster) bool { return m.At == p })]
}

// ItemAt returns the item on a tile, or nil.
func (l *Level) ItemAt(p terrain.Point) *Item {
	if !l.HasItem.Holds(p) {
		return nil
	}
	return l.Items[slices.IndexFunc(l.Items, func(it *Item) bool { return it.At == p })]
}

// HasMonsterWithin reports whether any monster is near a tile.
func (l *Level) HasMonsterWithin(distance int, of terrain.Point) bool {
	for p := range terrain.Around(of, distance).Points() {
		if l.HasMonster.Holds(p) {
			return true
		}
	}
	return false
}

// Meets reports whether a goal is reached.
func (l *Level) Meets(goal wire.Task) bool {
	killed, collected := len(l.Monsters) == 0, l.Loot == 0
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
