package console

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/console/spectator"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/gamescreen"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// tableSource is what the Tables page and the Class page both need.
type tableSource struct {
	now         *snapshot
	spectators  *spectator.Set
	keys        func(protocol.Table) ui.Commands
	globalHints []game.Control
}

// keysFor returns the keys for a table, or none if it is not listed.
func (s tableSource) keysFor(name string) ui.Commands {
	if t, listed := s.now.table(name); listed {
		return s.keys(t)
	}
	return nil
}

// drawPreview shows a table's game below the rows that the page needs, if there is room
// for both. It returns the room that is left for the page.
func (s tableSource) drawPreview(f *ui.Frame, r ui.Rect, needed int, table string) ui.Rect {
	rest, box := r.CutTop(needed)
	if table == "" || !gamescreen.Fits(box.Inset(2, 1)) {
		return r
	}
	s.spectators.Watch(table).Draw(f, f.Panel(box, table, ui.Faint))
	return rest
}

// tablesPage lists the tables, and in a large window shows the one under the cursor.
type tablesPage struct {
	tableSource
	list ui.List
}

func newTablesPage(source tableSource) *tablesPage {
	return &tablesPage{source, ui.List{
		Header: []string{"Table", "Game", "Status", "Here", "Players", "Settings"},
		Empty:  "There are no tables yet. Press o to open one, or s to send everyone to a game.",
	}}
}

func (p *tablesPage) fill() {
	items := make([]ui.Item, len(p.now.tables))
	for i, t := range p.now.tables {
		here := strconv.Itoa(t.Present)
		if t.Watching > 0 {
			here += fmt.Sprintf(" +%d", t.Watching)
		}
		items[i] = ui.Item{ID: t.Table, Cells: ui.Line{
			{Text: t.Table, Style: ui.Strong}, {Text: t.Game}, status(t.Status), {Text: here},
			{Text: strings.Join(t.Players, ", ")}, {Text: settings.Format(t.Settings), Style: ui.Faint},
		}}
	}
	p.list.Set(items)
}

func (p *tablesPage) Draw(f *ui.Frame, r ui.Rect) {
	p.fill()
	_, r = r.CutTop(1)
	p.list.Draw(f, p.drawPreview(f, r, min(p.list.Len()+2, 12), p.list.ID()))
}

func status(s protocol.Status) ui.Span {
	styles := map[protocol.Status]game.Style{
		protocol.Waiting: {FG: game.Yellow}, protocol.Playing: ui.Good, protocol.Paused: ui.Warning,
		protocol.Over: ui.Faint, protocol.Broken: {FG: game.Red, Bold: true},
	}
	return ui.Span{Text: string(s), Style: styles[s]}
}

func (p *tablesPage) Controls() []game.Control {
	return append(p.keysFor(p.list.ID()).Hints(), p.globalHints...)
}

func (p *tablesPage) Handle(event display.Event) bool {
	return p.keysFor(p.list.ID()).Handle(event) || p.list.Handle(event) != ui.Ignored
}
