package console

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/forms"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// teacher gives the teacher's orders to the universe. Each method asks its questions,
// starts the order, and shows the result. Some then call a function, if the order worked.
type teacher struct {
	universe *universe.Universe
	loop     *ui.Loop
	// refresh is called after each order, so that the pages show what it changed.
	refresh func()
	tryGame func(*ui.Loop, *runner.Game)
	// lastSettings has the settings last given in each form.
	lastSettings map[string]map[string]string

	// unfinished counts the orders that are running. The newest began at started.
	unfinished int
	started    time.Time
}

// order runs work on its own goroutine, because it may wait for the disk or for a game's
// rules. The loop then shows the report or the error. After a report it calls each then.
func (t *teacher) order(work func() (report string, err error), then ...func()) {
	t.unfinished, t.started = t.unfinished+1, time.Now()
	ctx := t.loop.Context()
	go func() {
		report, err := work()
		t.loop.Post(ctx, func() {
			t.unfinished--
			t.refresh()
			if err != nil {
				t.loop.Notify(err.Error(), game.Red)
				return
			}
			t.loop.Notify(report, game.Green)
			for _, next := range then {
				next()
			}
		})
	}()
}

// isWaiting reports whether an order is taking long enough for the teacher to notice.
func (t *teacher) isWaiting() bool { return t.unfinished > 0 && time.Since(t.started) > time.Second }

// ask asks for a line of at most limit characters. An empty answer cancels.
func (t *teacher) ask(title, text string, limit int, then func(typed string)) *ui.Field {
	field := t.loop.Ask(title, text, "", func(typed string) {
		if typed != "" {
			then(typed)
		}
	}).Field
	field.Limit = limit
	return field
}

// chooseGame asks for one of the games on offer.
func (t *teacher) chooseGame(title string, then func(name string)) {
	var choices []ui.Choice
	for _, g := range t.universe.Games().List {
		choices = append(choices, ui.Choice{Label: g.Title, About: g.Summary, Then: func() { then(g.Name) }})
	}
	for _, g := range t.universe.Catalogue.Offers() {
		choices = append(choices, ui.Choice{Label: g.Title, About: g.Summary, Then: func() { then(g.Name) }})
	}
	t.loop.Choose(title, "", choices...)
}

const sendEveryoneTitle = "Send everyone"

// askSettings asks for a game's settings. It remembers them, so that after a refusal the
// teacher need not fill in the form again.
func (t *teacher) askSettings(name, title, text string, extra []game.Setting, then func(*runner.Game, map[string]string)) {
	t.withGame(name, func(g *runner.Game) {
		heading := title + ": " + g.Title
		given, asked := t.lastSettings[heading]
		if !asked && title == sendEveryoneTitle {
			given = settings.ForClass(g.Settings)
		}
		form := forms.New(title, slices.Concat(extra, g.Settings), given)
		forms.Open(t.loop, heading, form, func() {
			t.lastSettings[heading] = form.Changed()
			then(g, form.Changed())
		}).Text = text
	})
}

// withGame finds a game on offer. A packed one may take seconds to load.
func (t *teacher) withGame(name string, then func(*runner.Game)) {
	if g, err := t.universe.Games().Find(name); err == nil {
		then(g)
		return
	}
	t.await(name, func() (*runner.Game, error) { return t.universe.Catalogue.Find(name) }, then)
}

func (t *teacher) await(name string, load func() (*runner.Game, error), then func(*runner.Game)) {
	t.loop.Await("Getting "+name+" ready…", func(context.Context) func() {
		g, err := load()
		if err != nil {
			return func() { t.loop.NotifyError(err) }
		}
		return func() { then(g) }
	})
}

func (t *teacher) sendEveryone(then func(tables []string)) {
	t.chooseGame(sendEveryoneTitle, func(name string) { t.sendEveryoneTo(name, then) })
}

func (t *teacher) sendEveryoneTo(name string, then func(tables []string)) {
	const text = "The players are split evenly among fresh tables, which start at once. They keep their old seats."
	t.askSettings(name, sendEveryoneTitle, text, nil, func(g *runner.Game, given map[string]string) {
		var sent universe.Sent
		t.order(func() (_ string, err error) {
			sent, err = t.universe.SendEveryone(g.Name, given)
			who := "Everyone"
			if len(sent.LeftOut) > 0 {
				who = "Everyone else"
			}
			if len(sent.Tables) == 0 {
				return "Nobody could be sent.", err
			}
			return fmt.Sprintf("%s is at %s of %s.", who, ui.Count(len(sent.Tables), "table"), g.Title), err
		}, func() {
			if len(sent.Tables) > 0 {
				then(sent.Tables)
			}
			t.showLeftOut(sent)
		})
	})
}

