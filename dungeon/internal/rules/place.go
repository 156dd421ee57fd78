package rules

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/terrain"
)

// nearestTile returns the closest clear tile that is wanted, never through a lock.
func (s *State) nearestTile(from terrain.Point, wanted func(terrain.Point) bool) (terrain.Point, bool) {
	tiles := &s.level.Tiles
	return s.search.Find(tiles.Bounds(), from,
		func(p terrain.Point) bool { return tiles.At(p).IsClear() || tiles.At(p) == terrain.Door },
		func(p terrain.Point) bool { return tiles.At(p).IsClear() && wanted(p) })
}

// place puts a hero near a tile, with no monster within the given distance. If that is not
// possible, it keeps the hero as far from monsters as it can.
func (s *State) place(h *hero, near terrain.Point, distance int) {
	l, found := &s.level, false
	for ; !found && distance >= 0; distance-- {
		h.at, found = s.nearestTile(near, func(p terrain.Point) bool { return !l.hasMonsterWithin(distance, p) && !l.hasItem.Holds(p) })
	}
	if !found { // every free tile has an item
		h.at, _ = s.nearestTile(near, func(p terrain.Point) bool { return !l.hasMonster.Holds(p) })
	}
	h.route = nil
	s.look(h)
}

// nearestStart returns the start of the part that a tile is in.
func (s *State) nearestStart(p terrain.Point) terrain.Point {
	part := func(p terrain.Point) terrain.Point {
		return terrain.Point{X: p.X / s.plan.Size.X, Y: p.Y / s.plan.Size.Y}
	}
	return s.level.Starts[slices.IndexFunc(s.level.Starts, func(start terrain.Point) bool { return part(start) == part(p) })]
}
