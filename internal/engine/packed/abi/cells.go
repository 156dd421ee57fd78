package abi

import (
	"encoding/binary"
	"errors"

	"github.com/universe/universe/game"
)

// Cells travel row by row, as runs of equal cells. A run is its length (2 bytes), its two colours
// (4 bytes each), its attributes (1 byte), the length of its glyph (1 byte), and the glyph.
// After the last run come the column and the row of any cursor (2 bytes each).
// Numbers are little-endian. JSON would cost several times as much as the drawing itself.
const runHeader = 12

// The attributes.
const (
	bold = 1 << iota
	dim
	reverse
	underline
)

// longestGlyph has room for any emoji, in bytes.
const longestGlyph = 64

// AppendCells appends all the cells of a canvas.
func AppendCells(data []byte, c *game.Canvas) []byte {
	width, height := c.Size()
	for y := range height {
		run, length := c.At(0, y), 1
		for x := 1; x < width; x++ {
			if cell := c.At(x, y); same(&cell, &run) {
				length++
			} else {
				data, run, length = appendRun(data, run, length), cell, 1
			}
		}
		data = appendRun(data, run, length)
	}
	if x, y, ok := c.Cursor(); ok {
		data = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(data, uint16(x)), uint16(y))
	}
	return data
}

// same is a == b. Most glyphs have one byte, and in WebAssembly comparing strings is a costly call.
func same(a, b *game.Cell) bool {
	if len(a.Glyph) == 1 && len(b.Glyph) == 1 {
		return a.Glyph[0] == b.Glyph[0] && a.Style == b.Style
	}
	return *a == *b
}

func appendRun(data []byte, cell game.Cell, length int) []byte {
	if len(cell.Glyph) > longestGlyph {
		cell.Glyph = "?"
	}
	style := cell.Style
	attributes := bit(style.Bold, bold) | bit(style.Dim, dim) | bit(style.Reverse, reverse) | bit(style.Underline, underline)
	data = binary.LittleEndian.AppendUint16(data, uint16(length))
	data = binary.LittleEndian.AppendUint32(data, uint32(style.FG))
	data = binary.LittleEndian.AppendUint32(data, uint32(style.BG))
	return append(append(data, attributes, byte(len(cell.Glyph))), cell.Glyph...)
}

func bit(set bool, value byte) byte {
	if set {
		return value
	}
	return 0
}

var errCells = errors.New("its cells do not fill the canvas")

// DrawCells draws what [AppendCells] made on a canvas of the same size. The data need not be
// trusted, because [game.Canvas.Text] cleans and measures every glyph again.
func DrawCells(c *game.Canvas, data []byte) error {
	width, height := c.Size()
	c.Fill(game.Style{})
	for y := range height {
		for x := 0; x < width; {
			if len(data) < runHeader {
				return errCells
			}
			length, attributes, size := int(binary.LittleEndian.Uint16(data)), data[10], int(data[11])
			if length == 0 || x+length > width || size > longestGlyph || runHeader+size > len(data) {
				return errCells
			}
			glyph, style := string(data[runHeader:runHeader+size]), game.Style{
				FG:   KnownColour(game.Colour(binary.LittleEndian.Uint32(data[2:]))),
				BG:   KnownColour(game.Colour(binary.LittleEndian.Uint32(data[6:]))),
				Bold: attributes&bold != 0, Dim: attributes&dim != 0, Reverse: attributes&reverse != 0, Underline: attributes&underline != 0,
			}
			for i := 0; i < length && (glyph != " " || style != game.Style{}); i++ {
				c.Text(x+i, y, glyph, style)
			}
			x, data = x+length, data[runHeader+size:]
		}
	}
	if len(data) >= 4 {
		c.SetCursor(int(binary.LittleEndian.Uint16(data)), int(binary.LittleEndian.Uint16(data[2:])))
	}
	return nil
}

// KnownColour returns a colour, or the default in place of a number that is none.
func KnownColour(colour game.Colour) game.Colour {
	if r, g, b, exact := colour.RGB(); exact {
		return game.RGB(r, g, b)
	} else if colour > game.White {
		return game.Default
	}
	return colour
}
