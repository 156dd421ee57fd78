package game

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/universe/universe/internal/engine/plaintext"
)

// Canvas is a grid of styled cells, with (0, 0) at the top left. Drawing outside it
// is ignored, so a screen need not check its edges.
type Canvas struct {
	// cells is the whole grid, which a canvas shares with those made by Sub.
	cells  []Cell
	stride int
	// area is where this canvas lies in the grid, and clip the part that is visible.
	area, clip rectangle
	// cursor is an index into cells, or -1. It is shared as they are.
	cursor *int
	// pictures are in the grid's coordinates, and are shared too.
	pictures *[]Picture
}

// Cell is one place on a [Canvas].
type Cell struct {
	// Glyph is one character as a person sees it. It is empty in the cell covered by
	// the right half of a wide one.
	Glyph string
	Style Style
}

type rectangle struct{ left, top, right, bottom int }

func (r rectangle) holds(x, y int) bool {
	return x >= r.left && x < r.right && y >= r.top && y < r.bottom
}

// NewCanvas returns a blank canvas.
func NewCanvas(width, height int) *Canvas {
	width, height = max(width, 0), max(height, 0)
	all := rectangle{0, 0, width, height}
	c := &Canvas{cells: make([]Cell, width*height), stride: width, area: all, clip: all, cursor: new(-1), pictures: new([]Picture)}
	for i := range c.cells {
		c.cells[i].Glyph = " "
	}
	return c
}

// Size returns the number of columns and rows.
func (c *Canvas) Size() (width, height int) {
	return c.area.right - c.area.left, c.area.bottom - c.area.top
}

// Sub returns a part of the canvas, with its own (0, 0) and its own edges.
func (c *Canvas) Sub(x, y, width, height int) *Canvas { return new(c.part(x, y, width, height)) }

// part is apart from Sub so that Sub is small enough to be inlined. Most parts then stay on the stack.
func (c *Canvas) part(x, y, width, height int) Canvas {
	x, y = x+c.area.left, y+c.area.top
	area := rectangle{x, y, x + max(width, 0), y + max(height, 0)}
	clip := rectangle{
		max(area.left, c.clip.left), max(area.top, c.clip.top),
		min(area.right, c.clip.right), min(area.bottom, c.clip.bottom),
	}
	return Canvas{cells: c.cells, stride: c.stride, area: area, clip: clip, cursor: c.cursor, pictures: c.pictures}
}

// At returns a cell, or a blank one outside the canvas.
func (c *Canvas) At(x, y int) Cell {
	x, y = x+c.area.left, y+c.area.top
	if !c.clip.holds(x, y) {
		return Cell{Glyph: " "}
	}
	return c.cells[y*c.stride+x]
}

// SetCursor rests the terminal's cursor on a cell, such as the hero or the chosen item.
// Screen readers and braille displays follow it. The last call counts.
func (c *Canvas) SetCursor(x, y int) {
	if x, y = x+c.area.left, y+c.area.top; c.clip.holds(x, y) {
		*c.cursor = y*c.stride + x
	}
}

// Cursor returns where the cursor rests, if that is on this canvas.
func (c *Canvas) Cursor() (x, y int, ok bool) {
	if c.cursor == nil || *c.cursor < 0 {
		return 0, 0, false
	}
	x, y = *c.cursor%c.stride, *c.cursor/c.stride
	return x - c.area.left, y - c.area.top, c.clip.holds(x, y)
}

// Text writes one line and returns the column after it. Control characters become
// spaces, so that a player's name cannot send commands to a terminal.
func (c *Canvas) Text(x, y int, text string, style Style) int {
	if isSimple(text) {
		for i, r := range text {
			c.put(x, y, Cell{text[i : i+utf8.RuneLen(r)], style}, 1)
			x++
		}
		return x
	}
	text = plaintext.Printable(text)
	for state := -1; text != ""; {
		var glyph string
		var width int
		glyph, text, width, state = uniseg.FirstGraphemeClusterInString(text, state)
		if width > 0 {
			c.put(x, y, Cell{glyph, style}, min(width, 2))
			x += min(width, 2)
		}
	}
	return x
}

