package display

import (
	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"

	"github.com/universe/universe/game"
)

// painter fits a theme's colours to those that a terminal has.
type painter struct {
	exact   bool
	colours int
}

func newPainter(info *terminfo.Terminfo) painter {
	return painter{exact: info.SetFgRGB != "", colours: info.Colors}
}

func (p painter) style(theme game.Theme, cell game.Cell) tcell.Style {
	style := tcell.StyleDefault.Bold(cell.Style.Bold).Underline(cell.Style.Underline)
	if theme == game.Monochrome {
		// Use the terminal's default colours, which its owner chose, whether they are light or dark.
		return style.Dim(cell.Style.Dim).Reverse(cell.Style.Reverse)
	}
	look := Resolve(theme, cell)
	switch {
	case p.exact:
		return style.Foreground(tcell.NewHexColor(int32(look.FG))).Background(tcell.NewHexColor(int32(look.BG)))
	case p.colours >= 256:
		return style.Foreground(tcell.PaletteColor(nearestOf256(look.FG))).Background(tcell.PaletteColor(nearestOf256(look.BG)))
	}
	fg, bg := basicPair(look, IsBlock(cell.Glyph))
	return style.Foreground(tcell.PaletteColor(fg)).Background(tcell.PaletteColor(bg)).
		Bold(look.Bold || fg == basicBlue && bg == basicBlack).
		Dim(cell.Style.Dim || cell.Style.FG == game.Grey)
}

// nearestOf256 chooses from the colour cube and the greys. It leaves out the first
// sixteen colours, which each terminal sets as it likes.
func nearestOf256(c RGB) int {
	r, g, b := c.Parts()
	if max(r, g, b)-min(r, g, b) < 28 {
		switch level := (int(r) + int(g) + int(b)) / 3; {
		case level < 5:
			return 16
		case level > 246:
			return 231
		default:
			return 232 + min((level-3)/10, 23)
		}
	}
	// The cube's levels are 0, 95, 135, 175, 215 and 255.
	step := func(v uint8) int {
		if v < 48 {
			return 0
		}
		return max((int(v)-35)/40, 1)
	}
	return 16 + 36*step(r) + 6*step(g) + step(b)
}

// The basic colours have a bit each for red, green and blue.
const (
	basicBlack  = 0
	basicYellow = 3
	basicBlue   = 4
	basicCyan   = 6
	basicWhite  = 7
)

// basicPair chooses from the eight basic colours, and keeps text readable.
func basicPair(look Look, block bool) (fg, bg int) {
	fg, bg = basicHue(look.FG), basicHue(look.BG)
	switch {
	case block || look.FG == look.BG:
	case fg == bg && (bg == basicBlack || bg == basicBlue):
		fg = basicWhite
	case fg == bg, bg == basicWhite && (fg == basicYellow || fg == basicCyan):
		fg = basicBlack
	}
	return fg, bg
}

// basicHue chooses one of the eight colours by hue. Choosing the nearest would usually give a grey.
func basicHue(c RGB) int {
	r, g, b := c.Parts()
	low, high := int(min(r, g, b)), int(max(r, g, b))
	if high-low < 40 {
		if high < 70 {
			return basicBlack
		}
		return basicWhite
	}
	hue := 0
	for bit, channel := range []uint8{r, g, b} {
		if int(channel) > (low+high)/2 {
			hue |= 1 << bit
		}
	}
	return hue
}
