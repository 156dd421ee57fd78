package display

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/universe/universe/game"
)

// lookalikes maps an ASCII character to the characters that it can replace.
var lookalikes = map[byte]string{
	'-': "─━┄┅┈┉╌╍╴╶╸╺–—−‐‑¬", '=': "═≡▬", '|': "│┃║┆┇┊┋╎╏╵╷╹╻▏▕¦", '/': "╱↗↙÷", '\\': "╲↖↘",
	'<': "←⇐◀◁◂◄‹«≤⟵", '>': "→⇒▶▷▸►›»≥⟶➜❯", '^': "↑⇑▲△▴", 'v': "↓⇓▼▽▾✓✔",
	'.': "·∙⋅…⋯░˙", ':': "▒⋮∷", '%': "▓", '"': "▀“”„", '_': "▁▂▃▄", '\'': "‘’′", '~': "≈∼",
	'*': "•★☆✦✧✱✳✶✹✸❖◆⁂☼⚑", 'o': "○◦◯◌◇◊°□▫▢", 'O': "●◉◎⬤Ø", '#': "■▪▣◼▮",
	'x': "×✕✖✗✘╳⚔☠", '+': "†‡✚±", '!': "‼⚠¡", '@': "☺☻", '$': "¢£¤¥€",
	'S': "♠♤", 'H': "♥♡❤", 'D': "♦♢", 'C': "♣♧", 's': "ß", 'l': "ł", 'L': "Ł", ' ': "\u00a0\u3000",
	'1': "⚀", '2': "⚁", '3': "⚂", '4': "⚃", '5': "⚄", '6': "⚅",
}

var asciiForms = func() map[rune]string {
	forms := map[rune]string{}
	for form, others := range lookalikes {
		for _, r := range others {
			forms[r] = string(rune(form))
		}
	}
	return forms
}()

// ASCII returns the ASCII text that looks most like a glyph, and has the same width.
func ASCII(glyph string) string {
	if len(glyph) <= 1 {
		return glyph
	}
	r, _ := utf8.DecodeRuneInString(glyph)
	form, known := asciiForms[r]
	switch bare := norm.NFKD.String(glyph)[0]; {
	case known:
	case r >= '─' && r <= '╿':
		form = "+"
	case r >= '▀' && r <= '▟':
		form = "#"
	case bare >= ' ' && bare <= '~':
		form = string(rune(bare)) // a letter without its accent
	default:
		return strings.Repeat("?", game.Width(glyph))
	}
	return form + strings.Repeat(" ", max(game.Width(glyph)-1, 0))
}

// isAmbiguous reports whether a glyph is one that terminals set up for Chinese, Japanese or
// Korean make two cells wide, and others one.
func isAmbiguous(glyph string) bool {
	properties, _ := width.LookupString(glyph)
	return properties.Kind() == width.EastAsianAmbiguous
}

// asciiCanvas returns a copy of a canvas that holds only ASCII.
func asciiCanvas(c *game.Canvas) *game.Canvas {
	width, height := c.Size()
	plain := game.NewCanvas(width, height)
	for y := range height {
		for x := range width {
			cell := c.At(x, y)
			plain.Text(x, y, ASCII(cell.Glyph), cell.Style)
		}
	}
	return plain
}
