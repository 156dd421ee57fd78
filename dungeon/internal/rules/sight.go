package rules

import (
	"github.com/universe/universe/dungeon/internal/terrain"
)

// trapNotice is the distance at which a hero notices a trap. It leaves one step in which to stop.
const trapNotice = 2

// look adds what a hero sees to the team's map, and reports whether any of it is new.
func (s *State) look(h *hero) (news bool) {
	if !s.plan.Rooms {
		return false
	}
	l := &s.level
	h.sight = s.eye.Look(&l.Tiles, h.at)
	for p := range h.sight.Points() {
		tile, known := l.Tiles.At(p), l.known.At(p)
		if tile != known && tile.IsTrap() && p.Distance(h.at) > trapNotice {
			tile = terrain.Scorched
		}
		if tile != known {
			l.known.Set(p, tile)
			news = true
		}
	}
	return news
}

// sees reports whether a tile is in a hero's own sight.
func (s *State) sees(h *hero, p terrain.Point) bool { return !s.plan.Rooms || h.sight.Holds(p) }
