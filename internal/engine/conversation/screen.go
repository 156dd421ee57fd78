package conversation

import (
	"fmt"

	"github.com/universe/universe/game"
)

// draw lists the latest data. The colours are those of the console's Messages page.
func draw(w *game.World[struct{}, view], c *game.Canvas) {
	width, _ := c.Size()
	grey := game.Style{FG: game.Grey}
	c.Text(1, 0, fmt.Sprintf("Worlds here: %d. This cannot be resumed.", w.View.Worlds), grey)
	inside := c.Sub(0, 1, width, remembered+2).Box(grey)
	nameWidth := min(width/6, 20)
	for y, l := range w.View.Recent {
		arrow, style := " → server ", game.Style{FG: game.Green}
		if l.From == Server {
			arrow, style.FG = " ← server ", game.Blue
		}
		name := game.Fit(l.Name, nameWidth)
		inside.Text(1+nameWidth-game.Width(name), y, name, game.Style{Bold: true})
		x := inside.Text(1+nameWidth, y, arrow, style) + 1
		inside.Text(x, y, game.Fit(l.Text, width-x-3), game.Style{})
	}
}
