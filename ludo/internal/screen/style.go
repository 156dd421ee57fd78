package screen

import (
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
)

var (
	plain  = game.Style{}
	strong = game.Style{Bold: true}
	quiet  = game.Style{FG: game.Grey}
	// highlight stands out from every colour on the board.
	highlight = game.Style{Reverse: true, Bold: true}
)

var paints = [...]game.Colour{
	board.Red: game.Red, board.Green: game.Green, board.Yellow: game.Yellow, board.Blue: game.Blue,
}

// textStyle is for text in a player's colour.
func textStyle(c board.Colour) game.Style { return game.Style{FG: paints[c], Bold: true} }

// solid is for text on a block of a colour.
func (p *painter) solid(paint game.Colour) game.Style {
	return game.Style{BG: paint, Bold: true, Reverse: p.Theme == game.Monochrome}
}

// hasHalfBlocks reports whether half blocks can round things off.
func (p *painter) hasHalfBlocks() bool { return !p.ASCII && p.Theme != game.Monochrome }

// drawBlock fills a canvas with a colour, but for a margin of half a cell. That keeps a
// pawn from merging with a yard of its colour.
func (p *painter) drawBlock(c *game.Canvas, paint game.Colour) {
	c.Fill(p.solid(paint))
	if !p.hasHalfBlocks() {
		return
	}
	width, height := c.Size()
	rim := game.Style{FG: paint}
	for y := range height {
		c.Text(0, y, "▐", rim)
		c.Text(width-1, y, "▌", rim)
	}
	c.Text(0, 0, "▗"+strings.Repeat("▄", max(width-2, 0))+"▖", rim)
	c.Text(0, height-1, "▝"+strings.Repeat("▀", max(width-2, 0))+"▘", rim)
}

// label names a pawn, like R2. The letter tells colours apart where there are none.
func label(c board.Colour, pawn engine.Pawn) string { return c.Letter() + strconv.Itoa(pawn.Number()) }

func labels(c board.Colour, pawns engine.PawnSet) []string {
	var all []string
	for pawn := range pawns.All() {
		all = append(all, label(c, pawn))
	}
	return all
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// paragraph writes wrapped text from a row down, and returns the row after it.
func paragraph(c *game.Canvas, y int, text string, style game.Style) int {
	width, _ := c.Size()
	for _, line := range game.Wrap(text, width) {
		c.Text(0, y, line, style)
		y++
	}
	return y
}

// flushRight writes text that ends at the right edge.
func flushRight(c *game.Canvas, y int, text string, style game.Style) {
	width, _ := c.Size()
	c.Text(width-game.Width(text), y, text, style)
}
