package screen

import (
	"strconv"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/table"
)

// drawEnding shows the standing, with each player's rolls and captures.
func (p *panelPainter) drawEnding() {
	const counts = " Rolls Captures"
	standing := p.View.Standing[:min(len(p.View.Standing), len(table.Places))]
	if len(standing) == 0 {
		return
	}
	winner, _ := p.View.Player(table.ColourOf(standing[0]))
	won := p.scene.Finished(winner.Side())
	switch partner, _ := p.View.Player(winner.Side().Opposite()); {
	case !won:
		p.drawHeading("The game was given up", game.Grey)
	case p.View.Rules.Teams:
		p.drawHeading("★ "+winner.Name+" and "+partner.Name+" win!", paints[winner.Side()])
	default:
		p.drawHeading("★ "+winner.Name+" wins!", paints[winner.Side()])
	}
	c := p.panel.of(p.canvas)
	flushRight(c, 2, counts, quiet)
	for place, colour := range standing {
		player, _ := p.View.Player(table.ColourOf(colour))
		y := 3 + place
		x := c.Text(0, y, table.Places[place], strong)
		x = c.Text(x+1, y, player.Side().Letter(), p.solid(paints[player.Side()]))
		c.Text(x+1, y, game.Fit(player.Name, p.panel.width-x-len(counts)+1), plain)
		flushRight(c.Sub(0, y, p.panel.width-len(" Captures"), 1), 0, strconv.Itoa(player.Rolls), plain)
		flushRight(c, y, strconv.Itoa(player.Captures), plain)
	}
	below := 4 + len(standing)
	if seated(p.world) && !p.Touch {
		c.Text(0, below, "Press r for a rematch.", strong)
	}
	if won {
		p.drawTrophy(p.panel.rows(below+2, len(trophy)).of(p.canvas), textStyle(winner.Side()))
	}
}

var trophy = []string{
	`╭─┬─────┬─╮`,
	`╰─┤  ★  ├─╯`,
	`  ╰─╮ ╭─╯  `,
	`   ╭┴─┴╮   `,
	`   ╰───╯   `,
}

// drawTrophy draws the winner's cup, if it fits.
func (p *panelPainter) drawTrophy(c *game.Canvas, style game.Style) {
	if _, height := c.Size(); height < len(trophy) {
		return
	}
	for y, line := range trophy {
		c.Centre(y, line, style)
	}
}
