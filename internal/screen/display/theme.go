package display

import (
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/universe/universe/game"
)

// Themes are all the themes, in the order that F2 goes through them.
var Themes = []game.Theme{game.Dark, game.Light, game.ColourBlind, game.Monochrome}

// NextTheme returns the theme that F2 changes to.
func NextTheme(theme game.Theme) game.Theme {
	return Themes[(slices.Index(Themes, theme)+1)%len(Themes)]
}

// RGB is an exact colour, as 0xRRGGBB.
type RGB uint32

// Parts returns the red, green and blue.
func (c RGB) Parts() (r, g, b uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

// String returns the colour as a web page writes it.
func (c RGB) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

// Look is exactly how a cell is painted. Dim and Reverse are already in its colours.
type Look struct {
	FG, BG          RGB
	Bold, Underline bool
}

// shades has an exact colour for each of the game package's colour names.
type shades [game.White + 1]RGB

// palette holds a theme's colours. Each colour name has several shades, because a red that
// is easy to read on black is too pale to fill a square, or to read on white.
type palette struct {
	fill, inkOnDark, inkOnLight shades
}

const (
	black RGB = 0x000000
	white RGB = 0xffffff
)

var darkPalette = palette{
	fill: shades{
		game.Default: 0x0b0d11, game.Panel: 0x20242e, game.Grey: 0x4d5463, game.Black: black, game.White: white,
		game.Red: 0xcc3333, game.Green: 0x2fa84f, game.Yellow: 0xe8c02a, game.Blue: 0x2f62d8,
		game.Magenta: 0xa040bc, game.Cyan: 0x1fa8b5, game.Orange: 0xe5822a,
	},
	inkOnDark: shades{
		game.Default: 0xdadee6, game.Grey: 0x8c94a4,
		game.Red: 0xff6b6b, game.Green: 0x5fd787, game.Yellow: 0xffd75f, game.Blue: 0x6cacff,
		game.Magenta: 0xe08cf0, game.Cyan: 0x56d4dd, game.Orange: 0xffa657,
	},
	inkOnLight: shades{
		game.Default: 0x1f2329, game.Grey: 0x5c636e,
		game.Red: 0xb81a26, game.Green: 0x166e2d, game.Yellow: 0x7d6000, game.Blue: 0x1a55c4,
		game.Magenta: 0x9327ad, game.Cyan: 0x096a77, game.Orange: 0xa34700,
	},
}

var lightPalette = func() palette {
	p := darkPalette
	p.fill[game.Default], p.fill[game.Panel], p.fill[game.Grey] = 0xfbfbf8, 0xe5e6e3, 0xb2b7c0
	return p
}()

// colourBlindPalette follows the hues of Okabe and Ito, which also differ in lightness.
var colourBlindPalette = func() palette {
	p := darkPalette
	for name, c := range map[game.Colour]struct{ fill, ink RGB }{
		game.Red: {0xb84500, 0xff7433}, game.Green: {0x1cc29b, 0x5ff0cb}, game.Yellow: {0xf0e442, 0xf5ec6e},
		game.Blue: {0x0058b8, 0x5c9dff}, game.Magenta: {0xcc79a7, 0xeba0cb}, game.Cyan: {0x56b4e9, 0xa5dcfa},
		game.Orange: {0xe69f00, 0xffb81f},
	} {
		p.fill[name], p.inkOnDark[name] = c.fill, c.ink
	}
	return p
}()

// Resolve returns how a theme paints a cell.
func Resolve(theme game.Theme, cell game.Cell) Look {
	style, p := cell.Style, &darkPalette
	switch theme {
	case game.Light:
		p = &lightPalette
	case game.ColourBlind:
		p = &colourBlindPalette
	case game.Monochrome:
		style.FG, style.BG = game.Default, game.Default
	}
	look := Look{BG: p.fill.of(style.BG), Bold: style.Bold, Underline: style.Underline}
	if IsBlock(cell.Glyph) && style.FG != game.Default {
		// A picture made of half blocks needs its two halves to match.
		look.FG = p.fill.of(style.FG)
	} else {
		look.FG = p.ink(style, look.BG)
	}
	if style.Dim {
		look.FG = blend(look.FG, look.BG)
	}
	if style.Reverse {
		look.FG, look.BG = look.BG, look.FG
	}
	return look
}

func (s *shades) of(colour game.Colour) RGB {
	if r, g, b, exact := colour.RGB(); exact {
		return RGB(r)<<16 | RGB(g)<<8 | RGB(b)
	}
	if colour > game.White {
		colour = game.Default
	}
	return s[colour]
}

// ink returns the colour of a glyph on a background.
func (p *palette) ink(style game.Style, background RGB) RGB {
	onLight := luminance(background) > 0.18 // where black and white read equally well
	onFill := style.BG != game.Default && style.BG != game.Panel
	switch {
	case style.FG >= game.Panel:
		return p.fill.of(style.FG)
	case style.FG == game.Default && onFill && onLight:
		return black
	case style.FG == game.Default && onFill:
		return white
	case onLight:
		return p.inkOnLight[style.FG]
	}
	return p.inkOnDark[style.FG]
}

// IsBlock reports whether a glyph is a solid part of its cell, like ▀ or █.
func IsBlock(glyph string) bool {
	r, _ := utf8.DecodeRuneInString(glyph)
	return r >= '▀' && r <= '▟' && (r < '░' || r > '▓')
}

// blend returns a colour that has faded towards its background.
func blend(ink, background RGB) RGB {
	var mixed RGB
	for shift := 0; shift <= 16; shift += 8 {
		mixed |= (ink>>shift&0xff*3 + background>>shift&0xff*2) / 5 << shift
	}
	return mixed
}

// linear undoes the gamma of each value that a channel can have.
var linear = func() (table [256]float64) {
	for i := range table {
		table[i] = math.Pow(float64(i)/255, 2.2)
	}
	return table
}()

// luminance is how bright a colour looks, from 0 to 1.
func luminance(c RGB) float64 {
	r, g, b := c.Parts()
	return 0.2126*linear[r] + 0.7152*linear[g] + 0.0722*linear[b]
}
