package main

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/vector"
)

// Lines and blocks must meet those in the next cell, which a font's do not.
var (
	arms = map[rune]string{
		'─': "lr", '│': "ud", '├': "udr", '┤': "udl", '┬': "lrd", '┴': "lru", '┼': "lrud",
		'╭': "rd", '╮': "ld", '╯': "lu", '╰': "ru", '━': "=",
	}
	// quarters are numbered as a page is read.
	quarters = map[rune]string{
		'█': "1234", '▀': "12", '▄': "34", '▌': "13", '▐': "24", '▘': "1", '▝': "2", '▖': "3", '▗': "4",
	}
	parts = map[rune]image.Rectangle{
		'l': image.Rect(0, 8, 5, 9), 'r': image.Rect(4, 8, 8, 9), 'u': image.Rect(4, 0, 5, 9), 'd': image.Rect(4, 8, 5, 16),
		'=': image.Rect(0, 7, 8, 10),
		'1': image.Rect(0, 0, 4, 8), '2': image.Rect(4, 0, 8, 8), '3': image.Rect(0, 8, 4, 16), '4': image.Rect(4, 8, 8, 16),
	}
	shades = map[rune]uint8{'░': 64, '▒': 128, '▓': 192}
)

// outlines have the corners, as x then y, of the symbols that the font lacks.
var outlines = map[rune][]float32{
	'▶': {0.5, 4, 8, 8, 0.5, 12},
	'▸': {2, 5, 7, 8, 2, 11},
	'◂': {6, 5, 1, 8, 6, 11},
	'◆': {4, 3.5, 8, 8, 4, 12.5, 0, 8},
	'★': {4, 3, 5.2, 6.3, 8.4, 6.5, 6, 8.7, 6.8, 12, 4, 10.1, 1.2, 12, 2, 8.7, -0.4, 6.5, 2.8, 6.3},
	'✓': {0, 8.5, 1.2, 7.5, 3, 9.6, 6.8, 3.5, 8, 4.5, 3.2, 12.4},
	'↗': {2.5, 4, 8, 4, 8, 9.5, 6, 7.5, 1.5, 12, 0, 10.5, 4.5, 6},
	'↖': {5.5, 4, 0, 4, 0, 9.5, 2, 7.5, 6.5, 12, 8, 10.5, 3.5, 6},
	'↘': {2.5, 12, 8, 12, 8, 6.5, 6, 8.5, 1.5, 4, 0, 5.5, 4.5, 10},
	'↙': {5.5, 12, 0, 12, 0, 6.5, 2, 8.5, 6.5, 4, 8, 5.5, 3.5, 10},
}

// drawShape draws a character in a cell's mask, or reports that the font should.
func drawShape(mask *image.Alpha, r rune) bool {
	switch corners := outlines[r]; {
	case arms[r]+quarters[r] != "":
		for _, part := range arms[r] + quarters[r] {
			draw.Draw(mask, parts[part], image.Opaque, image.Point{}, draw.Src)
		}
	case shades[r] > 0:
		draw.Draw(mask, mask.Rect, image.NewUniform(color.Alpha{shades[r]}), image.Point{}, draw.Src)
	case corners != nil:
		pen := vector.NewRasterizer(cellWidth, cellHeight)
		pen.MoveTo(corners[0], corners[1])
		for i := 2; i < len(corners); i += 2 {
			pen.LineTo(corners[i], corners[i+1])
		}
		pen.ClosePath()
		pen.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	default:
		return false
	}
	return true
}
