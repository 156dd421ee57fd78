package terrain

// Set is a set of points on a map. Looking one up is much quicker than in a Go map. The zero
// value is empty.
type Set struct{ rows [][]byte }

// Holds reports whether a point is in the set.
func (s *Set) Holds(p Point) bool {
	return uint(p.Y) < uint(len(s.rows)) && uint(p.X) < uint(len(s.rows[p.Y])) && s.rows[p.Y][p.X] != 0
}

// Add puts a point in the set. Neither coordinate may be negative.
func (s *Set) Add(p Point) {
	for len(s.rows) <= p.Y {
		s.rows = append(s.rows, nil)
	}
	if missing := p.X + 1 - len(s.rows[p.Y]); missing > 0 {
		s.rows[p.Y] = append(s.rows[p.Y], make([]byte, missing)...)
	}
	s.rows[p.Y][p.X] = 1
}

// Remove takes a point out of the set.
func (s *Set) Remove(p Point) {
	if s.Holds(p) {
		s.rows[p.Y][p.X] = 0
	}
}
