package gametest_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
)

// t stands for the argument of a test.
var t = new(testing.T)

type dice struct {
	Total int
	Rings int
}

type diceGame = game.Game[dice, string, dice, string]

// newDice returns the game that these examples test. Everybody rolls towards 20, and a
// bell rings a second after each roll.
func newDice() diceGame {
	return diceGame{
		Name:         "dice",
		Settings:     []game.Setting{{Name: "goal", Default: "20", Min: 1, Max: 1000}},
		Instructions: game.Instructions{Controls: []game.Control{{Keys: []game.Key{"r", "x"}}}},
		Rules: game.Rules[dice, string, dice]{
			Move: func(d *dice, step game.Step, seat game.Seat, move string) error {
				if move != "r" {
					return errors.New("press r to roll")
				}
				roll := step.Roll(6)
				step.Announce("%s rolls %d.", step.Name(seat), roll)
				step.Send(seat, []int{roll})
				step.SetAlarm(step.Now() + game.Second)
				if d.Total += roll; d.Total >= step.Settings().Int("goal") {
					step.Finish(step.Name(seat) + " wins.")
				}
				return nil
			},
			Wake: func(d *dice, _ game.Step) { d.Rings++ },
			View: func(d *dice, _ game.Table, _ game.Seat) dice { return *d },
		},
		Screen: game.Screen[string, string, dice]{
			Key: func(_ *game.World[string, dice], key game.Key) (string, bool) { return string(key), true },
			Draw: func(w *game.World[string, dice], c *game.Canvas) {
				c.Text(0, 0, fmt.Sprint("Total ", w.View.Total, w.Local), game.Style{})
			},
		},
		Computer: func(dice, game.Seat, *rand.Rand) (string, bool) { return "r", true },
	}
}

func ExampleOpen() {
	table := gametest.Open(t, newDice(), "goal=10")
	table.FixRolls(6, 4)
	ann, bob := table.Join("Ann"), table.Join("Bob")
	table.Move(ann, "r")
	table.Move(bob, "r")
	fmt.Println(table.Log(ann), table.Mail(ann), table.Result().Text)
	// Output: [Ann rolls 6. Bob rolls 4.] [[6]] Bob wins.
}

func ExampleTryOpen() {
	_, err := gametest.TryOpen(t, newDice(), "goal=0")
	fmt.Println(err)
	// Output: goal must be a whole number from 1 to 1000, not "0"
}

func ExampleTable_TryMove() {
	table := gametest.Open(t, newDice())
	fmt.Println(table.TryMove(table.Join("Ann"), "cheat"))
	// Output: press r to roll
}

func ExampleTable_Wait() {
	table := gametest.Open(t, newDice())
	ann := table.Join("Ann")
	table.Move(ann, "r")
	table.Wait(999 * game.Millisecond)
	fmt.Println(table.View(ann).Rings)
	table.Wait(game.Millisecond)
	fmt.Println(table.View(ann).Rings)
	// Output:
	// 0
	// 1
}

func ExampleTable_World() {
	table := gametest.Open(t, newDice())
	table.FixRolls(3, 5)
	world := table.World(table.Join("Ann"))
	fmt.Println(world.Press("r", "r", "x"))
	fmt.Print(world.Draw(80, 1))
	// Output:
	// press r to roll
	// Total 8
}

// Check runs subtests, so it belongs in a test function.
func ExampleCheck() {
	gametest.Check(t, newDice(), gametest.Trial[dice, string, dice]{
		Moves: []string{"cheat"},
		Always: func(t *testing.T, table *gametest.Table[dice, string, dice]) {
			if total := table.State().Total; total > 25 {
				t.Fatalf("the game went on to %d", total)
			}
		},
	})
}
