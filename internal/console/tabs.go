package console

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// page is what a tab shows.
type page interface {
	Draw(f *ui.Frame, r ui.Rect)
	// Handle reports whether the event was for this page.
	Handle(event display.Event) bool
	Controls() []game.Control
}

// tabs are the console's pages, of which one is in front.
type tabs struct {
	all   []tab
	front int
}

type tab struct {
	name string
	page page
	// count, if set, returns a number to show beside the name. What it counts is named too, if there is room.
	count   func() int
	counted string
	// label is where the name was drawn.
	label ui.Rect
}

func (t *tabs) show(p page) {
	t.front = slices.IndexFunc(t.all, func(other tab) bool { return other.page == p })
}

func (t *tabs) draw(f *ui.Frame) {
	row, body := f.Body().CutTop(1)
	front := t.all[t.front].page
	front.Draw(f, body)
	f.Hints(front.Controls(), ui.Hint("?", "keys"))

	// Each label has its number and three spaces beside it, and a space between it and the next.
	// In a narrow row, it loses some spaces, and the words of its count.
	labels := t.labels(true)
	spare := func() int { return row.W - game.Width(strings.Join(labels, "")) - 4*len(labels) }
	if spare() < -len(labels) {
		labels = t.labels(false)
	}
	gap, after := 0, " "
	if spare() >= len(labels)-1 {
		gap = 1
	} else if spare() < 0 {
		after = ""
	}
	c, x := f.In(row), 0
	for i := range t.all {
		tab, number, name := &t.all[i], game.Style{FG: game.Yellow, Bold: true}, ui.Faint
		label := labels[i]
		if label != tab.name {
			name = ui.Warning
		}
		if i == t.front {
			number, name = ui.Selected, ui.Selected
		}
		end := c.Text(c.Text(x, 0, " "+strconv.Itoa(i+1), number), 0, " "+label+after, name)
		tab.label, x = ui.Rect{X: x, Y: row.Y, W: end - x, H: 1}, end+gap
	}
}

func (t *tabs) labels(inWords bool) []string {
	labels := make([]string, len(t.all))
	for i, tab := range t.all {
		switch {
		case tab.count == nil || tab.count() == 0:
			labels[i] = tab.name
		case inWords && tab.counted != "":
			labels[i] = fmt.Sprintf("%s (%s)", tab.name, ui.Count(tab.count(), tab.counted))
		default:
			labels[i] = fmt.Sprintf("%s (%d)", tab.name, tab.count())
		}
	}
	return labels
}

func (t *tabs) handle(event display.Event) bool {
	for i, tab := range t.all {
		if event.Key == game.Key(strconv.Itoa(i+1)) || event.Kind == display.Click && tab.label.Holds(event.X, event.Y) {
			t.front = i
			return true
		}
	}
	switch {
	case t.all[t.front].page.Handle(event):
	case event.Key == game.KeyRight:
		t.front = (t.front + 1) % len(t.all)
	case event.Key == game.KeyLeft:
		t.front = (t.front + len(t.all) - 1) % len(t.all)
	default:
		return false
	}
	return true
}
