package console

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// tabs are the pages, of which one is in front.
type tabs struct {
	all   []tab
	front int

	// Orders lead to these pages.
	tables   *tablesPage
	class    *classPage
	messages *messagesPage
	log      *logPage
}

type tab struct {
	name string
	page page
	// label is where the name was drawn.
	label ui.Rect
}

func newTabs(c *console) tabs {
	t := tabs{tables: newTablesPage(c), class: &classPage{c: c}, messages: newMessagesPage(c), log: &logPage{log: c.Log}}
	t.all = []tab{
		{name: "Join", page: &joinPage{c: c}}, {name: "Players", page: newPlayersPage(c)}, {name: "Tables", page: t.tables},
		{name: "Class", page: t.class}, {name: "Messages", page: t.messages}, {name: "Log", page: t.log},
	}
	return t
}

func (t *tabs) show(p page) {
	t.front = slices.IndexFunc(t.all, func(other tab) bool { return other.page == p })
}

func (t *tabs) draw(f *ui.Frame) {
	row, body := f.Body().CutTop(1)
	front := t.all[t.front].page
	front.draw(f, body)
	f.Hints(front.controls(), ui.Hint("?", "keys"))

	c, x := f.In(row), 0
	for i := range t.all {
		tab, number, name := &t.all[i], game.Style{FG: game.Yellow, Bold: true}, ui.Faint
		label := tab.name
		if unseen := t.log.unseenWarnings(); tab.page == t.log && unseen > 0 {
			label, name = fmt.Sprintf("%s (%s)", label, ui.Count(unseen, "warning")), ui.Warning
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
	case t.all[t.front].page.handle(event):
	case event.Key == game.KeyRight:
		t.front = (t.front + 1) % len(t.all)
	case event.Key == game.KeyLeft:
		t.front = (t.front + len(t.all) - 1) % len(t.all)
	default:
		return false
	}
	return true
}
