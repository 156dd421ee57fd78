package console

import (
	"fmt"
	"slices"
	"strconv"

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
	// warnings, if set, returns a count to show beside the name.
	warnings func() int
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

	c, x := f.In(row), 0
	for i := range t.all {
		tab, number, name := &t.all[i], game.Style{FG: game.Yellow, Bold: true}, ui.Faint
		label := tab.name
		if tab.warnings != nil && tab.warnings() > 0 {
			label, name = fmt.Sprintf("%s (%s)", label, ui.Count(tab.warnings(), "warning")), ui.Warning
		}
		if i == t.front {
			number, name = ui.Selected, ui.Selected
		}
		end := c.Text(c.Text(x, 0, " "+strconv.Itoa(i+1), number), 0, " "+label+" ", name)
		tab.label, x = ui.Rect{X: x, Y: row.Y, W: end - x, H: 1}, end+1
	}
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
