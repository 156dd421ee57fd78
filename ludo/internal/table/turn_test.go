package table_test

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/ludo/internal/table"
)

func TestARollWithNoChoiceIsPlayedAtOnce(t *testing.T) {
	c := open(t, "players=2 autoroll=off", 2, 3, 6, 2)
	c.Move(ann, table.Roll)
	c.Move(bob, table.Roll)
	c.Move(bob, table.Roll)
	view := c.view()
	c.expect("the plays", view.Recent, "[130 361 321]")
	c.expect("the view", []any{view.Turn, view.Die, view.Movable, view.Players[1].Pawns}, "[red 2 [] [3 0 0 0]]")
}

func TestAChoiceWaitsWithTheSameDie(t *testing.T) {
	c := open(t, "players=2 head-start=2", 2, 2, 1, 3)
	c.refuses(ann, table.Pick(0), "roll first")
	c.Move(ann, table.Roll)
	c.Move(bob, table.Roll)
	c.Move(ann, table.Roll)
	c.refuses(ann, table.Roll, "you rolled a 3; choose pawn 1 or 2")
	c.refuses(ann, table.Pick(2), "pawn 3 cannot use a 3")
	c.refuses(bob, table.Pick(0), "it is Ann's turn")
	c.refuses(ann, table.Move{Key: "left"}, "press Enter to roll")
	c.Away(ann)
	c.Back(ann)
	c.expect("the choice after dropping out", []any{c.view().Die, c.view().Movable}, "[3 [1 2]]")
	c.Move(ann, table.Pick(1))
	c.expect("Ann's pawns", c.view().Players[0].Pawns, "[3 4 0 0]")
}

func TestEitherPawnOfAStackCanBeChosen(t *testing.T) {
	c := open(t, "players=2 head-start=2", 2, 6)
	c.Move(ann, table.Roll)
	c.Move(ann, table.Pick(1))
	c.expect("Ann's pawns", c.view().Players[0].Pawns, "[1 7 0 0]")
}

func TestAutorollGoesTurnByTurn(t *testing.T) {
	c := open(t, "players=2", 2, 1, 2, 3, 6, 4, 5)
	c.expect("the plays until somebody can move", c.view().Recent, "[110 320 130 361]")
	c.Move(bob, table.Roll)
	c.expect("the plays, with one roll for Ann", c.view().Recent[4:], "[341 150]")
	c.expect("the turn", c.view().Turn, "yellow")
}

func TestPeopleAtOneKeyboardShareASeat(t *testing.T) {
	c := open(t, "players=2 keyboard=Zo autoroll=off", 1, 1, 2)
	c.Move(ann, table.Roll)
	c.Move(ann, table.Roll)
	c.expect("the plays", c.view().Recent, "[110 320]")
}

func TestCapturesAndFinishesAreAnnouncedAndScored(t *testing.T) {
	c := open(t, "players=2 colours=red,green quick=1 head-start=1", 2, 5, 1, 5, 1, 5)
	for _, seat := range []game.Seat{ann, bob, ann, bob, ann} {
		c.Move(seat, table.Roll)
	}
	c.expectNews("Ann (red) captures a green pawn.")
	c.Away(bob)
	c.finish()
	view, result := c.view(), c.Result()
	winner, _ := view.Player(table.ColourOf(view.Standing[0]))
	c.expectNews(winner.Name + " (" + winner.Colour + ") finishes 1st!")
	want := game.Score{Seat: winner.Seat, Name: winner.Name, Score: 100 + 10*winner.Captures, Won: true}
	if view.Turn != "" || len(view.Standing) != 2 || result.Scores[0] != want || view.Players[0].Captures < 1 || winner.Rolls < 10 {
		t.Errorf("the game ended with %+v and %+v", view, result)
	}
}

// finish has everybody play as the computer would, to the end.
func (c company) finish() {
	for r := rand.New(rand.NewPCG(1, 1)); c.Result() == nil; {
		view := c.view()
		if player, _ := view.Current(); player.Strategy == "" && player.Absence == table.Here {
			move, _ := table.Computer(view, player.Seat, r)
			c.Move(player.Seat, move)
		} else {
			c.Wait(game.Second)
		}
	}
}

func TestARematchHasTheSameCompany(t *testing.T) {
	c := open(t, "rules=short", 1)
	c.order(table.Order{Do: table.AddPerson, Name: "Zo"})
	c.order(table.Order{Do: table.AddComputer, Strategy: "cautious"})
	c.Move(ann, table.Do(table.Begin))
	c.finish()
	file, err := runner.Read(runner.List{runner.Compiled(ludo.Game)}, strings.NewReader(string(c.Record())))
	if err != nil {
		t.Fatal(err)
	}
	var settings []string
	for name, value := range file.End.Rematch {
		settings = append(settings, name+"="+strings.ReplaceAll(value, " ", ""))
	}
	again := open(t, strings.Join(settings, " "), 1)
	again.expectPlayers("red Ann, yellow Zo, green Computer 1 cautious")
	again.expect("the rematch has begun", again.Begun(), "true")
}

func TestComputersAlonePlayToTheEnd(t *testing.T) {
	c := company{gametest.Open(t, ludo.Game, "computers=4", "rules=short", "pace=0", "strategies=expert, move-last; defensive"), t}
	c.JoinComputers()
	c.Wait(0)
	c.expect("the places taken", len(c.view().Standing), "4")
}

func TestTheDieIsFair(t *testing.T) {
	// Pairs of rolls show a bias, and also a roll that depends on the one before.
	var pairs [6][6]float64
	var rolls float64
	for seed := range 40 {
		c := open(t, "players=2 keyboard=Zo rules=console autoroll=off seed="+strconv.Itoa(seed), 1)
		for last := 0; c.Result() == nil; {
			if movable := c.view().Movable; len(movable) > 0 {
				c.Move(ann, table.Move{Key: game.Key(strconv.Itoa(movable[0]))})
				continue
			}
			c.Move(ann, table.Roll)
			die := c.view().Die
			if last > 0 {
				pairs[last-1][die-1]++
				rolls++
				die = 0
			}
			last = die
		}
	}
	var chiSquared float64
	for _, row := range pairs {
		for _, count := range row {
			chiSquared += (count - rolls/36) * (count - rolls/36) / (rolls / 36)
		}
	}
	if chiSquared > 66.6 || rolls < 3000 { // a fair die stays under this 999 times in 1000
		t.Errorf("chi-squared is %.1f for the pairs %v", chiSquared, pairs)
	}
}

func FuzzMove(f *testing.F) {
	for _, raw := range []string{`"enter"`, `"2"`, `2`, `22`, `null`, `[1]`, `{"do":"colour","colour":"red"}`, `{"do":7}`} {
		f.Add([]byte(raw))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		var move, again table.Move
		if json.Unmarshal(raw, &move) != nil || move.Do == "" && move.Order != (table.Order{}) {
			return
		}
		sent, err := json.Marshal(move)
		if err != nil || json.Unmarshal(sent, &again) != nil || again != move {
			t.Errorf("%s was read as %+v, sent as %s and read again as %+v", raw, move, sent, again)
		}
	})
}
