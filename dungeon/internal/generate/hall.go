package generate

import (
	"math/rand/v2"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
)

// The hall is in the middle of three slots by three. Its first four wings have a door to
// it, and the others join those, so that groups meet on their way round:
//
//	6 2 4
//	1 H 0
//	5 3 7
var (
	hallSlot  = terrain.Point{X: 1, Y: 1}
	wingSlots = [MostWings]terrain.Point{{X: 2, Y: 1}, {Y: 1}, {X: 1}, {X: 1, Y: 2}, {X: 2}, {Y: 2}, {}, {X: 2, Y: 2}}
	// largestHall fits on a screen of 80x24.
	largestHall = terrain.Point{X: 21, Y: 11}
)

// MostWings is the number of wings round a hall.
const MostWings = 8

// Hall is the great hall, where everybody starts. It has the stairs and a vault.
type Hall struct {
	// Area has the hall and the hallways that leave it. Dug has the wings too.
	Area, Dug terrain.Rect
	// Room is the hall's floor, and Vault the corner of it that is behind the gate.
	Room, Vault terrain.Rect
	// Wings has the area of each.
	Wings  []terrain.Rect
	Gate   terrain.Point
	Plates [2]terrain.Point
}

// NewHall makes a level that has a hall, and no wings yet.
func NewHall(plan Plan, r *rand.Rand) (Layout, Contents) {
	var l Layout
	area := plan.area(hallSlot)
	l.Hall = Hall{Area: area, Dug: area}
	l.Tiles.Grow(plan.area(terrain.Point{X: 2, Y: 2}).Max)
	l.Tiles.Fill(area, terrain.Wall)

	space := plan.Size.Sub(terrain.Point{X: sectorMargin, Y: sectorMargin})
	size := terrain.Point{X: min(space.X, largestHall.X), Y: min(space.Y, largestHall.Y)}
	corner := area.Min.Add(terrain.Point{X: 2 + (space.X-size.X)/2, Y: 2 + (space.Y-size.Y)/2})
	box := terrain.Rect{Min: corner, Max: corner.Add(size)}
	l.Hall.Room = box
	l.Tiles.Fill(box, terrain.Floor)
	middle, last := box.Centre(), box.Max.Sub(terrain.Point{X: 1, Y: 1})
	ports := [4]terrain.Point{{X: middle.X, Y: corner.Y}, {X: last.X, Y: middle.Y}, {X: middle.X, Y: last.Y}, {X: corner.X, Y: middle.Y}}
	l.wings = []wing{{rooms: []room{{sector: area, box: box, ports: ports}}, columns: 1, slot: hallSlot}}

	l.Stairs = middle
	l.Tiles.Set(middle, terrain.Stairs)
	for x := corner.X + 2; x < last.X; x += 4 {
		l.Tiles.Set(terrain.Point{X: x, Y: last.Y - 1}, terrain.Pillar)
	}
	contents := l.addVault(corner, r)
	l.decorate(plan.Theme, area, r)
	return l, contents
}

// addVault walls off the hall's north-western corner. Nothing that a goal needs is in it.
//
//	tct#
//	#|##
//	....
//	_..._
func (l *Layout) addVault(corner terrain.Point, r *rand.Rand) Contents {
	at := func(x, y int) terrain.Point { return corner.Add(terrain.Point{X: x, Y: y}) }
	l.Tiles.Fill(terrain.Rect{Min: corner, Max: at(4, 2)}, terrain.Wall)
	l.Hall.Vault = terrain.Rect{Min: corner, Max: at(3, 1)}
	l.Tiles.Fill(l.Hall.Vault, terrain.Floor)
	l.Hall.Gate, l.Hall.Plates = at(1, 1), [2]terrain.Point{at(0, 3), at(4, 3)}
	l.Tiles.Set(l.Hall.Gate, terrain.Gate)
	for _, p := range l.Hall.Plates {
		l.Tiles.Set(p, terrain.Plate)
	}
	return Contents{Items: []Item{
		{Kind: pick(catalogue.Tools, r), At: at(0, 0)}, {Kind: catalogue.Chest, At: at(1, 0)}, {Kind: pick(catalogue.Tools, r), At: at(2, 0)},
	}}
}

// AddWing adds the next of the hall's wings.
func (l *Layout) AddWing(plan Plan, level int, r *rand.Rand) Contents {
	slot := wingSlots[len(l.Hall.Wings)]
	l.Hall.Wings, l.Hall.Dug = append(l.Hall.Wings, plan.area(slot)), l.Hall.Dug.Union(plan.area(slot))
	return l.addWing(plan, slot, level, false, r)
}

// Muster returns where a wing's group starts: near the stairs, on the side of that wing.
func (l *Layout) Muster(wing int) terrain.Point {
	side := wingSlots[wing].Sub(hallSlot)
	return l.Stairs.Add(terrain.Point{X: 3 * side.X, Y: 2 * side.Y})
}
