package cycles

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/universe/universe/game"
)

type world = game.World[struct{}, race]

var (
	colours = [4]game.Colour{game.Cyan, game.Orange, game.Green, game.Magenta}
	letters = map[game.Key]game.Key{"a": game.KeyLeft, "w": game.KeyUp, "s": game.KeyDown, "d": game.KeyRight}
	arrows  = map[game.Key]string{game.KeyLeft: "<<", game.KeyUp: `/\`, game.KeyDown: `\/`, game.KeyRight: ">>"}
)

func key(_ *world, k game.Key) (game.Key, bool) {
	k = cmp.Or(letters[k.Lower()], k)
	return k, slices.Contains(directions, k)
}

func draw(w *world, c *game.Canvas) {
	columns, rows := c.Size()
	c = c.Sub((columns-80)/2, (rows-18)/2, 80, 18)
	floor := c.Sub(0, 1, 2*width+2, height+2).Box(game.Style{FG: game.Grey})
	for y, row := range w.View.Arena {
		for x, number := range row {
			if number > 0 { // a square is two cells wide, to look square
				floor.Text(2*x, y, "▒▒", game.Style{FG: colours[number-1]})
			}
		}
	}
	for i, r := range w.View.Riders {
		style := game.Style{FG: colours[i], Bold: true}
		c.Text(1+20*i, 0, fmt.Sprintf("%s: %d", game.Fit(r.Name, 14), r.Score), style)
		arrow := arrows[r.Heading]
		if r.Crashed {
			arrow = "XX"
		}
		if r.Seat == w.Seat && w.Now < w.View.Starts {
			floor.Text(2*r.At.X-1, r.At.Y-1, "you", style)
		}
		style.Reverse = true
		floor.Text(2*r.At.X, r.At.Y, arrow, style)
	}
	if wait := w.View.Starts - w.Now; wait > 0 && w.Result == nil {
		floor.Centre(height/2, fmt.Sprintf("Round %d starts in %d", w.View.Round, 1+(wait-1)/game.Second), game.Style{Bold: true})
	}
}
