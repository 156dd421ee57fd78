package console

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// tablesPage lists the tables, and in a large window shows the one under the cursor.
type tablesPage struct {
	c    *console
	list ui.List
}

func newTablesPage(c *console) *tablesPage {
	return &tablesPage{c: c, list: ui.List{
		Header: []string{"Table", "Game", "Status", "Here", "Players", "Settings"},
		Empty:  "There are no tables yet. Press o to open one, or s to send everyone to a game.",
	}}
}

// pointAt moves the cursor to a table that the teacher has just made, on both pages.
func (c *console) pointAt(table string) {
	c.tabs.tables.fill()
	c.tabs.tables.list.Select(table)
	c.tabs.class.current = table
}

func (p *tablesPage) fill() {
	items := make([]ui.Item, len(p.c.tables))
	for i, t := range p.c.tables {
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

func (p *tablesPage) draw(f *ui.Frame, r ui.Rect) {
	p.fill()
	_, r = r.CutTop(1)
	p.list.Draw(f, p.c.drawPreview(f, r, min(p.list.Len()+2, 12), p.list.ID()))
}

// drawPreview shows a table's game below some rows that are needed for other things, if
// there is room for both. It returns the room that is left.
func (c *console) drawPreview(f *ui.Frame, r ui.Rect, needed int, table string) ui.Rect {
	rest, box := r.CutTop(needed)
	if table == "" || !ui.Fits(box.Inset(2, 1)) {
		return r
	}
	c.drawGame(f, f.Panel(box, table, ui.Faint), c.feeds.get(table))
	return rest
}

func status(s protocol.Status) ui.Span {
	styles := map[protocol.Status]game.Style{
		protocol.Waiting: {FG: game.Yellow}, protocol.Playing: ui.Good, protocol.Paused: ui.Warning,
		protocol.Over: ui.Faint, protocol.Broken: {FG: game.Red, Bold: true},
	}
	return ui.Span{Text: string(s), Style: styles[s]}
}

func (p *tablesPage) commands() []command { return p.c.commandsAt(p.list.ID()) }

func (p *tablesPage) controls() []game.Control {
	return append(hints(p.commands()), hints(p.c.commands())...)
}

func (p *tablesPage) handle(event display.Event) bool { return pressInList(&p.list, p.commands, event) }

// noTable stands for any table, in the help.
var noTable protocol.Table

func (c *console) commandsAt(name string) []command {
	if t, listed := c.table(name); listed {
		return c.tableCommands(t)
	}
	return nil
}

func (c *console) tableCommands(t protocol.Table) []command {
	name := t.Table
	pause := command{"p", "pause", "pause it, or let it go on", func() { c.pause(name, t.Status != protocol.Paused) }}
	if t.Status == protocol.Paused {
		pause.hint = "resume"
	}
	return []command{
		{game.KeyEnter, "watch", "watch it, as its spectators do", func() { c.watch(name) }},
		pause,
		{"r", "restart", "restart it, with the same company at a fresh table", func() { c.restart(name) }},
		{"x", "close", "close it, and send its players to the lobby", func() { c.closeTable(name) }},
		{"c", "computers", "add computer players", func() { c.addComputers(name) }},
		{"m", "messages", "follow its messages", func() { c.tabs.messages.bringUp(filter{table: name}) }},
	}
}

func (c *console) pause(name string, paused bool) {
	report := name + " goes on."
	if paused {
		report = name + " is paused."
	}
	c.order(func() (string, error) { return report, c.Universe.PauseTable(name, paused) })
}

func (c *console) restart(name string) {
	c.confirm("Restart "+name+"?", "This game ends, and everybody there moves to a fresh one.", func() {
		var next string
		c.orderThen(func() (_ string, err error) {
			next, err = c.Universe.RestartTable(name)
			return name + " has restarted as " + next + ".", err
		}, func() {
			c.pointAt(next)
			if at := slices.Index(c.tabs.class.sent, name); at >= 0 {
				c.tabs.class.sent[at] = next
			}
		})
	})
}

func (c *console) closeTable(name string) {
	c.confirm("Close "+name+"?", "This game ends, and everybody there goes to the lobby. Its record is kept.", func() {
		c.order(func() (string, error) { return name + " is closed.", c.Universe.CloseTable(name) })
	})
}

func (c *console) addComputers(name string) {
	count := game.Setting{Name: "the number of computers", Min: 1, Max: 99}
	c.ask("Add computers to "+name, "How many? Those that there is room for sit down.", ui.Field{Limit: 4}, func(typed string) {
		c.order(func() (string, error) {
			checked, err := settings.Check(count, typed)
			if err != nil {
				return "", err
			}
			wanted, _ := strconv.Atoi(checked)
			added, err := c.Universe.AddComputers(name, wanted)
			if refused, ok := errors.AsType[protocol.Refused](err); ok && refused.Code == protocol.NoRoom {
				err = errors.New(name + " has no room for a computer.") // the rules' reason is worded for a player
			}
			return fmt.Sprintf("Added %s to %s.", ui.Count(added, "computer"), name), err
		})
	})
}
