package console

import (
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestTheTeacherAcceptsPlaysAndWithdrawsAGame(t *testing.T) {
	onBench(t, setUp{config: universe.Config{Loader: universetest.Loader(race)}}, func(t *testing.T, b *bench) {
		b.keys("7")
		b.shows("universe submit 192.168.100.200")
		for _, handIn := range [][2]string{{"Red", "sprint, a good one"}, {"Blue\x1b[2J", "sprint, a faulty one"}} {
			if _, err := universetest.HandIn(b.u, handIn[0], handIn[1]); err != nil {
				t.Fatal(err)
			}
		}
		b.shows("Games (2)", "From Red at pc-Red", "waiting", "passed", "failed", "# The design of sprint, a good one")
		b.keys(game.KeyDown, "a")
		b.shows("Accept sprint2?", "failed the self-check")
		b.keys(game.KeyEnter)
		b.shows("rules.go:7")
		b.keys("t")
		b.keys(game.KeySpace)
		b.shows("=> ")
		if b.keys(game.KeyEscape, "q"); len(b.u.Tables()) > 0 {
			t.Fatalf("the class can see %+v", b.u.Tables())
		}
		b.keys("x", "y", "a")
		b.shows("sprint is on offer")
		b.hides("sprint2")

		ann := universetest.Connect(t, b.u).Register(protocol.Register{Name: "Ann", Packed: true})
		b.register("Old")
		b.keys("p", game.KeyEnter)
		b.shows("Old: “your world is too old")
		if joined := universetest.Expect[protocol.Joined](ann); joined.Game != "sprint" {
			t.Fatalf("got %+v", joined)
		}
		b.keys(game.KeyEnter, game.KeyEnter)
		b.shows("> Ann")
		b.keys("!", game.KeyEscape, "7")
		b.shows("1 time: the game's code panicked at fixture_test.go", "student's mistake", "Log (1)")
		b.keys("w")
		b.shows("sprint is withdrawn", "waiting", "Games (1)")
	})
}
