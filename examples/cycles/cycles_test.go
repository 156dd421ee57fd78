package cycles

import (
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/testing/testenv"
)

const interval = 100 * game.Millisecond

// start opens a race of one round, and waits until just before its first step.
func start(t *testing.T) (table *gametest.Table[race, game.Key, race], ann, bob game.Seat) {
	table = gametest.Open(t, Game, "speed=10", "rounds=1")
	ann, bob = table.Join("Ann"), table.Join("Bob")
	table.Wait(countdown - 1)
	return table, ann, bob
}

func TestOnlyTheUniversesClockMovesACycle(t *testing.T) {
	table, ann, _ := start(t)
	for range 20 {
		table.Move(ann, game.KeyRight)
	}
	table.Wait(3 * interval)
	if got := table.View(ann).Riders[0].At; got != (point{8, 4}) {
		t.Errorf("after three steps Ann is at %v", got)
	}
}

func TestAQuickUTurnTakesTwoSteps(t *testing.T) {
	table, ann, _ := start(t)
	world := table.World(ann)
	if err := world.Press("a", "S", game.KeyLeft); err != nil { // straight back is ignored
		t.Fatal(err)
	}
	table.Wait(4 * interval)
	testenv.Golden(t, "u-turn", world.Draw(80, 18).String())
}

func TestTheLastToCrashWins(t *testing.T) {
	table, ann, _ := start(t)
	table.Move(ann, game.KeyUp)
	table.Wait(5*interval + pause)
	if result := table.Result(); result == nil || result.Text != "The race goes to Bob." || result.Scores[1].Score != 1 {
		t.Errorf("the result is %v", result)
	}
}

func TestAHeadOnCrashFavoursNeither(t *testing.T) {
	table, ann, bob := start(t)
	table.Wait(14 * interval)
	table.Move(ann, game.KeyDown)
	table.Move(bob, game.KeyUp)
	table.Wait(3*interval + pause)
	if result := table.Result(); result == nil || result.Text != "The race goes to Ann and Bob." {
		t.Errorf("the result is %v", result)
	}
}

func TestTheComputerBeatsARiderWhoNeverSteers(t *testing.T) {
	table := gametest.Open(t, Game, "computers=1")
	table.Join("Ann")
	table.JoinComputers()
	table.Wait(120 * game.Second)
	if result := table.Result(); result == nil || result.Text != "The race goes to Computer 1." {
		t.Errorf("the result is %v", result)
	}
}

func TestComputersHurryOnceNoPersonIsRiding(t *testing.T) {
	table := gametest.Open(t, Game, "computers=2", "speed=2", "rounds=1")
	ann := table.Join("Ann")
	table.JoinComputers()
	table.Move(ann, game.KeyUp)
	// At two squares a second, the computers could ride for minutes.
	if table.Wait(countdown + 12*game.Second); table.Result() == nil {
		t.Errorf("the race goes on:\n%s", table.World(ann).Draw(80, 18))
	}
}

func TestRandomGames(t *testing.T) {
	gametest.Check(t, Game, gametest.Trial[race, game.Key, race]{
		Settings: []string{"players=4", "computers=1", "rounds=2"}, People: 4, Seeds: 4, Moves: []game.Key{"sideways"},
	})
}
