package console

import (
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/console/lesson"
	"github.com/universe/universe/internal/console/messages"
	"github.com/universe/universe/internal/screen/buttons"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/pager"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// globalKeys work on every page.
func (c *console) globalKeys() ui.Commands {
	t := &c.teacher
	return ui.Commands{
		ui.Bind("s", "send everyone", "send everyone to fresh tables of one game", func() { t.sendEveryone(c.showClass) }),
		ui.Bind("o", "open table", "open a table", func() { t.openTable(c.showTable) }),
		ui.Bind(game.KeyTab, "announce", "announce something to every player", t.announce),
		ui.Bind("l", "return code", "look up a player's return code", func() { t.lookUpCode("") }),
		ui.Bind("g", "registration", "close registration, or open it again", t.switchRegistration),
		ui.Bind("e", "end class", "end the class, which pauses every table; or resume it", t.switchClass),
		ui.Bind("f", "free", "free the class: latecomers are no longer taken to its game", t.free),
		ui.Bind("n", "names", "rename, remove or merge a player who is not connected", func() { t.changeAbsent(c.nameLost) }),
		ui.Bind(lesson.OpenKey, "lag", "add delay, jitter, a cut or a wrong timer", c.lesson.Choose),
		ui.Bind(lesson.ClearKey, "clear lag", "clear all of that, for everybody", c.lesson.Clear),
		ui.Bind("q", "quit", "stop the universe", t.quit),
	}
}

func (c *console) playerKeys(player universe.Player) ui.Commands {
	t, name, mute := &c.teacher, player.Name, "mute"
	if player.Muted {
		mute = "unmute"
	}
	return ui.Commands{
		ui.Bind(game.KeyEnter, "watch", "watch their table", func() { c.watchPlayer(player) }),
		ui.Bind("m", "messages", "follow their messages", func() { c.showMessages(name, "") }),
		ui.Bind(lesson.OpenKey, "lag", "add lag for them", func() { c.lesson.Open(name) }),
		ui.Bind("u", mute, "mute their chat, or allow it again", func() { t.mute(name, !player.Muted) }),
		ui.Bind("r", "rename", "rename them", func() { t.rename(name, c.nameLost) }),
		ui.Bind("x", "remove", "remove them for good", func() { t.remove(name, c.nameLost) }),
		ui.Bind("j", "merge", "merge them into another player, as Ann 2 into Ann", func() { t.merge(name, c.nameLost) }),
		ui.Bind("l", "code", "look up their return code", func() { t.lookUpCode(name) }),
	}
}

func (c *console) tableKeys(table protocol.Table) ui.Commands {
	t, name, paused, pause := &c.teacher, table.Table, table.Status == protocol.Paused, "pause"
	if paused {
		pause = "resume"
	}
	return ui.Commands{
		ui.Bind(game.KeyEnter, "watch", "watch it, as its spectators do", func() { c.watch(name) }),
		ui.Bind("p", pause, "pause it, or let it go on", func() { t.pause(name, !paused) }),
		ui.Bind("r", "restart", "restart it, with the same players at a fresh table", func() { t.restart(name, c.restarted) }),
		ui.Bind("x", "close", "close it, and send its players to the lobby", func() { t.closeTable(name) }),
		ui.Bind("c", "computers", "add computer players", func() { t.addComputers(name) }),
		ui.Bind("m", "messages", "follow its messages", func() { c.showMessages("", name) }),
	}
}

func (c *console) watch(table string) {
	c.loop.Open(&watchPage{
		table: table, loop: c.loop, now: &c.now, spectators: &c.spectators,
		classTables: c.class.tables, announce: c.teacher.announce, help: c.help, lag: c.lesson.Choose,
	})
}

func (c *console) watchPlayer(player universe.Player) {
	if player.Table == "" {
		c.loop.Notify(player.Name+" is in the lobby.", game.Orange)
		return
	}
	c.watch(player.Table)
}

func (c *console) showMessages(player, table string) {
	c.messages.Follow(player, table)
	c.tabs.show(c.messages)
}

func (c *console) showClass(tables []string) {
	c.class.sent = tables
	c.selectTable(tables[0])
	c.tabs.show(c.class)
}

func (c *console) showTable(name string) {
	c.selectTable(name)
	c.tabs.show(c.tables)
}

func (c *console) restarted(old, next string) {
	c.selectTable(next)
	if at := slices.Index(c.class.sent, old); at >= 0 {
		c.class.sent[at] = next
	}
}

// selectTable moves the cursor of both pages that list tables.
func (c *console) selectTable(name string) {
	c.tables.fill()
	c.tables.list.Select(name)
	c.class.current = name
}

// helpSection is some keys under a heading.
type helpSection struct {
	heading string
	keys    ui.Commands
}

func (c *console) helpSections() []helpSection {
	return []helpSection{
		{"On every page", append(c.globalKeys(),
			ui.Command{Key: "1-8", Help: "choose a page, as ← and → do"},
			ui.Command{Key: display.KeyF2, Help: "change the theme"},
			ui.Command{Key: "?", Help: "show these keys"},
		)},
		{"Join", new(joinPage).commands()},
		{"Players", c.playerKeys(universe.Player{})},
		{"Tables and Class", c.tableKeys(protocol.Table{})},
		{"Messages", new(messages.Page).Commands()},
		{"Games", c.gameKeys(anyGame)},
		{"Tournament", c.tournament.AllCommands()},
		{"Watching, where the game gets the other keys", new(watchPage).commands()},
	}
}

func (c *console) help() {
	var lines []ui.Line
	for _, section := range c.helpSections() {
		lines = append(lines, nil, ui.Styled(section.heading, ui.Accent))
		for _, command := range section.keys {
			key := ui.Styled("  "+ui.Pad(buttons.KeyLabel(command.Key), 7), game.Style{FG: game.Yellow, Bold: true})
			lines = append(lines, key.Add(command.Help, ui.Plain))
		}
	}
	pager.Open(c.loop, "Keys", "", lines[1:])
}
