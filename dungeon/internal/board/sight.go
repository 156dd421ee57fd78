package board

import "github.com/universe/universe/dungeon/internal/terrain"

// trapNotice is the distance at which a hero notices a trap. It leaves one step in which to stop.
const trapNotice = 2

// Look adds what a hero sees to the team's map, and reports whether any of it is new.
func (b *Board) Look(h *Hero) (news bool) {
	if !b.Plan.Rooms {
		return false
	}
	l := &b.Level
	h.Sight = b.eye.Look(&l.Tiles, h.At)
	for p := range h.Sight.Points() {
		tile, known := l.Tiles.At(p), l.Known.At(p)
		if tile != known && tile.IsTrap() && p.Distance(h.At) > trapNotice {
			tile = terrain.Scorched
		}
		if tile != known {
			l.Known.Set(p, tile)
			h.TilesFound++
			news = true
		}
	}
	return news
}

// Sees reports whether a tile is in a hero's own sight.
func (b *Board) Sees(h *Hero, p terrain.Point) bool { return !b.Plan.Rooms || h.Sight.Holds(p) }

// RevealHall puts the hall and its walls on the team's map, but not what is in the vault.
func (l *Level) RevealHall() {
	wall := terrain.Point{X: 1, Y: 1}
	for p := range (terrain.Rect{Min: l.Hall.Room.Min.Sub(wall), Max: l.Hall.Room.Max.Add(wall)}).Points() {
		if !l.Hall.Vault.Holds(p) {
			l.Known.Set(p, l.Tiles.At(p))
		}
	}
}
