package browser

import (
	"encoding/json"
	"strconv"
	"unicode/utf8"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// cellChange holds the cells of the game's canvas that have changed.
type cellChange struct {
	// Fresh is true if the page must start from a blank canvas.
	Fresh   bool  `json:"fresh,omitzero"`
	Columns int   `json:"columns"`
	Rows    int   `json:"rows"`
	Runs    []run `json:"runs,omitzero"`
}

// run is neighbouring cells that look alike, with one code point for each.
type run struct {
	x, y   int
	fg, bg display.RGB
	flags  flags
	text   []byte
}

type flags uint8

const (
	bold flags = 1 << iota
	underline
	// whole marks a run that is a single glyph, however many code points it has.
	whole
	// wide marks a whole glyph that covers two cells.
	wide
)

// MarshalJSON writes an array, since names would be most of the bytes.
func (r run) MarshalJSON() ([]byte, error) {
	text, err := json.Marshal(string(r.text))
	encoded := append(make([]byte, 0, 40+len(text)), '[')
	for _, n := range [...]int{r.x, r.y, int(r.fg), int(r.bg), int(r.flags)} {
		encoded = append(strconv.AppendInt(encoded, int64(n), 10), ',')
	}
	return append(append(encoded, text...), ']'), err
}

// changedCells returns nil if the page already shows the next frame's canvas.
func changedCells(shown, next display.Frame) *cellChange {
	var c cellChange
	c.Columns, c.Rows = next.Canvas.Size()
	before := shown.Canvas
	if c.Fresh = before == nil || sizeOf(before) != sizeOf(next.Canvas) || shown.Theme != next.Theme; c.Fresh {
		before = game.NewCanvas(0, 0) // whose every cell is blank
	}
	c.Runs = make([]run, 0, 64)
	for y := range c.Rows {
		end := -1 // the column at which the last run could go on
		for x := range c.Columns {
			cell := next.Canvas.At(x, y)
			if cell.Glyph == "" || cell == before.At(x, y) {
				continue
			}
			r := newRun(next, x, y)
			if x != end || !c.Runs[len(c.Runs)-1].takes(r) {
				c.Runs = append(c.Runs, r)
			}
			last := &c.Runs[len(c.Runs)-1]
			last.text, end = append(last.text, cell.Glyph...), x+1
		}
	}
	if !c.Fresh && len(c.Runs) == 0 {
		return nil
	}
	return &c
}

func sizeOf(c *game.Canvas) size {
	columns, rows := c.Size()
	return size{columns, rows}
}

// newRun returns a run that starts at a cell, with no text yet.
func newRun(f display.Frame, x, y int) run {
	cell := f.Canvas.At(x, y)
	look := display.Resolve(f.Theme, cell)
	r := run{x: x, y: y, fg: look.FG, bg: look.BG}
	if look.Bold {
		r.flags |= bold
	}
	if look.Underline {
		r.flags |= underline
	}
	if f.Canvas.At(x+1, y).Glyph == "" {
		r.flags |= whole | wide
	} else if utf8.RuneCountInString(cell.Glyph) > 1 {
		r.flags |= whole
	}
	return r
}

// takes reports whether the next cell can be added to this run.
func (r run) takes(next run) bool {
	return r.flags&whole == 0 && r.flags == next.flags && r.fg == next.fg && r.bg == next.bg
}