// Centre writes one line in the middle of a row, cut short if need be.
func (c *Canvas) Centre(y int, text string, style Style) {
	width, _ := c.Size()
	text = Fit(text, width)
	c.Text((width-Width(text))/2, y, text, style)
}

// Fill blanks the whole canvas in a style. Use it with [Canvas.Sub] for a rectangle.
func (c *Canvas) Fill(style Style) {
	if c.clip.left >= c.clip.right || c.clip.top >= c.clip.bottom {
		return
	}
	if (c.clip.right-c.clip.left)*(c.clip.bottom-c.clip.top) == len(c.cells) {
		*c.cursor, *c.pictures = -1, (*c.pictures)[:0]
	}
	first := c.span(c.clip.left, c.clip.right, c.clip.top)
	for x := range first {
		first[x] = Cell{" ", style}
	}
	for y := c.clip.top + 1; y < c.clip.bottom; y++ {
		copy(c.span(c.clip.left, c.clip.right, y), first)
	}
}

// Copy draws another canvas on this one, with their top left corners together.
func (c *Canvas) Copy(from *Canvas) {
	if x, y, ok := from.Cursor(); ok {
		c.SetCursor(x, y)
	}
	c.copyPictures(from)
	width, height := from.Size()
	if w, h := c.Size(); w == width && h == height && c.isWhole() && from.isWhole() && len(from.cells) == width*height {
		// A world copies a game's whole canvas at every frame, so that goes a row at a time.
		for y := range height {
			copy(c.span(c.area.left, c.area.right, c.area.top+y), from.cells[y*width:])
		}
		return
	}
	for y := range height {
		for x := range width {
			if cell := from.At(x, y); from.At(x+1, y).Glyph == "" {
				c.put(x, y, cell, 2)
			} else if cell.Glyph != "" {
				c.put(x, y, cell, 1)
			}
		}
	}
}

// Box draws a frame along the canvas's edges and returns the blank inside.
func (c *Canvas) Box(style Style) *Canvas {
	width, height := c.Size()
	c.Fill(Style{BG: style.BG})
	line := strings.Repeat("─", max(width-2, 0))
	c.Text(0, 0, "╭"+line+"╮", style)
	for y := 1; y < height-1; y++ {
		c.Text(0, y, "│", style)
		c.Text(width-1, y, "│", style)
	}
	c.Text(0, height-1, "╰"+line+"╯", style)
	return c.Sub(1, 1, width-2, height-2)
}

// String returns the glyphs without their styles, a line for each row.
func (c *Canvas) String() string {
	width, height := c.Size()
	var all strings.Builder
	for y := range height {
		var row strings.Builder
		for x := range width {
			row.WriteString(c.At(x, y).Glyph)
		}
		all.WriteString(strings.TrimRight(row.String(), " "))
		all.WriteByte('\n')
	}
	return all.String()
}

// put draws a glyph that is one or two cells wide.
func (c *Canvas) put(x, y int, cell Cell, width int) {
	x, y = x+c.area.left, y+c.area.top
	if !c.clip.holds(x, y) {
		return
	}
	if !c.clip.holds(x+width-1, y) {
		cell.Glyph, width = " ", 1
	}
	cells := c.span(x, x+width, y)
	cells[0] = cell
	if width == 2 {
		cells[1] = Cell{Style: cell.Style}
	}
}

// span returns some cells of a row of the grid, which the caller must replace. It never leaves
// half of a wide glyph beside them, which terminals would draw wrongly.
func (c *Canvas) span(left, right, y int) []Cell {
	row := c.cells[y*c.stride : (y+1)*c.stride]
	if row[left].Glyph == "" {
		row[left-1].Glyph = " "
	}
	if right < len(row) && row[right].Glyph == "" {
		row[right].Glyph = " "
	}
	return row[left:right]
}

// isWhole reports whether the canvas has cells, and all of them are visible.
func (c *Canvas) isWhole() bool { return c.area == c.clip && c.area.left < c.area.right }
