package screen

import (
	"bytes"

	"github.com/universe/universe/dungeon/internal/sprites"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/game"
)

// halfBlock makes a cell two square pixels: its glyph above, its background below.
const halfBlock = "▀"

// pixels is the tileset sprites.
type pixels struct {
	sheet sprites.Sheet
	side  int
	// own is true for the person's own sheet, whose colours are left alone.
	own bool
}

// ownSheet is the person's sprite sheet, decoded only when its file changes.
type ownSheet struct {
	file  []byte
	sheet sprites.Sheet
	err   error
}

// newPixels chooses the largest sprites that still leave enough of the map in sight.
func newPixels(w *world, width, height int) pixels {
	const tilesAcross, tilesDown = 13, 9
	largest := max(sprites.Smallest, min(width/tilesAcross, 2*height/tilesDown)&^1)
	if file, own := w.Files["sprites"], &w.Local.sheet; len(file) > 0 {
		if !bytes.Equal(file, own.file) {
			own.file = file
			own.sheet, own.err = sprites.Read(file)
		}
		if own.err == nil {
			return pixels{own.sheet, min((own.sheet.Side()+1)&^1, largest), true}
		}
	}
	if largest >= sprites.Large.Side() {
		return pixels{sheet: sprites.Large, side: sprites.Large.Side()}
	}
	return pixels{sheet: sprites.Small, side: sprites.Small.Side()}
}

func (p pixels) size() terrain.Point { return terrain.Point{X: p.side, Y: p.side / 2} }

func (p pixels) ground(c *game.Canvas, f figure, lit bool) {
	c.Fill(game.Style{FG: game.Black, BG: game.Black})
	p.paint(c, look{sprite: sprites.Floor, dim: !lit})
	p.paint(c, look{sprite: f.sprite, tint: f.tint, dim: !lit})
}

func (p pixels) figure(c *game.Canvas, f figure) {
	if f.box == threatGlyph {
		c.Fill(game.Style{FG: threatTint, BG: threatTint})
		return
	}
	p.paint(c, look{sprite: f.sprite, dim: f.dim})
	if f.badge != "" {
		c.Text(p.side-game.Width(f.badge), p.side/2-1, f.badge, game.Style{BG: f.colour, Bold: true})
	}
}

var threatTint = game.RGB(0x8c, 0x24, 0x24)

func (p pixels) label(c *game.Canvas, text string, colour game.Colour) {
	c.Text(p.side/2-1, (p.side/2-1)/2, text, game.Style{BG: colour, Bold: true})
}

func (p pixels) paint(c *game.Canvas, l look) {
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
	for cell := range (terrain.Rect{Max: p.size()}).Points() {
		under := c.At(cell.X, cell.Y).Style
		c.Text(cell.X, cell.Y, halfBlock, game.Style{FG: colourAt(cell.X, 2*cell.Y, under.FG), BG: colourAt(cell.X, 2*cell.Y+1, under.BG)})
	}
}
