package home

import (
	"cmp"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/session"
)

// menus opens the main menu, and the pages that it leads to.
type menus struct {
	loop   *ui.Loop
	games  *games.Library
	me     *account
	local  *localUniverses
	remote *remoteUniverses
}

func row(label, about string, then func()) ui.Choice {
	return ui.Choice{Label: label, About: about, Then: then}
}

func (m *menus) open(title string, rows func() []ui.Choice) {
	m.loop.Open(&menuPage{loop: m.loop, games: m.games, me: m.me, title: title, rows: rows, list: ui.List{Letters: true}})
}

func (m *menus) showMain() {
	m.open("", func() []ui.Choice {
		return []ui.Choice{
			row("Play", "a new game on this machine", m.showPlay),
			row("Continue", "a game that is not finished", func() { m.showSaved(false) }),
			row("Join", "a class, or a friend's machine", func() { showJoin(m.loop, m.games, m.me, m.remote) }),
			row("Host", "friends on this network", func() { m.local.enter(m.me.profile.Dir(), true, session.Config{}) }),
			row("Review", "a game, move by move", func() { m.showSaved(true) }),
			row("Instructions", "how each game is played", m.showInstructions),
			row("Settings", "your name, the theme and the games", func() { m.open("Settings", m.settingsRows) }),
			row("Quit", "every move is already saved", m.loop.CloseAll),
		}
	})
}

func (m *menus) gameRows(then func(g *runner.Game)) (rows []ui.Choice) {
	for _, g := range m.games.List {
		rows = append(rows, row(g.Title, g.Summary, func() { then(g) }))
	}
	return rows
}

func (m *menus) showPlay() {
	rows := m.gameRows(func(g *runner.Game) {
		m.loop.Close(m.loop.Top()) // so that leaving the game leads to the main menu
		m.local.play(g, "")
	})
	// The lobby's letter is b, which leaves l for Ludo.
	rows = append(rows, ui.Choice{Label: "Lobby", About: "high scores, and tables to watch or set up", Letter: "b", Then: func() {
		m.local.enter(m.me.profile.Dir(), false, session.Config{})
	}})
	m.open("Play", func() []ui.Choice { return rows })
}

func (m *menus) showSaved(reviewing bool) {
	(&savedGames{loop: m.loop, library: m.games, me: m.me, local: m.local, remote: m.remote, reviewing: reviewing}).open()
}

func (m *menus) showInstructions() {
	m.open("Instructions", func() []ui.Choice { return m.gameRows(func(g *runner.Game) { m.games.ShowHelp(g.Name) }) })
}

func (m *menus) settingsRows() []ui.Choice {
	rows := []ui.Choice{row("Name", m.me.name(), m.askName), row("Theme", string(m.loop.ShownTheme()), m.loop.NextTheme)}
	for _, g := range m.games.List {
		rows = append(rows, row(g.Title, describeChanges(m.local.settings, g, g.Settings), func() { m.editSettings(g) }))
	}
	for _, g := range m.games.List {
		if len(g.Preferences) > 0 {
			about := describeChanges(m.games.Preferences, g, g.Preferences)
			rows = append(rows, row("Preferences: "+g.Title, about, func() { m.games.EditPreferences(g, func() {}) }))
		}
	}
	return append(rows, ui.Choice{Label: "Turn alerts", About: m.games.Alerts(), Letter: "a", Then: m.games.SwitchAlerts})
}

// describeChanges says how the stored values differ from the defaults.
func describeChanges(store games.Store, g *runner.Game, declared []game.Setting) string {
	return cmp.Or(settings.Format(settings.Changed(declared, games.Stored(store, g, declared))), "as usual")
}

func (m *menus) editSettings(g *runner.Game) {
	p := m.games.Edit(g, g.Title+" settings", m.local.settings, g.Settings, func() {})
	p.Detail = "Play uses these"
	p.Check = func(game.Settings) error { return g.CheckSettings(p.Changed()) }
}

func (m *menus) askName() {
	d := m.loop.Ask("Name", "What is your name?", m.me.name(), m.me.setName)
	d.Field.Limit, d.Check = session.LongestName, ui.Required("type a name, in any script")
}

// menuPage is a list of choices below the logo.
type menuPage struct {
	loop  *ui.Loop
	games *games.Library
	me    *account
	// title is empty for the main menu.
	title string
	// rows is called for each frame, since what the rows say can change.
	rows func() []ui.Choice
	list ui.List
}

func (p *menuPage) refresh() []ui.Choice {
	rows := p.rows()
	p.list.Set(ui.Items(rows))
	return rows
}

func (p *menuPage) Handle(event display.Event) {
	rows := p.refresh()
	switch outcome := p.list.Handle(event); {
	case outcome == ui.Chosen:
		rows[p.list.At].Then()
	case outcome == ui.Cancelled && p.title == "":
		// One Esc too many, on the way out of a game, should not end the program.
		p.list.At = len(rows) - 1
	case outcome == ui.Cancelled:
		p.loop.Close(p)
	case ui.AsksForHelp(event, false):
		p.games.ShowHelp(p.gameName())
	}
}

// gameName returns the name of the game under the cursor, if that is one.
func (p *menuPage) gameName() string {
	for _, g := range p.games.List {
		if strings.HasSuffix(p.list.ID(), g.Title) {
			return g.Name
		}
	}
	return ""
}

func (p *menuPage) Draw(f *ui.Frame) {
	rows := p.refresh()
	f.Title("Universe", p.title, p.me.name())
	labels, abouts := 0, 0
	for _, r := range rows {
		labels, abouts = max(labels, game.Width(r.Label)), max(abouts, game.Width(r.About))
	}
	box := drawBackground(f, f.Body(), max(len(rows), 8)+2)
	box, _ = box.Centre(min(max(labels+abouts+8, 58), 100), box.H).CutTop(len(rows) + 2)
	p.list.Draw(f, f.ListPanel(box, p.title, p.list.Idle))
	last := ui.HintBack
	if p.title == "" {
		last = ui.Hint("q", "quit")
	}
	f.Hints([]game.Control{ui.HintMove, ui.HintChoose, ui.Hint(display.KeyF2, "theme")}, ui.HintHelp, last)
}
