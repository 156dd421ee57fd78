package console

import (
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// watch fills the screen with one table, as its spectators see it.
type watch struct {
	c     *console
	table string
}

func (c *console) watch(table string) { c.open(&watch{c: c, table: table}) }

// commands use only keys that no game is ever given.
func (w *watch) commands() []command {
	return []command{
		{display.KeyPageDown, "next table", "watch the next table", func() { w.step(1) }},
		{game.KeyTab, "announce", "announce something to every player", func() { w.c.announce() }},
		{display.KeyPageUp, "previous", "watch the previous table", func() { w.step(-1) }},
	}
}

// step goes round the class's tables, or all of them if this is not the class's.
func (w *watch) step(by int) {
	isHere := func(t protocol.Table) bool { return t.Table == w.table }
	tables := w.c.tabs.class.tables()
	if !slices.ContainsFunc(tables, isHere) {
		tables = w.c.tables
	}
	if len(tables) > 0 {
		w.table = tables[(max(slices.IndexFunc(tables, isHere), 0)+by+len(tables))%len(tables)].Table
	}
}

func (w *watch) handle(event display.Event) bool {
	switch {
	case event.Key == game.KeyEscape:
		return true
	case isHelp(event):
		w.c.help()
	case !press(w.commands(), event):
		w.c.feeds.get(w.table).handle(event)
	}
	return false
}

func (w *watch) draw(f *ui.Frame) {
	d := w.c.feeds.get(w.table)
	body := f.Body()
	stage, log := body.CutBottom(min(body.H-ui.GameHeight, max(body.H/8, 4)))
	controls := w.c.drawGame(f, stage, d)

	lines := d.seen.log
	if result := d.seen.view.Result; result != nil {
		lines = append(slices.Clip(lines), ui.Styled(result.Text, ui.Accent))
	}
	for y, line := range lines[max(len(lines)-log.H, 0):] {
		line.Draw(f.In(log), 1, y)
	}

	t, _ := w.c.table(w.table)
	f.Title(w.table, ui.Count(len(t.Players), "player"), string(d.seen.view.Status))
	if d.seen.view.Status == protocol.Paused {
		f.Banner(w.table+" is paused", game.Orange)
	}
	f.Hints(append(slices.Clip(controls), hints(w.commands())...), ui.HintBack)
}
