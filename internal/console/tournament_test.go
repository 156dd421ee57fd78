package console

import (
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
)

func TestThirtyEntrantsFitOnTheProjector(t *testing.T) {
	onBench(t, setUp{}, func(_ *testing.T, b *bench) {
		b.keys("8", "n", game.KeyEnter, game.KeyEnter)
		b.shows("needs 2 players")
		class := b.class(30)
		b.keys("n", game.KeyEnter, game.KeyEnter)
		b.shows("round 1 of 3", "30 players", "Tables still playing")
		b.keys("x", "y")
		b.shows("Press Enter to start round 2.")
		class[0].Conn.Close(link.Goodbye)
		b.settle()
		b.shows("1 not here")
		b.keys(game.KeyEnter, game.KeyEnter)
		b.shows("round 2 of 3")
		b.keys("c", "y")
		b.shows("final standings", "share first place.", "Kim 1 ", "Kim 15 ", "Kim 16 ", "Kim 30 ", "n new tournament")
	})
}
