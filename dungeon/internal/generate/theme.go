package generate

import (
	"math/rand/v2"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
)

// decorate changes the ground of an area to suit a theme. Every way stays open.
func (l *Layout) decorate(theme catalogue.Theme, area terrain.Rect, r *rand.Rand) {
	switch theme {
	case catalogue.Gardens:
		const tilesForEachPatch = 45
		size := area.Size()
		for range area.Area() / tilesForEachPatch {
			middle := area.Min.Add(terrain.Point{X: r.IntN(size.X), Y: r.IntN(size.Y)})
			if !l.Hall.Area.Holds(middle) { // in the hall, everybody must see each other
				l.replace(terrain.Around(middle, 1), terrain.Floor, terrain.Grass)
			}
		}
	case catalogue.Barracks:
		l.replace(area, terrain.Door, terrain.OpenDoor)
	case catalogue.Forge:
		l.replace(area, terrain.Rubble, terrain.Lava)
		l.replace(area, terrain.Pillar, terrain.Lava)
	default:
	}
}

func (l *Layout) replace(area terrain.Rect, old, with terrain.Tile) {
	for p := range area.Points() {
		if l.Tiles.At(p) == old {
			l.Tiles.Set(p, with)
		}
	}
}
