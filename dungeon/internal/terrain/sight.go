package terrain

import (
	"iter"
	"math/bits"

	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/rl"
)

// SightRadius is how far anybody sees.
const SightRadius = 7

const sightSide = 2*SightRadius + 1

// InSightRange reports whether two tiles are near enough to see each other.
func InSightRange(a, b Point) bool {
	d := a.Sub(b)
	return d.X*d.X+d.Y*d.Y <= SightRadius*(SightRadius+1)
}

// Sight is the tiles that can be seen from one point. It is symmetric: whoever you
// see can see you.
type Sight struct {
	corner Point
	rows   [sightSide]uint16 // a bit for each tile
}

// Holds reports whether a tile is in sight.
func (s *Sight) Holds(p Point) bool {
	x, y := uint(p.X-s.corner.X), uint(p.Y-s.corner.Y)
	return x < sightSide && y < sightSide && s.rows[y]>>x&1 != 0
}

// Points yields every tile in sight.
func (s *Sight) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y, row := range s.rows {
			for ; row != 0; row &= row - 1 {
				if !yield(s.corner.Add(Point{bits.TrailingZeros16(row), y})) {
					return
				}
			}
		}
	}
}

// Eye works out what can be seen, and reuses its memory. The zero value is ready to use.
type Eye struct{ fov *rl.FOV }

// Look returns what can be seen from a point.
func (e *Eye) Look(m *Map, from Point) Sight {
	// The field of view has coordinates of its own, so its cost does not grow with the map.
	if e.fov == nil {
		e.fov = rl.NewFOV(gruid.NewRange(0, 0, sightSide, sightSide))
	}
	sight := Sight{corner: from.Sub(Point{SightRadius, SightRadius})}
	transparent := func(p gruid.Point) bool { return !m.At(sight.corner.Add(Point(p))).IsOpaque() }
	for _, p := range e.fov.SSCVisionMap(gruid.Point{X: SightRadius, Y: SightRadius}, SightRadius, transparent, true) {
		if InSightRange(Point{SightRadius, SightRadius}, Point(p)) {
			sight.rows[p.Y] |= 1 << p.X
		}
	}
	return sight
}
