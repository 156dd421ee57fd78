package tiles

import (
	"bytes"

	"github.com/universe/universe/dungeon/internal/sprites"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/game"
)

// halfBlock makes a cell two square pixels: its glyph above, its background below.
const halfBlock = "▀"

// Pixels is the tileset sprites.
type Pixels struct {
	sheet sprites.Sheet
	side  int
	// own is true for the person's own sheet, whose colours are left alone.
	own bool
}

// OwnSheet is the person's sprite sheet, decoded only when its file changes.
type OwnSheet struct {
	file  []byte
	sheet sprites.Sheet
	err   error
}

// NewPixels chooses the largest sprites that still leave enough of the map in sight.
func NewPixels(file []byte, own *OwnSheet, width, height int) Pixels {
	const tilesAcross, tilesDown = 13, 9
	largest := max(sprites.Smallest, min(width/tilesAcross, 2*height/tilesDown)&^1)
	if len(file) > 0 {
		if !bytes.Equal(file, own.file) {
			own.file = file
			own.sheet, own.err = sprites.Read(file)
		}
		if own.err == nil {
			return Pixels{own.sheet, min((own.sheet.Side()+1)&^1, largest), true}
		}
	}
	if largest >= sprites.Large.Side() {
		return Pixels{sheet: sprites.Large, side: sprites.Large.Side()}
	}
	return Pixels{sheet: sprites.Small, side: sprites.Small.Side()}
}

// Size implements [Set].
func (p Pixels) Size() terrain.Point { return terrain.Point{X: p.side, Y: p.side / 2} }

// Ground implements [Set].
func (p Pixels) Ground(c *game.Canvas, f Figure, lit bool) {
	c.Fill(game.Style{FG: game.Black, BG: game.Black})
	p.paint(c, look{sprite: sprites.Floor, dim: !lit})
	p.paint(c, look{sprite: f.Sprite, tint: f.Tint, dim: !lit})
}

// Figure implements [Set].
func (p Pixels) Figure(c *game.Canvas, f Figure) {
	if f.Box == threatGlyph {
		c.Fill(game.Style{FG: threatTint, BG: threatTint})
		return
	}
	p.paint(c, look{sprite: f.Sprite, dim: f.Dim})
	if f.Badge != "" {
		c.Text(p.side-game.Width(f.Badge), p.side/2-1, f.Badge, game.Style{BG: f.Colour, Bold: true})
	}
}

var threatTint = game.RGB(0x8c, 0x24, 0x24)

// Label implements [Set].
func (p Pixels) Label(c *game.Canvas, text string, colour game.Colour) {
	c.Text(p.side/2-1, (p.side/2-1)/2, text, game.Style{BG: colour, Bold: true})
}

func (p Pixels) paint(c *game.Canvas, l look) {
	colourAt := func(x, y int, under game.Colour) game.Colour {
		pixel, ok := p.sheet.Pixel(l.sprite, p.side, x, y)
		if !p.own {
			pixel = l.tint.dye(pixel)
		}
		switch {
		case !ok:
			return under
		case l.dim:
			return game.RGB(pixel.R/2, pixel.G/2, pixel.B/2)
		}
		return game.RGB(pixel.R, pixel.G, pixel.B)
	}
	for cell := range (terrain.Rect{Max: p.Size()}).Points() {
		under := c.At(cell.X, cell.Y).Style
		c.Text(cell.X, cell.Y, halfBlock, game.Style{FG: colourAt(cell.X, 2*cell.Y, under.FG), BG: colourAt(cell.X, 2*cell.Y+1, under.BG)})
	}
}
