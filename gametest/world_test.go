package gametest_test

import (
	"encoding/json"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
)

func TestAWorldHearsItsOwnMailClicksAndTicks(t *testing.T) {
	type world = game.World[string, dice]
	g := newDice()
	g.Screen.Mail = func(w *world, data json.RawMessage) (string, bool) { w.Local += string(data); return "", false }
	g.Screen.Click = func(_ *world, x, _ int) (string, bool) { return "r", x == 0 }
	g.Screen.Tick = func(w *world) (string, bool) { return "r", w.Clock == 500 }
	table := gametest.Open(t, g)
	table.FixRolls(1, 2, 3)
	ann, watcher := table.World(table.Join("Ann")), table.World(game.Spectator)
	table.Move(table.Join("Bob"), "r")
	for _, err := range []error{ann.Click(0, 0), ann.Click(5, 0), watcher.Press("r")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	ann.Wait(game.Second)
	if got := ann.Draw(20, 1).String() + watcher.Draw(20, 1).String(); got != "Total 6[2][3]\nTotal 6\n" {
		t.Errorf("the screens show %q", got)
	}
}

func TestComputersMoveOnlyAsTimePasses(t *testing.T) {
	table := gametest.Open(t, newDice(), "computers=1")
	table.JoinComputers()
	if total := table.State().Total; total != 0 {
		t.Fatalf("the total is already %d", total)
	}
	if table.Wait(60 * game.Second); table.Result() == nil || table.Result().Text != "Computer 1 wins." {
		t.Errorf("the result is %v", table.Result())
	}
}
