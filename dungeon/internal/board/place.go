package board

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/terrain"
)

// IsFree reports whether a monster may step on a tile. A hero who is away is not there.
func (b *Board) IsFree(p terrain.Point) bool {
	return b.Level.Tiles.At(p).IsClear() && !b.Level.HasMonster.Holds(p) &&
		!slices.ContainsFunc(b.Heroes, func(h *Hero) bool { return h.At == p && !h.Away })
}

// NearestTile returns the closest clear tile that is wanted, never through a lock.
func (b *Board) NearestTile(from terrain.Point, wanted func(terrain.Point) bool) (terrain.Point, bool) {
	tiles := &b.Level.Tiles
	return b.Search.Find(tiles.Bounds(), from,
		func(p terrain.Point) bool { return tiles.At(p).IsClear() || tiles.At(p) == terrain.Door },
		func(p terrain.Point) bool { return tiles.At(p).IsClear() && wanted(p) })
}

// Place puts a hero near a tile, with no monster within the given distance. If that is not
// possible, it keeps the hero as far from monsters as it can.
func (b *Board) Place(h *Hero, near terrain.Point, distance int) {
	l, found := &b.Level, false
	for ; !found && distance >= 0; distance-- {
		h.At, found = b.NearestTile(near, func(p terrain.Point) bool { return !l.HasMonsterWithin(distance, p) && !l.HasItem.Holds(p) })
	}
	if !found { // every free tile has an item
		h.At, _ = b.NearestTile(near, func(p terrain.Point) bool { return !l.HasMonster.Holds(p) })
	}
	h.Route = nil
	b.Look(h)
}

// NearestStart returns the start of the part that a tile is in.
func (b *Board) NearestStart(p terrain.Point) terrain.Point {
	part := func(p terrain.Point) terrain.Point {
		return terrain.Point{X: p.X / b.Plan.Size.X, Y: p.Y / b.Plan.Size.Y}
	}
	return b.Level.Starts[slices.IndexFunc(b.Level.Starts, func(start terrain.Point) bool { return part(start) == part(p) })]
}
