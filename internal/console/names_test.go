package console

import (
	"testing"

	"github.com/universe/universe/game"
)

func TestMergingAndRenamingLeaveNoOldNameOnTheProjector(t *testing.T) {
	onBench(t, setUp{}, func(_ *testing.T, b *bench) {
		b.register("Ann")
		b.register("Ann")
		b.register("Rude").Conn.Close(0)
		b.keys("2", game.KeyDown, "j", game.KeyEnter)
		b.shows("Merge Ann 2 into Ann?")
		b.keys("y")
		b.shows("Merged into Ann.")
		b.keys("n", "r", "type rude", game.KeyEnter, "type Nice", game.KeyEnter)
		b.shows("Renamed to Nice.")
		for _, page := range []game.Key{"1", "2", "5", "6"} {
			b.keys(page)
			b.hides("Ann 2")
			b.hides("Rude")
		}
		b.shows("player=Nice")
		b.keys("l")
		b.shows("will be on the projector")
	})
}
