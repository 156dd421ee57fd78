package rules

import (
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// flashLife is long enough for a flash to be in at least one view that is sent.
const flashLife = 300 * game.Millisecond

type flash struct {
	wire.Flash
	until game.Time
}

// flash shows an effect on the map.
func (t *turn) flash(effect wire.Effect, at terrain.Point, amount int) {
	const most = 100 // the limit holds even if moves come very fast
	now := t.step.Now()
	for len(t.flashes) >= most || len(t.flashes) > 0 && t.flashes[0].until < now {
		t.flashes = t.flashes[1:]
	}
	t.flashCount++
	t.flashes = append(t.flashes, flash{wire.Flash{ID: t.flashCount, Effect: effect, Point: at, Amount: amount}, now + flashLife})
}
