package display

import (
	"testing"

	"github.com/universe/universe/game"
)

var hues = []game.Colour{game.Red, game.Green, game.Yellow, game.Blue, game.Magenta, game.Cyan, game.Orange}

// contrast is the ratio that accessibility guidelines use: 4.5 reads well.
func contrast(look Look) float64 {
	a, b := luminance(look.FG)+0.05, luminance(look.BG)+0.05
	return max(a, b) / min(a, b)
}

// textStyles are those in which a game may expect text to be readable.
func textStyles() (styles []game.Style) {
	for _, colour := range append(hues, game.Default, game.Grey) {
		styles = append(styles, game.Style{BG: colour}, game.Style{FG: colour, Reverse: true})
		for _, background := range []game.Colour{game.Default, game.Panel, game.Black, game.White} {
			styles = append(styles, game.Style{FG: colour, BG: background})
		}
	}
	return styles
}

func TestTextCanBeReadInEveryThemeAndOnEightColours(t *testing.T) {
	for _, theme := range Themes {
		for _, style := range textStyles() {
			look := Resolve(theme, game.Cell{Glyph: "a", Style: style})
			if contrast(look) < 4.5 {
				t.Errorf("%s paints %+v as %v on %v, a contrast of %.1f", theme, style, look.FG, look.BG, contrast(look))
			}
			if fg, bg := basicPair(look, false); fg == bg || fg == basicYellow && bg == basicWhite {
				t.Errorf("%s paints %+v as basic colour %d on %d", theme, style, fg, bg)
			}
		}
	}
}

func TestHuesStayApartOn256ColoursAndThePlayersFourOnEight(t *testing.T) {
	for _, theme := range []game.Theme{game.Dark, game.Light, game.ColourBlind} {
		of256, of8 := map[int]bool{}, map[int]bool{}
		for i, hue := range hues {
			fill := Resolve(theme, game.Cell{Style: game.Style{BG: hue}}).BG
			if of256[nearestOf256(fill)] = true; i < 4 {
				of8[basicHue(fill)] = true
			}
		}
		if len(of256) != len(hues) || len(of8) != 4 {
			t.Errorf("%s keeps %d hues on 256 colours, and %d of four on 8", theme, len(of256), len(of8))
		}
	}
}

func TestTheHalvesOfABlockMatch(t *testing.T) {
	for _, hue := range hues {
		if look := Resolve(game.Light, game.Cell{Glyph: "▀", Style: game.Style{FG: hue, BG: hue}}); look.FG != look.BG {
			t.Errorf("colour %d is %v above and %v below", hue, look.FG, look.BG)
		}
	}
}

func TestOnlyMonochromeChangesAnExactColour(t *testing.T) {
	cell := game.Cell{Glyph: "a", Style: game.Style{FG: game.RGB(1, 2, 3), BG: game.RGB(4, 5, 6)}}
	for _, theme := range Themes {
		if kept := Resolve(theme, cell) == (Look{FG: 0x010203, BG: 0x040506}); kept == (theme == game.Monochrome) {
			t.Errorf("%s paints it %+v", theme, Resolve(theme, cell))
		}
	}
}

func TestASCIIFormsAreASCIIAndJustAsWide(t *testing.T) {
	for r := rune(0xa0); r < 0x3100; r++ {
		glyph := game.NewCanvas(2, 1)
		glyph.Text(0, 0, string(r), game.Style{})
		form := ASCII(glyph.At(0, 0).Glyph)
		if len(form) != game.Width(glyph.At(0, 0).Glyph) || form != game.Wrap("x"+form+"x", 9)[0][1:1+len(form)] && form != "  " {
			t.Errorf("%U becomes %q", r, form)
		}
	}
	for glyph, want := range map[string]string{"╭": "+", "─": "-", "█": "#", "→": ">", "♥": "H", "é": "e", "…": ".", "李": "??"} {
		if got := ASCII(glyph); got != want {
			t.Errorf("%s becomes %q, want %q", glyph, got, want)
		}
	}
}
