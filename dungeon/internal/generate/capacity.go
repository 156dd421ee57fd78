package generate

import (
	"fmt"

	"github.com/universe/universe/dungeon/internal/terrain"
)

// The limits of a part's size.
const (
	// SmallestWing holds two rooms each way.
	SmallestWing = 2 * smallestSector
	LargestPart  = 80
)

// Check refuses a plan that cannot be laid out, with numbers that would fit.
func (p Plan) Check() error {
	if p.Rooms && min(p.Size.X, p.Size.Y) < SmallestWing {
		return fmt.Errorf("rooms need a width and a height of at least %d, not %dx%d; only map=grid can be smaller",
			SmallestWing, p.Size.X, p.Size.Y)
	}
	if p.fits() {
		return nil
	}
	asked, room := p.Monsters+p.Loot+p.Walls, p.capacity()
	advice := p.largerSize()
	if room > 0 {
		monsters := max(1, p.Monsters*room/asked)
		loot := min(room-monsters, max(min(p.Loot, 1), p.Loot*room/asked))
		fewer := fmt.Sprintf("monsters=%d loot=%d walls=%d", monsters, loot, min(room-monsters-loot, p.Walls*room/asked))
		if advice != "" {
			fewer += ", or "
		}
		advice = fewer + advice
	}
	return fmt.Errorf("%dx%d has room for %d monsters, loot and walls together, not %d; try %s",
		p.Size.X, p.Size.Y, room, asked, advice)
}

// capacity is the number of monsters, loot and walls that fit, in any mixture.
func (p Plan) capacity() int {
	switch {
	case p.Rooms:
		// Half of the smallest room, and none in the one where a hero starts.
		return (terrain.Rect{Max: sectors(p.Size)}.Area() - 1) * smallestRoom / 2
	case p.Fixed:
		// A hero in a corner needs its neighbours to be free of monsters.
		return p.Size.X*p.Size.Y - min(p.Size.X, 2)*min(p.Size.Y, 2)
	}
	// A row and a column stay open, to join the next plots.
	return (p.Size.X - 1) * (p.Size.Y - 1)
}

func (p Plan) fits() bool {
	if p.Fixed && !p.Rooms { // loot may lie beside the hero
		return p.Monsters+p.Walls <= p.capacity() && p.Monsters+p.Walls+p.Loot < p.Size.X*p.Size.Y
	}
	return p.Monsters+p.Walls+p.Loot <= p.capacity()
}

// largerSize returns the settings of a size at which the plan fits, if there is one.
func (p Plan) largerSize() string {
	p.Fixed = true
	for side := 1; side <= LargestPart; side++ {
		p.Size = terrain.Point{X: max(p.Size.X, side), Y: max(p.Size.Y, side)}
		if p.fits() {
			return fmt.Sprintf("width=%d height=%d", p.Size.X, p.Size.Y)
		}
	}
	return ""
}
