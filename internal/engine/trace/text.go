package trace

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/universe/universe/game"
)

// lifelines lays out a text diagram. The universe's lifeline is in column 0.
type lifelines struct{ worlds, gap int }

func (d *diagram) writeText(w io.Writer) {
	const page, narrowest, widest = 78, 16, 44
	seats := d.seats()
	l := lifelines{worlds: len(seats), gap: min(max((page-narrowest)/max(len(seats), 1), narrowest), widest)}

	heading := game.NewCanvas((l.worlds+1)*l.gap, 1)
	heading.Text(0, 0, "universe", game.Style{})
	for i, seat := range seats {
		heading.Text((i+1)*l.gap, 0, game.Fit(d.names[seat], l.gap-1), game.Style{})
	}
	fmt.Fprint(w, heading)

	for _, r := range d.rows {
		world, _ := slices.BinarySearch(seats, r.seat)
		span := (world + 1) * l.gap
		switch r.shape {
		case toUniverse:
			l.write(w, r.label, span, "<"+strings.Repeat("-", span-2))
		case toWorld:
			l.write(w, r.label, span, strings.Repeat("-", span-2)+">")
		case note:
			l.write(w, "("+r.label+")", max(l.worlds, 1)*l.gap, "")
		}
	}
}

// write draws a label within a span, and the arrow under it. A canvas keeps the
// lifelines straight beside wide glyphs, and lets no control character through.
func (l lifelines) write(w io.Writer, label string, span int, arrow string) {
	lines := game.Wrap(label, span-3)
	c := game.NewCanvas(max(l.worlds*l.gap, span)+1, len(lines)+1)
	for y := range len(lines) + 1 {
		for i := range l.worlds + 1 {
			c.Text(i*l.gap, y, "|", game.Style{})
		}
	}
	for y, line := range lines {
		c.Text(2, y, line+" ", game.Style{})
	}
	c.Text(1, len(lines), arrow, game.Style{})
	fmt.Fprint(w, c)
}
