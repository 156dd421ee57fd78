package game_test

import (
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/universe/universe/game"
)

var plain game.Style

// awkwardText mixes narrow, wide, joined, invisible and dangerous characters.
var awkwardText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", "Z", " ", "  ", "日", "本", "é", "e\u0301", "\u0301", "👍🏽", "👨‍👩‍👧", "🇬🇧", "♥", "\u200b", "\u200d",
	"\x1b[2J", "\a", "\n", "\r\n", "\t", "\x00", "\x7f", "\u009b", "\u202e", "\u2028", "\xff", "⸻",
}), 0, 14), func(parts []string) string { return strings.Join(parts, "") })

func obeyed(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// row shows a row's cells with a bar after each, so that wide glyphs can be told apart.
func row(c *game.Canvas) string {
	width, _ := c.Size()
	var cells strings.Builder
	for x := range width {
		cells.WriteString(c.At(x, 0).Glyph + "|")
	}
	return cells.String()
}

func TestText(t *testing.T) {
	for name, c := range map[string]struct {
		under, text string
		x           int
		want        string
		next        int
	}{
		"cut at the right":              {"", "abcdef", 1, " |a|b|c|", 7},
		"cut at the left":               {"", "abc", -2, "c| | | |", 1},
		"a wide glyph takes two cells":  {"", "a日b", 0, "a|日||b|", 4},
		"a wide glyph at the right":     {"wxyz", "日", 3, "w|x|y| |", 5},
		"over a wide glyph's left":      {"日本", "x", 2, "日||x| |", 3},
		"over a wide glyph's right":     {"日本", "x", 1, " |x|本||", 2},
		"across two wide glyphs":        {"日本", "語", 1, " |語|| |", 3},
		"an accent joins its letter":    {"", "e\u0301x", 0, "e\u0301|x| | |", 2},
		"a family is one glyph":         {"", "👨‍👩‍👧x", 0, "👨‍👩‍👧||x| |", 3},
		"controls become spaces":        {"wxyz", "\x1b[\a\n", 0, " |[| | |", 4},
		"direction overrides disappear": {"", "a\u202eb", 0, "a|b| | |", 2},
		"bad bytes are marked":          {"", "a\xffb", 0, "a|\ufffd|b| |", 3},
	} {
		canvas := game.NewCanvas(4, 1)
		canvas.Text(0, 0, c.under, plain)
		if next := canvas.Text(c.x, 0, c.text, plain); row(canvas) != c.want || next != c.next {
			t.Errorf("%s: got %q and column %d, want %q and %d", name, row(canvas), next, c.want, c.next)
		}
	}
}

func TestSubHasItsOwnOriginAndNeverReachesPastItsParent(t *testing.T) {
	c := game.NewCanvas(6, 3)
	red := game.Style{BG: game.Red}
	inner := c.Sub(1, 1, 3, 1).Sub(-1, 0, 10, 10)
	inner.Fill(red)
	inner.Text(0, 0, "abcdef", red)
	inner.Text(1, 1, "below", red)
	if width, height := inner.Size(); c.String() != "\n bcd\n\n" || width != 10 || height != 10 {
		t.Errorf("a part of %dx%d drew %q", width, height, c)
	}
	if c.At(1, 1).Style != red || c.At(4, 1).Style != plain || c.At(1, 2).Style != plain || inner.At(0, 0).Glyph != " " {
		t.Error("the part reached past its parent")
	}
}

func TestAnyDrawingLeavesEveryRowWholeAndHarmless(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		place := rapid.IntRange(-3, 9)
		c := game.NewCanvas(place.Draw(t, "width"), place.Draw(t, "height"))
		for range 12 {
			part := c.Sub(place.Draw(t, "x"), place.Draw(t, "y"), place.Draw(t, "w"), place.Draw(t, "h"))
			switch rapid.IntRange(0, 5).Draw(t, "tool") {
			case 0:
				part.Fill(plain)
			case 1:
				part.Box(plain).Centre(0, awkwardText.Draw(t, "text"), plain)
			default:
				part.Text(place.Draw(t, "at"), 0, awkwardText.Draw(t, "text"), plain)
			}
		}
		width, height := c.Size()
		for y := range height {
			for x := 0; x < width; x += game.Width(c.At(x, y).Glyph) {
				glyph := c.At(x, y).Glyph
				if wide := game.Width(glyph) == 2; game.Width(glyph) == 0 || wide != (c.At(x+1, y).Glyph == "") || strings.ContainsFunc(glyph, obeyed) {
					t.Fatalf("cell %d,%d holds %q in\n%s", x, y, glyph, c)
				}
			}
		}
	})
}