// showLeftOut names the players who could not be sent, with one paragraph for each reason.
func (t *teacher) showLeftOut(sent universe.Sent) {
	names := map[string][]string{}
	for _, player := range sent.LeftOut {
		names[player.Reason] = append(names[player.Reason], player.Name)
	}
	var paragraphs []string
	for _, reason := range slices.Sorted(maps.Keys(names)) {
		paragraphs = append(paragraphs, fmt.Sprintf("%s: “%s.”", strings.Join(names[reason], ", "), reason))
	}
	if len(paragraphs) > 0 {
		t.loop.Tell(ui.Count(len(sent.LeftOut), "player")+" left out", strings.Join(paragraphs, "\n\n"))
	}
}

// tableName is an extra row in the form of a game's settings. It cannot clash with one
// of them, because their names have no spaces.
var tableName = game.Setting{
	Name: "table name",
	Help: "Players join a named table by choosing it. With no name, it takes whoever asks for this game.",
}

func (t *teacher) openTable(then func(name string)) {
	t.chooseGame("Open a table", func(gameName string) { t.openTableOf(gameName, then) })
}

func (t *teacher) openTableOf(gameName string, then func(name string)) {
	const text = "The table waits for players. Fill it with computers for a game to watch."
	t.askSettings(gameName, "Open a table", text, []game.Setting{tableName}, func(g *runner.Game, given map[string]string) {
		name := given[tableName.Name]
		delete(given, tableName.Name)
		t.order(func() (_ string, err error) {
			name, err = t.universe.OpenTable(g.Name, name, given)
			return name + " is open.", err
		}, func() { then(name) })
	})
}

func (t *teacher) announce() {
	t.ask("Announce", "Every player sees this, wherever they are.", 300, func(text string) {
		t.order(func() (string, error) { return "Announced.", t.universe.Announce(text) })
	})
}

func (t *teacher) switchRegistration() {
	closing, report := !t.universe.RegistrationClosed(), "Registration is open."
	if closing {
		report = "Registration is closed. Those who have played can still return."
	}
	t.order(func() (string, error) { return report, t.universe.CloseRegistration(closing) })
}

func (t *teacher) free() {
	if t.universe.Doing() == "" {
		t.loop.Notify("The class is free already.", game.Orange)
		return
	}
	t.order(func() (string, error) {
		t.universe.Free()
		return "The class is free. Games go on, and latecomers choose their own.", nil
	})
}

func (t *teacher) switchClass() {
	const text = "Every table is paused until you resume, even if the universe is restarted."
	end := func() { t.order(func() (string, error) { return "", t.universe.EndClass(true) }) }
	resume := func() { t.order(func() (string, error) { return "The class goes on.", t.universe.EndClass(false) }) }
	switch {
	case t.universe.ClassEnded():
		resume()
	case t.universe.EarlierTablesPaused():
		t.loop.Choose("End the class?", "The old tables are still paused, from when you last ended it.", ui.Option("No", nil),
			ui.Choice{Label: "Yes: pause the new tables too", Letter: "y", Then: end},
			ui.Choice{Label: "Resume the old tables", Letter: "r", Then: resume})
	default:
		t.loop.Confirm("End the class?", text, end)
	}
}

func (t *teacher) quit() {
	t.loop.Confirm("Stop the universe?", "Every game is saved, and goes on when the universe is started again.", t.loop.CloseAll)
}

func (t *teacher) mute(name string, muted bool) {
	report := name + " can chat again."
	if muted {
		report = name + " is muted."
	}
	t.order(func() (string, error) { return report, t.universe.Mute(name, muted) })
}

func (t *teacher) pause(table string, paused bool) {
	report := table + " goes on."
	if paused {
		report = table + " is paused."
	}
	t.order(func() (string, error) { return report, t.universe.PauseTable(table, paused) })
}

func (t *teacher) restart(table string, then func(old, next string)) {
	t.loop.Confirm("Restart "+table+"?", "This game ends, and everybody there moves to a fresh one.", func() {
		var next string
		t.order(func() (_ string, err error) {
			next, err = t.universe.RestartTable(table)
			return table + " has restarted as " + next + ".", err
		}, func() { then(table, next) })
	})
}

func (t *teacher) closeTable(table string) {
	t.loop.Confirm("Close "+table+"?", "This game ends, and everybody there goes to the lobby. Its record is kept.", func() {
		t.order(func() (string, error) { return table + " is closed.", t.universe.CloseTable(table) })
	})
}

func (t *teacher) addComputers(table string) {
	t.ask("Add computers to "+table, "How many? Only as many as there is room for are added.", 4, func(typed string) {
		t.order(func() (string, error) {
			checked, err := settings.Check(game.Setting{Name: "the number of computers", Min: 1, Max: 99}, typed)
			if err != nil {
				return "", err
			}
			wanted, _ := strconv.Atoi(checked)
			added, err := t.universe.AddComputers(table, wanted)
			if refused, ok := errors.AsType[protocol.Refused](err); ok && refused.Code == protocol.NoRoom {
				err = errors.New(table + " has no room for a computer.") // the rules' reason is written for a player
			}
			return fmt.Sprintf("Added %s to %s.", ui.Count(added, "computer"), table), err
		})
	})
}
