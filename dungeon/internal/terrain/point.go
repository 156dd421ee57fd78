// Package terrain is the dungeon's geometry: points, tiles, sight and paths. It knows
// no hero, monster or rule.
package terrain

import "iter"

// Point is a tile's place, or an offset. X grows eastwards and Y southwards.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// The four ways in which anybody can step.
var (
	North = Point{0, -1}
	East  = Point{1, 0}
	South = Point{0, 1}
	West  = Point{-1, 0}

	Directions = [4]Point{North, East, South, West}
)

// Ring is the eight neighbours' offsets, clockwise from the north.
var Ring = [8]Point{North, {1, -1}, East, {1, 1}, South, {-1, 1}, West, {-1, -1}}

// Add returns the point at an offset from p.
func (p Point) Add(offset Point) Point { return Point{p.X + offset.X, p.Y + offset.Y} }

// Sub returns the offset from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Distance counts tiles as the rules do: all eight neighbours are at 1.
func (p Point) Distance(q Point) int { return max(abs(p.X-q.X), abs(p.Y-q.Y)) }

// Steps is the length of a walk to q with nothing in the way.
func (p Point) Steps(q Point) int { return abs(p.X-q.X) + abs(p.Y-q.Y) }

// Towards returns the neighbour that is nearest to q, diagonals included.
func (p Point) Towards(q Point) Point {
	return Point{p.X + max(-1, min(1, q.X-p.X)), p.Y + max(-1, min(1, q.Y-p.Y))}
}

// Compass names the direction of q, like "north-east".
func (p Point) Compass(q Point) string {
	d := q.Sub(p)
	northSouth, eastWest := "north", "west"
	if d.Y > 0 {
		northSouth = "south"
	}
	if d.X > 0 {
		eastWest = "east"
	}
	switch {
	case p == q:
		return "here"
	case abs(d.X) > 2*abs(d.Y):
		return eastWest
	case abs(d.Y) > 2*abs(d.X):
		return northSouth
	}
	return northSouth + "-" + eastWest
}

func abs(n int) int { return max(n, -n) }

// Rect is the tiles from Min up to, but not including, Max.
type Rect struct {
	Min Point `json:"min"`
	Max Point `json:"max"`
}

// Around returns the tiles within a distance of p.
func Around(p Point, distance int) Rect {
	return Rect{Point{p.X - distance, p.Y - distance}, Point{p.X + distance + 1, p.Y + distance + 1}}
}

// Size returns the width and height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Area counts the tiles.
func (r Rect) Area() int { return r.Size().X * r.Size().Y }

// Centre returns the middle tile.
func (r Rect) Centre() Point { return Point{(r.Min.X + r.Max.X) / 2, (r.Min.Y + r.Max.Y) / 2} }

// Holds reports whether p is inside.
func (r Rect) Holds(p Point) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Union returns the smallest rectangle that holds both.
func (r Rect) Union(other Rect) Rect {
	return Rect{Point{min(r.Min.X, other.Min.X), min(r.Min.Y, other.Min.Y)}, Point{max(r.Max.X, other.Max.X), max(r.Max.Y, other.Max.Y)}}
}

// Points yields every tile, row by row.
func (r Rect) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(Point{x, y}) {
					return
				}
			}
		}
	}
}
