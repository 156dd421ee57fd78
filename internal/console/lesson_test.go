package console

import (
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestLagIsSeenInTheMessages(t *testing.T) {
	onBench(t, setUp{}, func(t *testing.T, b *bench) {
		ann, _ := b.pair()
		b.keys("2", "d", game.KeyRight, game.KeyRight, game.KeyRight, game.KeyRight)
		b.shows("Lag: Ann", "[300]", "The timer of Ann cannot be changed")
		b.keys(game.KeyEnter, "5")
		ann.Play("1", 1)
		b.settle()
		testenv.Golden(t, "lag", b.String())
		b.keys(game.KeyEnter)
		b.shows("The lesson's lag held it for 300 ms.")
	})
}

func TestLagIsShownAndClearedOnEveryPage(t *testing.T) {
	const banner = "Everybody: timer at 110% · z clears"
	onBench(t, setUp{}, func(t *testing.T, b *bench) {
		b.pair()
		cy := universetest.Connect(t, b.u).Register(protocol.Register{Name: "Cy", Lag: true})
		for _, way := range [][]game.Key{{"1"}, {"2"}, {"4"}, {"6"}, {"3", game.KeyEnter}, {"5", game.KeyEnter}, {"?"}, {"d", game.KeyEnter}} {
			b.keys("1", "d", game.KeyEnter, game.KeyUp, game.KeyRight)
			b.shows("The timer of Ann, Bo cannot be changed")
			b.keys(game.KeyEnter)
			b.keys(way...)
			b.shows(banner)
			b.keys("z")
			if on, off := universetest.Expect[protocol.Lag](cy), universetest.Expect[protocol.Lag](cy); on.Drift != 10 || off != (protocol.Lag{}) {
				t.Errorf("after %v the world was told %+v and %+v", way, on, off)
			}
			b.keys(game.KeyEscape)
		}
	})
}

func TestTypingDoesNotClearLagAndACutEndsByItself(t *testing.T) {
	onBench(t, setUp{}, func(_ *testing.T, b *bench) {
		b.register("Ann")
		b.keys("d", game.KeyEnter, game.KeyDown, game.KeyDown, game.KeyRight, game.KeyRight, game.KeyEnter, game.KeyTab, "z", game.KeyEscape)
		b.shows("Everybody: link cut for 3 s")
		time.Sleep(3 * time.Second)
		b.hides("z clears")
	})
}
