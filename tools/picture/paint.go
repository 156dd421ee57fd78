package main

import (
	"image"
	"image/color"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/universe/universe/internal/screen/display"
)

// In pixels. A cell is twice as high as it is wide, so that half blocks are square.
const (
	cellWidth, cellHeight = 8, 16
	fontSize, baseline    = 13, 12
)

// painter turns frames into pictures, as a terminal would.
type painter struct {
	faces map[bool]font.Face // by boldness
	masks map[letter]*image.Alpha
}

type letter struct {
	glyph string
	bold  bool
}

func newPainter() (*painter, error) {
	p := &painter{faces: map[bool]font.Face{}, masks: map[letter]*image.Alpha{}}
	for bold, file := range map[bool][]byte{false: gomono.TTF, true: gomonobold.TTF} {
		parsed, err := opentype.Parse(file)
		if err != nil {
			return nil, err
		}
		if p.faces[bold], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72}); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *painter) paint(frame display.Frame) *image.RGBA {
	width, height := frame.Canvas.Size()
	picture := image.NewRGBA(image.Rect(0, 0, width*cellWidth, height*cellHeight))
	for row := range height {
		for column := range width {
			cell := frame.Canvas.At(column, row)
			look := display.Resolve(frame.Theme, cell)
			mask := p.mask(letter{cell.Glyph, look.Bold})
			for i, ink := range mask.Pix {
				x, y := i%cellWidth, i/cellWidth
				if look.Underline && y == baseline+2 {
					ink = 255
				}
				picture.SetRGBA(column*cellWidth+x, row*cellHeight+y, blend(look, ink))
			}
		}
	}
	return picture
}

// blend has only a few steps from paper to ink, as a GIF has only 256 colours.
func blend(look display.Look, ink uint8) color.RGBA {
	const steps = 4
	level := (int(ink)*steps + 150) / 255
	mix := func(paper, ink uint8) uint8 { return uint8((int(paper)*(steps-level) + int(ink)*level) / steps) }
	r0, g0, b0 := look.BG.Parts()
	r1, g1, b1 := look.FG.Parts()
	return color.RGBA{mix(r0, r1), mix(g0, g1), mix(b0, b1), 255}
}

// mask returns how much ink a glyph puts on each pixel of its cell.
func (p *painter) mask(l letter) *image.Alpha {
	if mask, ok := p.masks[l]; ok {
		return mask
	}
	mask := image.NewAlpha(image.Rect(0, 0, cellWidth, cellHeight))
	r, _ := utf8.DecodeRuneInString(l.glyph)
	if !drawShape(mask, r) {
		pen, text := font.Drawer{Dst: mask, Src: image.Opaque, Face: p.faces[l.bold], Dot: fixed.P(0, baseline)}, l.glyph
		if _, inFont := pen.Face.GlyphAdvance(r); !inFont {
			text = display.ASCII(text)
		}
		pen.DrawString(text)
	}
	p.masks[l] = mask
	return mask
}
