package browser

import (
	"encoding/json"
	"unicode/utf8"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// frame tells the page what to show. It holds only the cells that have changed, because
// thirty phones share one Wi-Fi.
type frame struct {
	Type string `json:"type"`
	// Fresh is true if the runs cover the whole screen.
	Fresh   bool  `json:"fresh"`
	Columns int   `json:"columns"`
	Rows    int   `json:"rows"`
	Runs    []run `json:"runs"`
	// Paper and Ink are the theme's plain colours, for the rest of the page.
	Paper    string    `json:"paper"`
	Ink      string    `json:"ink"`
	Wide     bool      `json:"wide"`
	Typing   bool      `json:"typing"`
	Motion   bool      `json:"motion,omitzero"`
	Title    string    `json:"title,omitzero"`
	Bell     bool      `json:"bell,omitzero"`
	Cursor   *[2]int   `json:"cursor"`
	Controls []control `json:"controls"`
}

type control struct {
	Keys []game.Key `json:"keys"`
	Does string     `json:"does"`
}

// run is neighbouring cells that look alike, with one code point for each.
type run struct {
	x, y   int
	fg, bg display.RGB
	flags  flags
	text   string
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
	return json.Marshal([]any{r.x, r.y, r.fg, r.bg, r.flags, r.text})
}

// difference returns the frame that takes the page from what it shows to the next.
func difference(shown, next display.Frame) frame {
	plain := display.Resolve(next.Theme, game.Cell{Glyph: " "})
	f := frame{
		Type: "frame", Paper: plain.BG.String(), Ink: plain.FG.String(),
		Wide: next.Wide, Typing: next.Typing, Runs: []run{}, Controls: []control{},
		Motion: next.Motion, Title: next.Title, Bell: next.Bells > shown.Bells,
	}
	f.Columns, f.Rows = next.Canvas.Size()
	f.Fresh = shown.Canvas == nil || sizeOf(shown.Canvas) != sizeOf(next.Canvas) || shown.Theme != next.Theme || shown.Wide != next.Wide
	if next.Cursor != nil {
		f.Cursor = &[2]int{next.Cursor.X, next.Cursor.Y}
	}
	for _, c := range next.Controls {
		if len(c.Keys) > 0 {
			f.Controls = append(f.Controls, control{c.Keys, c.Does})
		}
	}
	for y := range f.Rows {
		end := -1 // the column at which the last run could go on
		for x := range f.Columns {
			cell := next.Canvas.At(x, y)
			if cell.Glyph == "" || !f.Fresh && cell == shown.Canvas.At(x, y) {
				continue
			}
			r := newRun(next, x, y)
			if last := len(f.Runs) - 1; x == end && f.Runs[last].takes(r) {
				f.Runs[last].text += r.text
			} else {
				f.Runs = append(f.Runs, r)
			}
			end = x + 1
		}
	}
	return f
}

func sizeOf(c *game.Canvas) size {
	columns, rows := c.Size()
	return size{columns, rows}
}

// newRun returns the run of one cell.
func newRun(f display.Frame, x, y int) run {
	cell := f.Canvas.At(x, y)
	look := display.Resolve(f.Theme, cell)
	r := run{x: x, y: y, fg: look.FG, bg: look.BG, text: cell.Glyph}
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
