package terrain

// Search is a breadth-first search: it tries the nearest tiles first, and stops at the first
// one that is wanted. It reuses its memory, so a short search is cheap on a large map. The
// zero value is ready to use.
type Search struct {
	bounds Rect
	// A tile has been tried if its round is the current one.
	visits []visit
	round  uint32
	queue  []Point
}

type visit struct {
	round uint32
	steps int32
}

// blocked is stored as the number of steps for a tile that cannot be walked over.
const blocked = -1

// Find returns the nearest wanted tile, walking over passable ones. The start and the
// wanted tile need not be passable themselves.
func (s *Search) Find(bounds Rect, start Point, passable, wanted func(Point) bool) (Point, bool) {
	if s.bounds != bounds {
		s.bounds, s.visits = bounds, make([]visit, bounds.Area())
	}
	s.round++
	*s.at(start) = visit{s.round, 0}
	if wanted(start) {
		return start, true
	}
	s.queue = append(s.queue[:0], start)
	for i := 0; i < len(s.queue); i++ {
		from := s.queue[i]
		steps := s.at(from).steps + 1
		for _, direction := range Directions {
			p := from.Add(direction)
			if !bounds.Holds(p) {
				continue
			}
			switch v := s.at(p); {
			case v.round == s.round:
			case wanted(p):
				*v = visit{s.round, steps}
				return p, true
			case passable(p):
				*v = visit{s.round, steps}
				s.queue = append(s.queue, p)
			default:
				*v = visit{s.round, blocked}
			}
		}
	}
	return start, false
}

// Steps returns the length of the walk to a tile, if the last search reached it.
func (s *Search) Steps(p Point) (int, bool) {
	if !s.bounds.Holds(p) || s.at(p).round != s.round || s.at(p).steps == blocked {
		return 0, false
	}
	return int(s.at(p).steps), true
}

// Path returns the walk to a tile that the last search reached, without the start.
func (s *Search) Path(to Point) []Point {
	length, _ := s.Steps(to)
	path := make([]Point, length)
	for i := length - 1; i >= 0; i-- {
		path[i] = to
		for _, direction := range Directions {
			if steps, ok := s.Steps(path[i].Add(direction)); ok && steps == i {
				to = path[i].Add(direction)
			}
		}
	}
	return path
}

func (s *Search) at(p Point) *visit {
	p = p.Sub(s.bounds.Min)
	return &s.visits[p.Y*s.bounds.Size().X+p.X]
}
