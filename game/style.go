package game

// Style is how a cell looks. The zero value is plain text.
type Style struct {
	// FG colours the glyph and BG the cell behind it. On a BG, the default FG is
	// black or white, whichever reads better.
	FG, BG Colour
	// Only these four have an effect in the [Monochrome] theme.
	Bold, Dim, Reverse, Underline bool
}

// Colour is a named colour or an exact one. Prefer the names: each theme gives them
// shades that can be read on its background and told apart.
type Colour uint32

// The named colours.
const (
	// Default is the theme's own text or background.
	Default Colour = iota
	Red
	Green
	Yellow
	Blue
	Magenta
	Cyan
	Orange
	// Grey is for things that matter less.
	Grey
	// Panel is a background slightly different from the theme's own, for boards and bars.
	Panel
	// Black and White are the same in every theme.
	Black
	White
)

const exact Colour = 1 << 24

// RGB returns an exact colour, which no theme changes.
func RGB(r, g, b uint8) Colour {
	return exact | Colour(r)<<16 | Colour(g)<<8 | Colour(b)
}

// RGB returns the parts of an exact colour, or false for a named one.
func (c Colour) RGB() (r, g, b uint8, ok bool) {
	return uint8(c >> 16), uint8(c >> 8), uint8(c), c&exact != 0
}

// Theme is a person's choice of colours.
type Theme string

// The themes.
const (
	Dark        Theme = "dark"
	Light       Theme = "light"
	ColourBlind Theme = "colour-blind"
	Monochrome  Theme = "monochrome"
)
