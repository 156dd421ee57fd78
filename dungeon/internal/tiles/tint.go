package tiles

import (
	"image/color"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/game"
)

// tint is the colour of a theme's walls. The zero tint leaves them blue.
type tint struct{ r, g, b uint8 }

// Walls has the look of each theme's walls.
var Walls = map[catalogue.Theme]struct {
	Box  string
	Tint tint
}{
	catalogue.Gardens:  {"♣♣", tint{0x3a, 0x6e, 0x4a}},
	catalogue.Crypt:    {"▒▒", tint{0x74, 0x68, 0x8c}},
	catalogue.Barracks: {"┴┬", tint{0x8c, 0x70, 0x48}},
	catalogue.Forge:    {"▚▚", tint{0x78, 0x40, 0x38}},
}

// shade returns the tint at a percentage of its brightness.
func (t tint) shade(percent int) color.NRGBA {
	scale := func(part uint8) uint8 { return uint8(min(255, int(part)*percent/100)) }
	return color.NRGBA{R: scale(t.r), G: scale(t.g), B: scale(t.b), A: 255}
}

func (t tint) style(lit bool) game.Style {
	front, back := t.shade(150), t.shade(100)
	if !lit {
		front, back = t.shade(65), t.shade(40)
	}
	return game.Style{FG: game.RGB(front.R, front.G, front.B), BG: game.RGB(back.R, back.G, back.B), Dim: !lit}
}

// dye recolours a pixel of the built-in wall, and keeps its light and shade.
func (t tint) dye(pixel color.NRGBA) color.NRGBA {
	const usualBlue = 0xa8
	if t == (tint{}) {
		return pixel
	}
	return t.shade(100 * int(pixel.B) / usualBlue)
}
