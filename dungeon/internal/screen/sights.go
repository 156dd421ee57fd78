package screen

import (
	"maps"
	"slices"

	"github.com/universe/universe/dungeon/internal/terrain"
)

// mostSights limits how many sights a screen keeps.
const mostSights = 1024

// sights keeps what can be seen from each tile, until the map changes. Working that out for
// thirty heroes would be most of the cost of a frame.
type sights struct {
	eye  terrain.Eye
	from map[terrain.Point]terrain.Sight
}

func (s *sights) look(known *terrain.Map, from terrain.Point) terrain.Sight {
	sight, ok := s.from[from]
	if !ok {
		if s.from == nil || len(s.from) >= mostSights {
			s.from = map[terrain.Point]terrain.Sight{}
		}
		sight = s.eye.Look(known, from)
		s.from[from] = sight
	}
	return sight
}

// forgetChanged drops the sights that some new rows of the map would change. It is called
// before they are pasted.
func (s *sights) forgetChanged(known *terrain.Map, corner terrain.Point, rows []string) {
	var changed []terrain.Point
	for y, row := range rows {
		for x := range len(row) {
			if p := corner.Add(terrain.Point{X: x, Y: y}); known.At(p).IsOpaque() != terrain.Tile(row[x]).IsOpaque() {
				changed = append(changed, p)
			}
		}
	}
	if len(changed) > 0 {
		maps.DeleteFunc(s.from, func(from terrain.Point, _ terrain.Sight) bool {
			return slices.ContainsFunc(changed, terrain.Around(from, terrain.SightRadius).Holds)
		})
	}
}
