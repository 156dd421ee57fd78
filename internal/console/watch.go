package console

import (
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/console/lesson"
	"github.com/universe/universe/internal/console/spectator"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/gamescreen"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// watchPage fills the screen with one table, as its spectators see it.
type watchPage struct {
	table string

	loop                *ui.Loop
	now                 *snapshot
	spectators          *spectator.Set
	classTables         func() []protocol.Table
	announce, help, lag func()
}

// commands use only keys that no game is ever given, apart from the one for lag.
func (w *watchPage) commands() ui.Commands {
	return ui.Commands{
		ui.Bind(display.KeyPageDown, "next table", "watch the next table", func() { w.step(1) }),
		ui.Bind(game.KeyTab, "announce", "announce something to every player", w.announce),
		ui.Bind(display.KeyPageUp, "previous", "watch the previous table", func() { w.step(-1) }),
		ui.Bind(lesson.OpenKey, "lag", "add lag", w.lag),
	}
}

func (w *watchPage) isPaused() bool {
	return w.spectators.Watch(w.table).State().View.Status == protocol.Paused
}

// step goes to a neighbouring table of the Class page. If this table is not on that page,
// it goes through all the tables.
func (w *watchPage) step(by int) {
	isHere := func(t protocol.Table) bool { return t.Table == w.table }
	tables := w.classTables()
	if !slices.ContainsFunc(tables, isHere) {
		tables = w.now.tables
	}
	if len(tables) > 0 {
		w.table = tables[(max(slices.IndexFunc(tables, isHere), 0)+by+len(tables))%len(tables)].Table
	}
}

// Tick keeps the table watched while the help covers it, so that its log is not lost.
func (w *watchPage) Tick() (animated bool) {
	w.spectators.Watch(w.table)
	return false
}

func (w *watchPage) Handle(event display.Event) {
	switch {
	case event.Key == game.KeyEscape:
		w.loop.Close(w)
	case ui.AsksForHelp(event, false):
		w.help()
	case !w.commands().Handle(event):
		w.spectators.Watch(w.table).Handle(event)
	}
}

func (w *watchPage) Draw(f *ui.Frame) {
	watched, body := w.spectators.Watch(w.table), f.Body()
	area, log := body.CutBottom(min(body.H-gamescreen.Height, max(body.H/8, 4)))
	controls, state := watched.Draw(f, area), watched.State()

	lines := state.Log
	if result := state.View.Result; result != nil {
		lines = append(slices.Clip(lines), ui.Styled(result.Text, ui.Accent))
	}
	for y, line := range lines[max(len(lines)-log.H, 0):] {
		line.Draw(f.In(log), 1, y)
	}

	t, _ := w.now.table(w.table)
	f.Title(w.table, ui.Count(len(t.Players), "player"), string(state.View.Status))
	if w.isPaused() {
		f.Banner(w.table+" is paused", game.Orange)
	}
	f.Hints(append(slices.Clip(controls), w.commands().Hints()...), ui.HintBack)
}
