package world_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link/lag"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/internal/world"
	"github.com/universe/universe/internal/world/home"
)

// ticking shows its world's time, by the clock and by counting ticks.
var ticking = game.Game[int, int, int, int]{
	Name: "ticking",
	Rules: game.Rules[int, int, int]{
		Move: func(*int, game.Step, game.Seat, int) error { return nil },
		View: func(*int, game.Table, game.Seat) int { return 0 },
	},
	Screen: game.Screen[int, int, int]{
		Tick: func(w *game.World[int, int]) (int, bool) { w.Local++; return 0, false },
		Draw: func(w *game.World[int, int], c *game.Canvas) {
			c.Text(0, 0, fmt.Sprintf("clock %d, ticks %d.", (w.Clock+500)/game.Second, (w.Local+10)/20), game.Style{})
		},
	},
}

func TestLagIsShownAndChangesTheTimer(t *testing.T) {
	inRoom(t, func(r *room, _ *universe.Universe) {
		list := runner.List{runner.Compiled(ticking)}
		u := universetest.Start(r.t, universe.Config{Games: list})
		r.plug("lab-4", u)
		ann := r.world("Ann", joining("lab-4", world.Start{Name: "Ann", Game: "ticking"}), func(c *home.Config) { c.Games = list })
		ann.wait(2 * time.Second).sees("clock 2, ticks 2.")

		u.Lags.Set(session.Everybody, lag.Conditions{Drift: 50, CutUntil: time.Now().Add(3 * time.Second)})
		ann.wait(2*time.Second).sees("Teacher: link cut for 1 s, timer at 150%", "clock 5, ticks 5.")
		u.Lags.Set(session.Everybody, lag.Conditions{Drift: -75})
		ann.wait(4*time.Second).sees("Teacher: timer at 25%", "clock 6, ticks 6.")
		u.Lags.Clear()
		ann.wait(2 * time.Second).sees("clock 8, ticks 8.").seesNo("Teacher")
	})
}
