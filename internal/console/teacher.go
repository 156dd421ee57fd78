package console

import (
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/ui"
)

// commands are the teacher's keys that work on every page.
func (c *console) commands() []command {
	return []command{
		{"s", "send everyone", "send everyone to fresh tables of one game", c.sendEveryone},
		{"o", "open table", "open a table", c.openTable},
		{game.KeyTab, "announce", "announce something to every player", c.announce},
		{"l", "return code", "look up a player's return code", func() { c.lookUpCode("") }},
		{"g", "registration", "close registration, or open it again", c.switchRegistration},
		{"e", "end class", "end the class, which pauses every table; or resume it", c.switchClass},
		{"q", "quit", "stop the universe", c.stop},
	}
}

func (c *console) sendEveryone() {
	const text = "The players are split evenly among fresh tables, which start at once. They keep their old seats."
	c.chooseSettings("Send everyone", text, nil, func(g *runner.Game, given map[string]string) {
		var tables []string
		c.orderThen(func() (_ string, err error) {
			tables, err = c.Universe.SendEveryone(g.Name, given)
			return fmt.Sprintf("Everyone is at %s of %s.", ui.Count(len(tables), "table"), g.Title), err
		}, func() {
			c.tabs.class.sent = tables
			c.pointAt(tables[0])
			c.tabs.show(c.tabs.class)
		})
	})
}

// tableName is asked for among a game's settings. None of theirs has a space in its name.
var tableName = game.Setting{
	Name: "table name",
	Help: "Players join a named table by choosing it. With no name, it takes whoever asks for this game.",
}

func (c *console) openTable() {
	const text = "The table waits for players. Fill it with computers for a game to watch."
	c.chooseSettings("Open a table", text, []game.Setting{tableName}, func(g *runner.Game, given map[string]string) {
		name := given[tableName.Name]
		delete(given, tableName.Name)
		c.orderThen(func() (_ string, err error) {
			name, err = c.Universe.OpenTable(g.Name, name, given)
			return name + " is open.", err
		}, func() {
			c.pointAt(name)
			c.tabs.show(c.tabs.tables)
		})
	})
}

// chooseSettings asks for a game and then its settings. It remembers them, so that a
// refusal does not cost the teacher the whole form.
func (c *console) chooseSettings(title, text string, extra []game.Setting, chosen func(*runner.Game, map[string]string)) {
	var items []ui.Item
	for _, g := range c.Universe.Games() {
		items = append(items, ui.Row(g.Name, g.Title, g.Summary))
	}
	games := c.choose(title, "", items, nil)
	games.answered = func() {
		g := c.Universe.Games()[games.Choices.At]
		heading := title + ": " + g.Title
		s := &form{Form: ui.NewForm(title, slices.Concat(extra, g.Settings), c.chosen[heading]), title: heading, text: text}
		s.accepted = func() {
			c.chosen[heading] = s.Changed()
			chosen(g, s.Changed())
		}
		c.open(s)
	}
}

func (c *console) announce() {
	c.ask("Announce", "Every player sees this, wherever they are.", ui.Field{Limit: 300}, func(text string) {
		c.order(func() (string, error) { return "Announced.", c.Universe.Announce(text) })
	})
}

// lookUpCode asks even when it knows the name, since the screen may be a projector's.
func (c *console) lookUpCode(name string) {
	const text = "Whose? They need not be connected. Anybody who sees the code can play as them."
	var field ui.Field
	field.Set(name)
	c.ask("Return code", text, field, func(name string) {
		var code string
		c.orderThen(func() (_ string, err error) {
			code, err = c.Universe.ReturnCode(name)
			return "", err
		}, func() {
			c.open(&dialog{Dialog: ui.Dialog{Title: "Return code", Text: fmt.Sprintf("The return code of %s is %s.", name, code)}})
		})
	})
}

func (c *console) switchRegistration() {
	closing, report := !c.Universe.RegistrationClosed(), "Registration is open."
	if closing {
		report = "Registration is closed. Those who have played can still return."
	}
	c.order(func() (string, error) { return report, c.Universe.CloseRegistration(closing) })
}

func (c *console) switchClass() {
	if c.Universe.ClassEnded() {
		c.order(func() (string, error) { return "The class goes on.", c.Universe.EndClass(false) })
		return
	}
	c.confirm("End the class?", "Every table is paused until you resume, even if the universe is restarted.", func() {
		c.order(func() (string, error) { return "", c.Universe.EndClass(true) })
	})
}

func (c *console) stop() {
	c.confirm("Stop the universe?", "Every game is saved, and goes on when the universe is started again.", c.quit)
}
