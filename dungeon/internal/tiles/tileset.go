// Package tiles has the look of each thing in the dungeon, and the tilesets that paint it: as text,
// as half-block pixels, or as pictures. It knows nothing of where a tile is on the screen.
package tiles

import (
	"github.com/universe/universe/dungeon/internal/sprites"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/game"
)

// Set paints one tile at a time, each on a canvas of its own.
type Set interface {
	// Size is that of a tile, in cells.
	Size() terrain.Point
	Ground(c *game.Canvas, f Figure, lit bool)
	// Figure paints over the ground.
	Figure(c *game.Canvas, f Figure)
	// Label writes two cells of text over whatever is there.
	Label(c *game.Canvas, text string, colour game.Colour)
}

// Glyphs draws tiles as text: the tilesets boxes and ascii.
type Glyphs struct {
	Zoom int
	// Letters is true to use only ASCII. Filled is true to give solid figures a background.
	Letters, Filled bool
	OnBlack         bool
	Theme           game.Theme
}

// Size implements [Set].
func (g Glyphs) Size() terrain.Point { return terrain.Point{X: 2 * g.Zoom, Y: g.Zoom} }

// rememberedWall is a wall's box out of sight. No named colour is dim enough.
var rememberedWall = map[game.Theme]game.Colour{
	game.Dark: game.RGB(0x16, 0x22, 0x48), game.ColourBlind: game.RGB(0x0a, 0x24, 0x44), game.Light: game.RGB(0xcf, 0xdb, 0xf5),
}

// Ground implements [Set].
func (g Glyphs) Ground(c *game.Canvas, f Figure, lit bool) {
	isWall := f.Solid && f.Colour == game.Blue
	style := game.Style{FG: f.Colour, Dim: !lit}
	if f.Colour == game.White {
		style.FG = game.Default // which can be read on any background
	}
	switch {
	case !g.Filled:
	case isWall && f.Tint != (tint{}) && (lit || g.Theme != game.Light):
		style = f.Tint.style(lit)
	case isWall && lit:
		style.BG = f.Colour
	case isWall:
		style.BG = rememberedWall[g.Theme]
	case f.Solid && (lit || f.Colour != game.Magenta && f.Sprite != sprites.Lava): // doors and stairs matter as much out of sight
		style = game.Style{BG: f.Colour, Bold: lit, Dim: !lit}
	case g.OnBlack:
		style.BG = game.Black
	case lit:
		style.BG = game.Panel
	}
	g.write(c, f.Text(g.Letters), style)
}

func (g Glyphs) mono() bool { return g.Theme == game.Monochrome }

// Figure implements [Set].
func (g Glyphs) Figure(c *game.Canvas, f Figure) {
	style := BoxStyle(f)
	if !f.Solid || f.Dim || !g.Filled {
		style = game.Style{FG: f.Colour, Bold: !f.Dim, Dim: f.Dim}
		if under := c.At(0, 0).Style.BG; under == game.Panel || under == game.Black {
			style.BG = under
		}
	}
	// Without colour, or without boxes, your own hero must still be found at a glance,
	// so nothing else is reversed.
	style.Reverse = f.Solid && f.Colour == game.Green && (g.mono() || !g.Filled)
	style.Underline = f.Solid && f.Colour == game.Red && g.mono()
	g.write(c, f.Text(g.Letters), style)
}

// Label implements [Set].
func (g Glyphs) Label(c *game.Canvas, text string, colour game.Colour) {
	g.write(c, text, game.Style{BG: colour, Bold: true, Reverse: g.mono()})
}

func (g Glyphs) write(c *game.Canvas, text string, style game.Style) {
	if g.Zoom > 1 {
		c.Fill(style)
	}
	c.Text(g.Zoom-1, (g.Zoom-1)/2, text, style)
}

// BoxStyle is a figure's style outside the map, as in a legend.
func BoxStyle(f Figure) game.Style {
	if f.Solid {
		return game.Style{BG: f.Colour, Bold: true}
	}
	return game.Style{FG: f.Colour, Bold: true}
}
