// Package standings shows a tournament's standings. The console and every world draw the same
// [Table], and a world keeps it on a [Page].
package standings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// These are widths.
const (
	narrowestColumn = 39
	longestName     = 24
	shortestBar     = 12
	longestBar      = 50
)

// Table draws the entrants in as few columns as hold them all, and scrolls if none do.
type Table struct {
	protocol.Standings
	// Me is the name that stands out, if any.
	Me string

	// top is the first entrant in sight, and room is how many can be.
	top, room int
}

// Stage says how far the tournament has come.
func Stage(s protocol.Standings) string {
	switch {
	case s.Over:
		return "final standings"
	case s.Rounds == 0:
		return fmt.Sprintf("round %d", s.Round)
	}
	return fmt.Sprintf("round %d of %d", s.Round, s.Rounds)
}

// Scrolls reports whether some entrants were out of sight.
func (t *Table) Scrolls() bool { return t.room > 0 && len(t.Entrants) > t.room }

// Handle scrolls, and reports whether the event was for that.
func (t *Table) Handle(event display.Event) bool {
	rows, isKey := map[game.Key]int{game.KeyUp: -1, game.KeyDown: 1, display.KeyPageUp: -t.room, display.KeyPageDown: t.room}[event.Key]
	if event.Kind == display.Wheel {
		rows = event.Rows
	}
	t.top += rows
	return isKey || event.Kind == display.Wheel
}

// Draw paints the table.
func (t *Table) Draw(f *ui.Frame, r ui.Rect) {
	if len(t.Entrants) == 0 {
		return
	}
	if f.Describes() {
		var rows []ui.Line
		for _, e := range t.Entrants {
			rows = append(rows, t.cells(e))
		}
		f.DescribeTable(r, t.header(), rows)
		return
	}
	height := max(r.H-1, 1)
	columns := min((len(t.Entrants)+height-1)/height, max(r.W/narrowestColumn, 1))
	t.room = columns * height
	t.top = max(min(t.top, len(t.Entrants)-t.room), 0)
	shown := t.Entrants[t.top:min(t.top+t.room, len(t.Entrants))]
	width := (r.W + 2) / columns
	for entrants := range slices.Chunk(shown, (len(shown)+columns-1)/columns) {
		var column ui.Rect
		column, r = r.CutLeft(width)
		column.W = min(column.W, width-2)
		t.drawColumn(f, column, entrants)
	}
}

func (t *Table) isKnockOut() bool { return t.Rounds == 0 }

func (t *Table) header() []string {
	if t.isKnockOut() {
		return []string{"#", "Player", "Games", "Now"}
	}
	return []string{"#", "Player", "Points", "Won", "Range"}
}

// cells has a span for each word of the header.
func (t *Table) cells(e protocol.Entrant) ui.Line {
	style, name := ui.Plain, e.Name
	switch {
	case e.Name == t.Me:
		style = ui.Accent
	case e.Out:
		style = ui.Faint
	case e.Place == 1 && (t.Over || !t.isKnockOut() && e.Points > 0):
		style = game.Style{FG: game.Yellow, Bold: true}
	}
	if e.Table != "" && !t.isKnockOut() {
		name = "▸ " + name
	} else if t.Over && e.Place == 1 {
		name = "★ " + name
	}
	line := ui.Styled(strconv.Itoa(e.Place), style).Add(name, style)
	switch {
	case !t.isKnockOut() && e.Games == 0:
		return line.Add(fmt.Sprintf("%.1f", e.Points), style).Add("", style).Add("", style)
	case !t.isKnockOut():
		return line.Add(fmt.Sprintf("%.1f", e.Points), style).Add(fmt.Sprintf("%d%%", e.Share), style).Add(fmt.Sprintf("%d-%d", e.Low, e.High), ui.Faint)
	}
	switch line = line.Add(strconv.Itoa(e.Games), style); {
	case e.Out:
		return line.Add("out", ui.Faint)
	case e.Table != "":
		return line.Add("playing", ui.Plain)
	}
	return line.Add("through", ui.Good)
}

func (t *Table) drawColumn(f *ui.Frame, r ui.Rect, entrants []protocol.Entrant) {
	widths := []int{len(strconv.Itoa(len(t.Entrants) + t.More)), 0, 6, 4, 6}
	if t.isKnockOut() {
		widths = append(widths[:2], 5, 8)
	}
	spare := r.W - len(widths) + 1
	for _, width := range widths {
		spare -= width
	}
	// There is always room for a mark, so that the columns keep their places.
	longest := slices.MaxFunc(t.Entrants, func(a, b protocol.Entrant) int { return game.Width(a.Name) - game.Width(b.Name) })
	widths[1] = max(min(max(game.Width(longest.Name)+2, 10), longestName, spare), 0)
	barWidth := min(spare-widths[1]-2, longestBar)
	drawRow := func(y int, cells ui.Line) (x int) {
		for i, cell := range cells {
			text := ui.Pad(cell.Text, widths[i])
			if i != 1 {
				text = fmt.Sprintf("%*s", widths[i], cell.Text)
			}
			x = f.In(r).Text(x, y, text, cell.Style) + 1
		}
		return x + 1
	}
	heading := game.Style{FG: game.Grey, Bold: true}
	var header ui.Line
	for _, word := range t.header() {
		header = header.Add(word, heading)
	}
	hasBars := barWidth >= shortestBar && !t.isKnockOut()
	if x := drawRow(0, header); hasBars {
		f.In(r).Text(x, 0, ui.Pad("0%", barWidth-4)+"100%", heading)
	}
	for y, e := range entrants {
		if x := drawRow(y+1, t.cells(e)); hasBars && e.Games > 0 {
			bar(e, barWidth).Draw(f.In(r), x, y+1)
		}
	}
}

// bar draws an entrant's share as a dot, within its interval.
func bar(e protocol.Entrant, width int) ui.Line {
	column := func(percent int) int { return (min(max(percent, 0), 100)*(width-1) + 50) / 100 }
	share := column(e.Share)
	low, high := min(column(e.Low), share), max(column(e.High), share)
	return ui.Styled(strings.Repeat("·", low), game.Style{FG: game.Grey, Dim: true}).
		Add(strings.Repeat("━", share-low), ui.Good).Add("●", ui.Strong).Add(strings.Repeat("━", high-share), ui.Good).
		Add(strings.Repeat("·", width-1-high), game.Style{FG: game.Grey, Dim: true})
}
