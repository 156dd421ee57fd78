package world

import (
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// option is a line of a menu.
type option struct {
	label, about string
	then         func()
}

// menu is a page of options beneath the logo.
type menu struct {
	h     *home
	title string
	// options is asked for each frame, since what they say can change.
	options func() []option
	list    ui.List
}

func (h *home) openMenu(title string, options func() []option) {
	h.w.open(&menu{h: h, title: title, options: options, list: ui.List{Letters: true}})
}

func (h *home) showMenu() {
	h.openMenu("", func() []option {
		return []option{
			{"Play", "a new game on this machine", h.showPlay},
			{"Continue", "a game that is not finished", func() { h.showShelf(false) }},
			{"Join", "a class, or a friend's machine", h.showJoin},
			{"Host", "friends on this network", h.host},
			{"Review", "a game, move by move", func() { h.showShelf(true) }},
			{"Instructions", "how each game is played", h.showInstructions},
			{"Settings", "your name, the theme and the games", h.showSettings},
			{"Quit", "every move is already saved", h.w.closeAll},
		}
	})
}

func (h *home) gameOptions(then func(g *runner.Game)) []option {
	var options []option
	for _, g := range h.Games {
		options = append(options, option{g.Title, g.Summary, func() { then(g) }})
	}
	return options
}

func (h *home) showPlay() {
	h.openMenu("Play", func() []option {
		return append(h.gameOptions(h.play), option{labelLobby, "high scores, and tables to watch or set up", func() { h.enterLocal(h.Profile.Dir(), nil) }})
	})
}

func (h *home) showInstructions() {
	h.openMenu("Instructions", func() []option { return h.gameOptions(h.w.showInstructions) })
}

func (m *menu) refresh() []option {
	options := m.options()
	items := make([]ui.Item, len(options))
	for i, o := range options {
		items[i] = menuRow(o.label, o.about)
	}
	m.list.Set(items)
	return options
}

func (m *menu) handle(event display.Event) {
	options := m.refresh()
	switch outcome := m.list.Handle(event); {
	case outcome == ui.Chosen:
		options[m.list.At].then()
	case outcome == ui.Cancelled && m.title == "":
		// One Esc too many, on the way out of a game, should not end the program.
		m.list.At = len(options) - 1
	case outcome == ui.Cancelled:
		m.h.w.close(m)
	case asksForHelp(event, false):
		g, _ := m.h.Games.Find(m.gameName()) // nil gives the common keys
		m.h.w.showInstructions(g)
	}
}

// gameName returns the name of the game under the cursor, if that is one.
func (m *menu) gameName() string {
	for _, g := range m.h.Games {
		if strings.HasSuffix(m.list.ID(), g.Title) {
			return g.Name
		}
	}
	return ""
}

func (m *menu) draw(f *ui.Frame) {
	options := m.refresh()
	f.Title("Universe", m.title, m.h.name())
	labels, abouts := 0, 0
	for _, o := range options {
		labels, abouts = max(labels, game.Width(o.label)), max(abouts, game.Width(o.about))
	}
	panel := drawSky(f, f.Body(), max(len(options), 8)+2)
	panel, _ = panel.Centre(min(max(labels+abouts+8, 58), 100), panel.H).CutTop(len(options) + 2)
	m.list.Draw(f, f.ListPanel(panel, m.title, m.list.Idle))
	if m.title == "" {
		f.Hints([]game.Control{ui.HintMove, hintChoose, hintTheme}, hintHelp, ui.Hint("q", "quit"))
	} else {
		f.Hints([]game.Control{ui.HintMove, hintChoose, hintTheme}, hintHelp, ui.HintBack)
	}
}
