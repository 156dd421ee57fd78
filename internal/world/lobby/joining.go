package lobby

import (
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/forms"
	"github.com/universe/universe/internal/screen/progress"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/panel"
	"github.com/universe/universe/protocol"
)

// These rows follow a game's own settings in the lobby's form. No setting has a space
// in its name, so they cannot clash.
var (
	tableNameRow = game.Setting{
		Name: "table name",
		Help: "Name the table to keep it for those who ask for it. With no name, you join others who chose the same settings.",
	}
	watchRow = game.Setting{
		Name: "only watch", Default: "off", Choices: []string{"off", "on"},
		Help: "Watch without a seat: a table of computers, say.",
	}
)

// withGame finds a game, or tells the player why it cannot. A packed game is fetched before
// the player sits down, so that they miss none of it.
func (l *Lobby) withGame(name, digest string, then func(*runner.Game)) {
	if digest == "" {
		if g, err := l.Games.Find(name); err == nil {
			then(g)
		} else {
			l.Loop.Tell("Not in this world", l.Place.MissingGame(name))
		}
		return
	}
	var cancel func()
	bar := progress.Show(l.Loop, "Getting "+l.title(name)+" ready…", func() { cancel() })
	cancel = l.GetPacked(games.Order{Name: name, Digest: digest, Progress: bar.Set, Done: func(g *runner.Game, err error) {
		if bar.Close(); err != nil {
			l.Loop.Fail("Cannot show the game", err)
		} else {
			then(g)
		}
	}})
}

// offerGame opens the form for sitting down to a game. It starts from the defaults, not
// the player's stored settings, so that everybody who just presses Enter sits together.
func (l *Lobby) offerGame(g *runner.Game) {
	form := forms.New("Sit down", append(slices.Clone(g.Settings), tableNameRow, privateRow, watchRow), nil)
	form.About = "Press Enter to sit with whoever chose the same settings. The last rows name the table, make it private, or let you only watch."
	chosen := func() map[string]string {
		changed := form.Changed()
		delete(changed, tableNameRow.Name)
		delete(changed, privateRow.Name)
		delete(changed, watchRow.Name)
		return changed
	}
	form.Check = func(game.Settings) error { return g.CheckSettings(chosen()) }
	p := forms.Open(l.Loop, g.Title, form, func() {
		values := form.Values()
		l.Client.Join(protocol.Join{
			Game: g.Name, Settings: chosen(), Table: values[tableNameRow.Name],
			Private: values.On(privateRow.Name), Watch: values.On(watchRow.Name),
		})
	})
	p.Awaits, p.Detail, p.OnHelp = true, g.Summary, func() { l.Games.ShowInstructions(g) }
}

func (l *Lobby) offerTable(g *runner.Game, t protocol.Table) {
	choices := SeatChoices(t, l.Client.Join)
	if t.Status == protocol.Over {
		choices = []ui.Choice{
			{Label: "Review it", Letter: "v", Then: func() { l.Review(t.Table, OwnSeat(t)) }},
			ui.Option("See how it ended", func() { l.Client.Join(protocol.Join{Table: t.Table, Seat: t.Seat, Watch: t.Seat == nil}) }),
			panel.SaveChoice(func() { l.Save(t.Table) }),
		}
	}
	l.Loop.Choose(g.Title+" at "+t.Table, game.Fit(Players(t), 160)+"\n"+game.Fit(describe(t), 160), choices...)
}

// OwnSeat returns the player's seat at a table, or [game.Spectator] if they have none.
func OwnSeat(t protocol.Table) game.Seat {
	if t.Seat == nil {
		return game.Spectator
	}
	return *t.Seat
}

// SeatChoices returns the ways to join an unfinished table, the likeliest first.
func SeatChoices(t protocol.Table, join func(protocol.Join)) (choices []ui.Choice) {
	option := func(label string, seat *game.Seat, watch bool) ui.Choice {
		return ui.Option(label, func() { join(protocol.Join{Table: t.Table, Seat: seat, Watch: watch}) })
	}
	if t.Seat != nil {
		return []ui.Choice{option("Return to my seat", t.Seat, false)}
	}
	for _, free := range t.Unclaimed {
		choices = append(choices, option("Take the seat of "+free.Name, &free.Seat, false))
	}
	if t.Room {
		choices = append(choices, option("Sit down", nil, false))
	}
	return append(choices, option("Watch", nil, true))
}
