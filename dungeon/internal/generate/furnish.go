package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
)

// furnisher fills the rooms of one wing.
type furnisher struct {
	tiles    *terrain.Map
	level    int
	r        *rand.Rand
	contents Contents

	spaces                       []*space
	start, vault, traps, chamber *space // chamber is the chest room
}

// space is the floor of a room that is being furnished.
type space struct {
	box terrain.Rect
	// free is in random order. The kept tiles may hold things, but never an obstacle.
	free, kept []terrain.Point
}

func (f *furnisher) assignRooms(locked int) {
	f.vault = f.spaces[locked]
	rest := f.except(f.vault)
	f.start, f.traps, f.chamber = rest[0], rest[1], rest[2]
}

// except returns the other rooms, in random order.
func (f *furnisher) except(these ...*space) []*space {
	rest := slices.DeleteFunc(slices.Clone(f.spaces), func(s *space) bool { return slices.Contains(these, s) })
	shuffle(rest, f.r)
	return rest
}

func (f *furnisher) placeStart() terrain.Point {
	start := f.start.takeNearest(f.start.box.Centre())
	f.start.kept = append(f.start.kept, start)
	return start
}

// placeStairs puts the stairs far from the start, and keeps the way to them clear.
func (f *furnisher) placeStairs() terrain.Point {
	from := f.start.box.Centre()
	s := slices.MaxFunc(f.except(f.start, f.vault, f.traps), func(a, b *space) int {
		return from.Steps(a.box.Centre()) - from.Steps(b.box.Centre())
	})
	s.sortFrom(s.box.Centre())
	stairs, _ := f.obstruct(s, terrain.Stairs) // an empty room always has a tile to spare
	s.kept = slices.AppendSeq(s.kept, terrain.Around(stairs, 1).Points())
	shuffle(s.free, f.r)
	return stairs
}

func (f *furnisher) furnish(plan Plan) {
	f.put(catalogue.Chest, f.chamber.takeNearest(f.chamber.box.Centre()), f.chamber)
	f.put(catalogue.Prize(f.level), f.vault.takeNearest(f.vault.box.Centre()), f.vault)
	f.put(catalogue.Potion, f.traps.takeNearest(f.traps.box.Centre()), f.traps)
	// No key is ever behind a lock, so the team may spend its keys in any order.
	withKey := f.except(f.start, f.vault)[0]
	f.put(catalogue.Key, withKey.take(), withKey)

	for i := range plan.Tools {
		if s := withSpace([]*space{f.start, f.chamber, f.traps}, i); s != nil {
			f.put(pick(catalogue.Tools, f.r), s.take(), s)
		}
	}

	f.layTraps()
	f.raiseWalls(plan.Walls)
	rooms := append([]*space{f.vault, f.traps}, f.except(f.start, f.vault, f.traps)...)
	for i := range plan.Loot {
		if s := withSpace(rooms, i); s != nil {
			f.contents.Items = append(f.contents.Items, lootAt(s.take(), f.r))
		}
	}
	f.placeMonsters(plan.Monsters + plan.Monsters*min(f.level-1, 10)/5)
}

func (f *furnisher) put(kind catalogue.Item, at terrain.Point, in *space) {
	f.contents.Items = append(f.contents.Items, Item{Kind: kind, At: at})
	in.kept = append(in.kept, at)
}

func (f *furnisher) layTraps() {
	for p := range f.traps.box.Points() {
		if f.tiles.At(p) == terrain.Floor {
			f.tiles.Set(p, terrain.Scorched)
		}
	}
	for i := range len(f.traps.free) / 4 {
		f.obstruct(f.traps, terrain.Traps[i%len(terrain.Traps)])
	}
}

// raiseWalls sets pillars in the corners of large rooms, and scatters the rest as rubble.
func (f *furnisher) raiseWalls(count int) {
	rooms := f.except(f.traps)
	for _, s := range rooms[:len(rooms)/2] {
		if size := s.box.Size(); count < 4 || size.X < 7 || size.Y < 5 {
			continue
		}
		for _, x := range []int{s.box.Min.X + 2, s.box.Max.X - 3} {
			for _, y := range []int{s.box.Min.Y + 1, s.box.Max.Y - 2} {
				if f.obstructAt(s, terrain.Point{X: x, Y: y}, terrain.Pillar) {
					count--
				}
			}
		}
	}
	for count > 0 && len(rooms) > 0 {
		s := rooms[0]
		rooms = rooms[1:]
		if _, ok := f.obstruct(s, terrain.Rubble); ok {
			rooms = append(rooms, s)
			count--
		}
	}
}

// obstruct puts an obstacle on the first free tile that can take one.
func (f *furnisher) obstruct(s *space, tile terrain.Tile) (terrain.Point, bool) {
	for _, p := range s.free {
		if f.obstructAt(s, p, tile) {
			return p, true
		}
	}
	return terrain.Point{}, false
}

func (f *furnisher) obstructAt(s *space, p terrain.Point, tile terrain.Tile) bool {
	i := slices.Index(s.free, p)
	if i < 0 || slices.Contains(s.kept, p) || !canGoRound(f.tiles, p) {
		return false
	}
	f.tiles.Set(p, tile)
	s.free = slices.Delete(s.free, i, i+1)
	return true
}

// canGoRound reports whether the clear tiles around a tile all touch each other in one arc.
// If they do, an obstacle on that tile blocks no path.
func canGoRound(tiles *terrain.Map, p terrain.Point) bool {
	arcs := 0
	for i, offset := range terrain.Ring {
		next := terrain.Ring[(i+1)%len(terrain.Ring)]
		if tiles.At(p.Add(offset)).IsClear() && !tiles.At(p.Add(next)).IsClear() {
			arcs++
		}
	}
	return arcs <= 1
}

// withSpace returns the room whose turn it is, or the next one that is not full.
func withSpace(rooms []*space, turn int) *space {
	for i := range rooms {
		if s := rooms[(turn+i)%len(rooms)]; len(s.free) > 0 {
			return s
		}
	}
	return nil
}

func (s *space) take() terrain.Point {
	p := s.free[0]
	s.free = s.free[1:]
	return p
}

func (s *space) takeNearest(to terrain.Point) terrain.Point {
	nearest := slices.MinFunc(s.free, byStepsFrom(to))
	s.free = slices.DeleteFunc(s.free, func(p terrain.Point) bool { return p == nearest })
	return nearest
}

func (s *space) sortFrom(p terrain.Point) { slices.SortStableFunc(s.free, byStepsFrom(p)) }

func byStepsFrom(p terrain.Point) func(a, b terrain.Point) int {
	return func(a, b terrain.Point) int { return p.Steps(a) - p.Steps(b) }
}
