package stopwatch

import (
	"fmt"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/testing/testenv"
)

// start opens a table, and waits until its first round begins.
func start(t *testing.T, settings ...string) (table *gametest.Table[watch, reading, watch], ann, bo game.Seat) {
	table = gametest.Open(t, Game, settings...)
	ann, bo = table.Join("Ann"), table.Join("Bo")
	table.Wait(rest)
	return table, ann, bo
}

func TestAGoodTimerAgreesWithTheClock(t *testing.T) {
	table, ann, _ := start(t)
	world := table.World(ann)
	world.Wait(4500)
	if p := table.View(ann).Players[0]; p.Timer != 4000 || p.Clock != 4000 {
		t.Errorf("after four whole seconds the universe has %+v", p)
	}
	world.Wait(5500)
	if err := world.Press(game.KeySpace, game.KeySpace); err != nil {
		t.Fatal(err)
	}
	if p := table.View(ann).Players[0]; p.Timer != target || p.Clock != target || p.Score != 100 {
		t.Errorf("a perfect stop gave %+v", p)
	}
}

func TestOnlyTheUniversesClockScores(t *testing.T) {
	table, ann, bo := start(t, "rounds=1")
	table.Wait(6700)
	table.Move(ann, reading{Round: 1, Timer: target, Stop: true}) // her timer is fast
	table.Wait(3900)
	table.Move(bo, reading{Round: 1, Timer: target, Stop: true}) // his link is slow
	testenv.Golden(t, "apart", table.World(ann).Draw(80, 18).String())
	testenv.Golden(t, "apart-narrow", table.World(bo).Draw(48, 24).String())
	table.Wait(interval)
	if result := table.Result(); result == nil || result.Scores[0].Score != 0 || result.Scores[1].Score != 70 || !result.Scores[1].Won {
		t.Errorf("the result is %v", result)
	}
}

func TestAStopDoesNotCountInALaterRound(t *testing.T) {
	table, ann, _ := start(t)
	table.Wait(limit + rest + target)
	table.Move(ann, reading{Round: 1, Timer: 9000})
	if err := table.TryMove(ann, reading{Round: 1, Timer: target, Stop: true}); err == nil {
		t.Error("the stop was accepted")
	}
	if v := table.View(ann); v.Round != 2 || v.Players[0] != (player{Seat: ann, Name: "Ann"}) {
		t.Errorf("the view is %+v", v)
	}
}

func TestALatecomersTimerIsSetFromTheClock(t *testing.T) {
	table, _, _ := start(t)
	table.Wait(6 * game.Second)
	cy := table.Join("Cy")
	table.World(cy).Wait(game.Second)
	if p := table.View(cy).Players[2]; p.Timer != 7000 || p.Clock != 7000 {
		t.Errorf("the universe has %+v", p)
	}
}

func TestTheProjectorShowsWhoIsFurthestOut(t *testing.T) {
	table, _, _ := start(t)
	var last game.Seat
	for i := range 28 {
		last = table.Join(fmt.Sprint("Kim ", i))
	}
	table.Wait(2 * game.Second)
	table.Move(last, reading{Round: 1, Timer: game.Second})
	screen := table.World(game.Spectator).Draw(80, 18).String()
	if first := strings.Split(screen, "\n")[8]; !strings.Contains(first, "Kim 27") || !strings.Contains(first, "1.0 behind") || !strings.Contains(screen, "and 21 more") {
		t.Errorf("the projector shows\n%s", screen)
	}
}

func TestRandomGames(t *testing.T) {
	gametest.Check(t, Game, gametest.Trial[watch, reading, watch]{
		Settings: []string{"rounds=2"}, People: 3, Seeds: 3, Moves: []reading{{Round: 1, Timer: -1}, {Round: 1, Timer: 1 << 62, Stop: true}},
	})
}
