package game_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
)

// A whole game: the first to press Space three times wins. Pass it to launch.Offer to
// get a universe and a world for it.
func Example() {
	type presses [2]int // the state, and also the view
	type world = game.World[struct{}, presses]

	race := game.Game[presses, game.Key, presses, struct{}]{
		Name: "race",
		Rules: game.Rules[presses, game.Key, presses]{
			Join: func(_ *presses, step game.Step, seat game.Seat) error {
				step.SetRoom(seat == 0)
				step.Begin()
				return nil
			},
			Move: func(p *presses, step game.Step, seat game.Seat, key game.Key) error {
				if key != game.KeySpace {
					return errors.New("press Space")
				}
				if p[seat]++; p[seat] == 3 {
					step.Finish(step.Name(seat)+" wins.", game.Score{Seat: seat, Score: 3, Won: true})
				}
				return nil
			},
			View: func(p *presses, _ game.Table, _ game.Seat) presses { return *p },
		},
		Screen: game.Screen[struct{}, game.Key, presses]{
			Key: func(_ *world, key game.Key) (game.Key, bool) { return key, true },
			Draw: func(w *world, c *game.Canvas) {
				c.Text(0, 0, fmt.Sprintf("%d : %d", w.View[0], w.View[1]), game.Style{Bold: true})
			},
		},
	}

	table := gametest.Open(new(testing.T), race) // a test passes its own t
	ann := table.World(table.Join("Ann"))
	fmt.Println(ann.Press(" ", " ", " "), table.Result().Text)
	fmt.Print(ann.Draw(80, 1))
	// Output:
	// <nil> Ann wins.
	// 3 : 0
}

func ExampleCanvas_Box() {
	c := game.NewCanvas(20, 3)
	inside := c.Sub(0, 0, 12, 3).Box(game.Style{FG: game.Grey})
	inside.Centre(0, "Level 2", game.Style{Bold: true})
	fmt.Print(c)
	// Output:
	// ╭──────────╮
	// │ Level 2  │
	// ╰──────────╯
}

func ExampleCanvas_Text() {
	c := game.NewCanvas(20, 1)
	x := c.Text(0, 0, "Health ", game.Style{})
	c.Text(x, 0, "♥♥♥", game.Style{FG: game.Red})
	fmt.Print(c)
	fmt.Println(c.At(x, 0).Style.FG == game.Red)
	// Output:
	// Health ♥♥♥
	// true
}

func ExampleWidth() {
	fmt.Println(game.Width("Ann"), game.Width("日本語"))
	// Output: 3 6
}

func ExampleFit() {
	fmt.Println(game.Fit("Ann", 6), game.Fit("Bartholomew", 6))
	// Output: Ann Barth…
}

func ExampleWrap() {
	for _, line := range game.Wrap("Three marks in a line win.", 12) {
		fmt.Println(line)
	}
	// Output:
	// Three marks
	// in a line
	// win.
}

func ExampleRGB() {
	fmt.Println(game.RGB(255, 128, 0).RGB())
	_, _, _, exact := game.Orange.RGB() // each theme has its own
	fmt.Println(exact)
	// Output:
	// 255 128 0 true
	// false
}

func ExampleKey_Lower() {
	fmt.Println(game.Key("W").Lower(), game.KeyLeft.Lower())
	// Output: w left
}

func ExampleSettings() {
	settings := game.Settings{"width": "12", "height": "auto", "fog": "on"}
	fmt.Println(settings.Int("width"), settings.Int("height"), settings.On("fog"))
	// Output: 12 0 true
}
