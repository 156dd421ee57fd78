package console

import (
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
)

// picture is rows of pixels, each inked or not.
type picture [][]bool

// scale is the size of a pixel: so many columns by so many half rows, which makes it
// square when the two are equal.
type scale struct{ columns, halves int }

// size returns the columns and rows that a picture takes.
func (p picture) size(s scale) (width, height int) {
	return len(p[0]) * s.columns, (len(p)*s.halves + 1) / 2
}

// largest returns the largest scale at which a picture fits. An ASCII terminal has no
// half blocks, so there a pixel takes whole rows.
func (p picture) largest(r ui.Rect, ascii bool) (s scale, fits bool) {
	n := min(r.W/len(p[0]), 2*r.H/len(p))
	if ascii {
		n -= n % 2
	}
	return scale{n, n}, n > 0
}

// draw paints a picture with one colour on another. Whole cells are painted as
// background, because many fonts leave hairlines between blocks.
func (p picture) draw(f *ui.Frame, r ui.Rect, s scale, ink, paper game.Colour) {
	inked := func(x, half int) bool { return half/s.halves < len(p) && p[half/s.halves][x/s.columns] }
	solid := game.Style{BG: ink}
	if f.Theme == game.Monochrome {
		solid = game.Style{Reverse: true}
	}
	c, halves := f.In(r), game.Style{FG: ink, BG: paper}
	width, height := p.size(s)
	for y := range height {
		for x := range width {
			switch upper, lower := inked(x, 2*y), inked(x, 2*y+1); {
			case upper && lower:
				c.Text(x, y, " ", solid)
			case upper:
				c.Text(x, y, "▀", halves)
			case lower:
				c.Text(x, y, "▄", halves)
			default:
				c.Text(x, y, " ", halves)
			}
		}
	}
}

// negative returns the picture with ink and paper swapped.
func (p picture) negative() picture {
	swapped := make(picture, len(p))
	for y, row := range p {
		for _, inked := range row {
			swapped[y] = append(swapped[y], !inked)
		}
	}
	return swapped
}

// qrCode returns a text's QR code with its margin, or nil if the text is too long. A code
// on a screen cannot be damaged, so it uses the least error correction, which gives the
// largest pixels.
func qrCode(text string) picture {
	code, err := qrcode.New(text, qrcode.Low)
	if err != nil {
		return nil
	}
	return code.Bitmap()
}

// The large type has what an IPv4 address and its port need.
const largeCharacters = "0123456789.:"

var largeType = [...]string{
	"###|.#.|###|###|#.#|###|###|###|###|###|.|.",
	"#.#|##.|..#|..#|#.#|#..|#..|..#|#.#|#.#|.|#",
	"#.#|.#.|###|.##|###|###|###|..#|###|###|.|.",
	"#.#|.#.|#..|..#|..#|..#|#.#|..#|#.#|..#|.|#",
	"###|###|###|###|..#|###|###|..#|###|###|#|.",
}

// largeText returns a text in the large type, or nil if that lacks one of its characters.
func largeText(text string) picture {
	p := make(picture, len(largeType))
	for y, row := range largeType {
		glyphs := strings.Split(row, "|")
		for i, c := range text {
			at := strings.IndexRune(largeCharacters, c)
			if at < 0 {
				return nil
			}
			if i > 0 {
				p[y] = append(p[y], false)
			}
			for _, pixel := range glyphs[at] {
				p[y] = append(p[y], pixel == '#')
			}
		}
	}
	return p
}
