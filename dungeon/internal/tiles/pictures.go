package tiles

import (
	"image"
	"image/color"
	"sync"

	"github.com/universe/universe/dungeon/internal/sprites"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/game"
)

// Pictures is the tileset sprites in a browser, which can show real images.
type Pictures struct{}

// Size makes a tile square, and a twelfth of a phone's width.
func (Pictures) Size() terrain.Point { return terrain.Point{X: 4, Y: 2} }

// Ground implements [Set].
func (Pictures) Ground(c *game.Canvas, f Figure, lit bool) {
	c.Picture(imageOf(look{sprite: f.Sprite, tint: f.Tint, dim: !lit, onFloor: true}))
}

// Figure implements [Set].
func (p Pictures) Figure(c *game.Canvas, f Figure) {
	if f.Box == threatGlyph {
		c.Picture(threatImage)
		return
	}
	c.Picture(imageOf(look{sprite: f.Sprite, dim: f.Dim}))
	if f.Badge != "" {
		c.Text(p.Size().X-game.Width(f.Badge), p.Size().Y-1, f.Badge, game.Style{BG: f.Colour, Bold: true})
	}
}

// Label implements [Set].
func (Pictures) Label(c *game.Canvas, text string, colour game.Colour) {
	c.Text(1, 0, text, game.Style{BG: colour, Bold: true})
}

// threatImage is one red pixel, through which the floor can be seen.
var threatImage = &image.NRGBA{Pix: []uint8{0xf0, 0x30, 0x30, 0x90}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}

// look is one way to show a sprite.
type look struct {
	sprite       sprites.Sprite
	tint         tint
	dim, onFloor bool
}

// images has the image for each look that has been drawn. All screens share them.
var images = struct {
	sync.Mutex
	of map[look]*image.NRGBA
}{of: map[look]*image.NRGBA{}}

func imageOf(l look) *image.NRGBA {
	images.Lock()
	defer images.Unlock()
	if images.of[l] == nil {
		images.of[l] = l.paint()
	}
	return images.of[l]
}

func (l look) paint() *image.NRGBA {
	side := sprites.Large.Side()
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for p := range (terrain.Rect{Max: terrain.Point{X: side, Y: side}}).Points() {
		pixel, solid := sprites.Large.Pixel(l.sprite, side, p.X, p.Y)
		pixel = l.tint.dye(pixel)
		if !solid && l.onFloor {
			pixel, solid = sprites.Large.Pixel(sprites.Floor, side, p.X, p.Y)
		}
		if l.dim {
			pixel = color.NRGBA{R: pixel.R / 2, G: pixel.G / 2, B: pixel.B / 2, A: pixel.A}
		}
		if solid {
			picture.SetNRGBA(p.X, p.Y, pixel)
		}
	}
	return picture
}
