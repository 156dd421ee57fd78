package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/universe/universe/dungeon/internal/terrain"
)

// A wing is cut into sectors with a room in each. A sector's first row and column are
// for hallways, and the room's walls take two more of each.
const (
	sectorMargin   = 3
	smallestSide   = 4
	smallestRoom   = smallestSide * smallestSide
	smallestSector = smallestSide + sectorMargin
)

var (
	usualSector = terrain.Point{X: 13, Y: 9}
	largestRoom = terrain.Point{X: 11, Y: 8}
)

// sectors counts a wing's columns and rows of rooms.
func sectors(wing terrain.Point) terrain.Point {
	return terrain.Point{X: max(2, wing.X/usualSector.X), Y: max(2, wing.Y/usualSector.Y)}
}

type room struct {
	sector, box terrain.Rect
	// ports has a tile on each side, in the order of [terrain.Directions], beyond which
	// a door may be cut. They stay clear, since a later wing may need one.
	ports  [4]terrain.Point
	locked bool
}

// A shape says whether a tile of a box is floor. Tiles are given by their distance from
// the nearest side (x) and from the top or bottom (y), so every shape is symmetric,
// holds the middle row and column, and is all of one piece.
type shape func(x, y int, size terrain.Point) bool

var shapes = []shape{
	func(int, int, terrain.Point) bool { return true },                                        // a hall
	func(x, y int, _ terrain.Point) bool { return x+y > 0 },                                   // rounded
	func(x, y int, size terrain.Point) bool { return x+y >= (min(size.X, size.Y)-1)/2 },       // an octagon
	func(x, y int, size terrain.Point) bool { return x >= size.X/3 || y >= size.Y/3 },         // a cross
	func(x, y int, size terrain.Point) bool { return y > 0 || x%2 == 1 || x >= (size.X-1)/2 }, // alcoves
}

// digRoom digs a room of a random size and shape in a sector, and returns its floor.
func digRoom(tiles *terrain.Map, sector terrain.Rect, r *rand.Rand) (room, []terrain.Point) {
	space := sector.Size().Sub(terrain.Point{X: sectorMargin, Y: sectorMargin})
	widest, tallest := min(space.X, largestRoom.X), min(space.Y, largestRoom.Y)
	size := terrain.Point{X: between(max(smallestSide, widest-5), widest, r), Y: between(max(smallestSide, tallest-2), tallest, r)}
	corner := sector.Min.Add(terrain.Point{X: 2 + r.IntN(space.X-size.X+1), Y: 2 + r.IntN(space.Y-size.Y+1)})
	rm := room{sector: sector, box: terrain.Rect{Min: corner, Max: corner.Add(size)}}

	floor := floorOf(rm.box, pick(shapes, r))
	if r.IntN(4) == 0 {
		floor = withoutCorner(floorOf(rm.box, shapes[0]), rm.box, r)
	}
	if len(floor) < smallestRoom {
		floor = floorOf(rm.box, shapes[0])
	}
	for _, p := range floor {
		tiles.Set(p, terrain.Floor)
	}
	for side, direction := range terrain.Directions {
		edge := slices.DeleteFunc(slices.Clone(floor), func(p terrain.Point) bool { return rm.box.Holds(p.Add(direction)) })
		rm.ports[side] = pick(edge, r)
	}
	return rm, floor
}

func floorOf(box terrain.Rect, isFloor shape) []terrain.Point {
	var floor []terrain.Point
	for p := range box.Points() {
		if isFloor(min(p.X-box.Min.X, box.Max.X-1-p.X), min(p.Y-box.Min.Y, box.Max.Y-1-p.Y), box.Size()) {
			floor = append(floor, p)
		}
	}
	return floor
}

// withoutCorner removes one corner of a rectangular room, to make it L-shaped.
func withoutCorner(floor []terrain.Point, box terrain.Rect, r *rand.Rand) []terrain.Point {
	centre, west, north := box.Centre(), r.IntN(2) == 0, r.IntN(2) == 0
	return slices.DeleteFunc(floor, func(p terrain.Point) bool {
		return (p.X < centre.X) == west && (p.Y < centre.Y) == north
	})
}

// connect digs a hallway from a room to its neighbour in the east or the south. It
// turns only along the edge of the second sector, so it breaks into nothing else.
func connect(tiles *terrain.Map, first, second *room) {
	side := 1
	if second.sector.Min.X < first.sector.Max.X {
		side = 2
	}
	direction := terrain.Directions[side]
	from, to := first.ports[side].Add(direction), second.ports[(side+2)%4].Sub(direction)
	edge := second.sector.Min
	bends := []terrain.Point{{X: edge.X, Y: from.Y}, {X: edge.X, Y: to.Y}, to}
	if direction == terrain.South {
		bends = []terrain.Point{{X: from.X, Y: edge.Y}, {X: to.X, Y: edge.Y}, to}
	}
	p := from
	for _, bend := range bends {
		for ; p != bend; p = p.Towards(bend) {
			tiles.Set(p, terrain.Hallway)
		}
	}
	tiles.Set(from, first.door())
	tiles.Set(to, second.door())
}

func (rm *room) door() terrain.Tile {
	if rm.locked {
		return terrain.LockedDoor
	}
	return terrain.Door
}
