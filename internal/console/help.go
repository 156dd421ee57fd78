package console

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// help lists every key.
type help struct{ ui.Pager }

// section is some keys under a heading.
type section struct {
	heading  string
	commands []command
}

func (c *console) sections() []section {
	everywhere := append(c.commands(),
		command{key: "1-6", help: "choose a page, as ← and → do"},
		command{key: display.KeyF2, help: "change the theme"},
		command{key: "?", help: "show these keys"},
	)
	return []section{
		{"On every page", everywhere},
		{"Join", new(joinPage).commands()},
		{"Players", c.playerCommands(nobody)},
		{"Tables and Class", c.tableCommands(noTable)},
		{"Messages", c.tabs.messages.commands()},
		{"Watching, where the game gets the other keys", new(watch).commands()},
	}
}

func (c *console) help() {
	h := &help{}
	for _, section := range c.sections() {
		h.Lines = append(h.Lines, ui.Styled(section.heading, ui.Accent))
		for _, command := range section.commands {
			key := ui.Styled("  "+ui.Pad(ui.KeyLabel(command.key), 7), game.Style{FG: game.Yellow, Bold: true})
			h.Lines = append(h.Lines, key.Add(command.help, ui.Plain))
		}
		h.Lines = append(h.Lines, nil)
	}
	h.Lines = h.Lines[:len(h.Lines)-1]
	c.open(h)
}

func (h *help) draw(f *ui.Frame) {
	h.Draw(f, f.Panel(f.Body().Centre(display.UsualWidth, len(h.Lines)+2), "Keys", game.Style{FG: game.Cyan}))
	f.Hints([]game.Control{hintScroll}, ui.HintBack)
}

func (h *help) handle(event display.Event) bool {
	return h.Handle(event) == ui.Cancelled || isHelp(event) || event.Key == game.KeyEnter
}

func isHelp(event display.Event) bool { return event.Key == "?" || event.Key == display.KeyF1 }

var hintScroll = game.Control{Keys: ui.HintMove.Keys, Does: "scroll"}
