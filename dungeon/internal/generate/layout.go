// Package generate makes levels. A level has one or more parts: plots of open grid, or wings
// of rooms, which may lie round a great hall. Each step keeps every tile reachable, so it never has to try again and cannot
// hang. It knows nothing of heroes, and takes its randomness as an argument.
package generate

import (
	"math/rand/v2"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
)

// Plan is the size and contents of one part of a level: a plot or a wing.
type Plan struct {
	Size                  terrain.Point
	Monsters, Loot, Walls int
	// Rooms is true for wings and false for plots. If Fixed is true, there is only ever one plot.
	Rooms, Fixed bool
	// Tools counts those in a wing. Theme changes its ground.
	Tools int
	Theme catalogue.Theme
}

// Layout is a level's ground. It grows by a part at a time.
type Layout struct {
	Tiles terrain.Map
	// Starts has a tile in each part, with no monster beside it at first.
	Starts []terrain.Point
	Stairs terrain.Point
	// Hall is zero in a level that has none.
	Hall  Hall
	wings []wing
}

// Contents is what a new part holds.
type Contents struct {
	Monsters []Monster
	Items    []Item
}

// Monster is where a monster starts.
type Monster struct {
	Kind catalogue.Monster
	At   terrain.Point
}

// Item is something on the floor. Only loot has a Worth.
type Item struct {
	Kind  catalogue.Item
	At    terrain.Point
	Worth int
}

// New makes a level with the given number of parts.
func New(plan Plan, level, parts int, r *rand.Rand) (Layout, Contents) {
	var layout Layout
	var all Contents
	// The stairs are in the middle, so that nobody has far to go.
	middle := squareRoot(parts-1) / 2
	for i := range parts {
		part := layout.add(plan, level, slot(i) == terrain.Point{X: middle, Y: middle}, r)
		all.Monsters, all.Items = append(all.Monsters, part.Monsters...), append(all.Items, part.Items...)
	}
	return layout, all
}

// Extend adds a part, which can be reached from the others without a key.
func (l *Layout) Extend(plan Plan, level int, r *rand.Rand) Contents {
	return l.add(plan, level, false, r)
}

func (l *Layout) add(plan Plan, level int, stairs bool, r *rand.Rand) Contents {
	at := slot(len(l.Starts))
	if plan.Rooms {
		return l.addWing(plan, at, level, stairs, r)
	}
	return l.addPlot(plan, plan.area(at), r)
}

// area returns the tiles of the part in a slot.
func (p Plan) area(slot terrain.Point) terrain.Rect {
	corner := terrain.Point{X: slot.X * p.Size.X, Y: slot.Y * p.Size.Y}
	return terrain.Rect{Min: corner, Max: corner.Add(p.Size)}
}

// slot places parts so that together they stay nearly square, and each comes after
// its western and northern neighbours:
//
//	0 1 4
//	2 3 5
//	6 7 8
func slot(part int) terrain.Point {
	side := squareRoot(part)
	rest := part - side*side
	if rest < side {
		return terrain.Point{X: side, Y: rest}
	}
	return terrain.Point{X: rest - side, Y: side}
}

// squareRoot rounds down. The rules avoid floats, whose results can differ between machines.
func squareRoot(n int) int {
	root := 0
	for (root+1)*(root+1) <= n {
		root++
	}
	return root
}

func lootAt(p terrain.Point, r *rand.Rand) Item {
	return Item{catalogue.Loot, p, between(catalogue.LeastLoot, catalogue.MostLoot, r)}
}

func between(least, most int, r *rand.Rand) int { return least + r.IntN(most-least+1) }

func pick[T any](from []T, r *rand.Rand) T { return from[r.IntN(len(from))] }

func shuffle[T any](all []T, r *rand.Rand) {
	r.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
}

// draw removes a random element.
func draw[T any](from *[]T, r *rand.Rand) T {
	all := *from
	i, last := r.IntN(len(all)), len(all)-1
	drawn := all[i]
	all[i], *from = all[last], all[:last]
	return drawn
}
