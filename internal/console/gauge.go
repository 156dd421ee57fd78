package console

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
)

// A gauge is at least narrowestGauge columns wide, and if it is narrower than wideGauge
// its bar goes on a second row, when there is room.
const narrowestGauge, wideGauge = 20, 28

// drawGauges draws as many as fit, side by side if need be, and returns the rows used.
func drawGauges(f *ui.Frame, r ui.Rect, gauges []game.Gauge) int {
	c := f.In(r)
	switch {
	case r.H == 0 || len(gauges) == 0:
		return 0
	case r.W < wideGauge && r.H >= 2*len(gauges):
		for i, g := range gauges {
			label(g, r.W-percentWidth).Add(percent(g), ui.Plain).Draw(c, 0, 2*i)
			bar(g, r.W).Draw(c, 0, 2*i+1)
		}
		return 2 * len(gauges)
	}
	columns := max(min((len(gauges)+r.H-1)/r.H, r.W/narrowestGauge), 1)
	rows, width, labels := min((len(gauges)+columns-1)/columns, r.H), (r.W+2)/columns-2, 0
	for _, g := range gauges {
		labels = max(labels, min(game.Width(g.Label), width/2))
	}
	for i, g := range gauges[:min(len(gauges), rows*columns)] {
		x := label(g, labels).Draw(c, i/rows*(width+2), i%rows)
		bar(g, width-labels-1-percentWidth).Add(percent(g), ui.Plain).Draw(c, x+1, i%rows)
	}
	return rows
}

// share scales a gauge to the range from 0 to whole. It rounds down, so only a finished
// gauge is full.
func share(g game.Gauge, whole int) int { return min(max(g.Done*whole/max(g.Of, 1), 0), whole) }

const percentWidth = len(" 100%")

func percent(g game.Gauge) string { return fmt.Sprintf(" %3d%%", share(g, 100)) }

func gaugeStyle(g game.Gauge) game.Style { return game.Style{FG: cmp.Or(g.Colour, game.Cyan)} }

func label(g game.Gauge, width int) ui.Line { return ui.Styled(ui.Pad(g.Label, width), gaugeStyle(g)) }

func bar(g game.Gauge, width int) ui.Line {
	width = max(width, 0)
	done := share(g, width)
	return ui.Styled(strings.Repeat("■", done), gaugeStyle(g)).Add(strings.Repeat("·", width-done), ui.Faint)
}
