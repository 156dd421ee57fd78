package world

import (
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/anygame"
	"github.com/universe/universe/internal/display"
	"github.com/universe/universe/internal/match"
	"github.com/universe/universe/internal/profile"
	"github.com/universe/universe/internal/settings"
	"github.com/universe/universe/internal/ui"
)

var themeSetting = game.Setting{
	Name: "theme", Default: "auto",
	Choices: []string{"auto", string(game.Dark), string(game.Light), string(game.ColourBlind), string(game.Monochrome)},
	Help:    "The colours. F2 changes them on any screen. Auto is dark, unless the terminal says that it is light.",
}

// theme returns the person's choice, or "" if they have made none.
func (w *world) theme() game.Theme {
	chosen, err := settings.Check(themeSetting, w.preferences.Get(profile.General)[themeSetting.Name])
	if err != nil || chosen == themeSetting.Default {
		return ""
	}
	return game.Theme(chosen)
}

func (w *world) setTheme(theme game.Theme) {
	w.report(w.preferences.Change(profile.General, map[string]string{themeSetting.Name: string(theme)}))
	w.changed()
}

func (w *world) nextTheme() {
	traits := w.display.Traits()
	if traits.Monochrome {
		w.flash("This terminal has no colours, or NO_COLOR is set.", game.Grey)
		return
	}
	next := display.NextTheme(traits.Theme(w.theme()))
	w.flash("Theme: "+string(next), game.Grey)
	w.flashed.until = w.flashed.until.Add(-flashTime * 3 / 4)
	w.setTheme(next)
}

// report shows an error that stops nothing.
func (w *world) report(err error) {
	if err != nil {
		w.flash(sentence(err), game.Red)
	}
}

// remembered returns the value of each declared setting. One that was remembered
// wrongly takes its default.
func (w *world) remembered(section profile.Section, declared []game.Setting) game.Settings {
	return ui.NewForm("", declared, w.preferences.Get(section)).Values()
}

// preferencesOf returns those of a game's preferences that this world can honour.
func (w *world) preferencesOf(g *anygame.Game) []game.Setting {
	return slices.DeleteFunc(slices.Clone(g.Preferences), func(s game.Setting) bool { return s.File != nil && w.home == nil })
}

// form is the page for a [ui.Form].
type form struct {
	*ui.Form
	w             *world
	title, detail string
	accepted      func()
	// keeps makes Esc accept too, where there is nothing to start and so nothing to cancel.
	keeps bool
	// game is the one that the help key explains, if any.
	game *anygame.Game
}

func (p *form) draw(f *ui.Frame) {
	f.Title(p.title, p.detail, "")
	body := f.Body().Inset(1, 1)
	p.Draw(f, body.Centre(76, body.H))
	f.Hints(p.Controls(), ui.HintBack)
}

func (p *form) handle(event display.Event) {
	if event.Key == keyHelp && !p.Typing() {
		p.w.showInstructions(p.game)
		return
	}
	wasRefused := p.Problem != ""
	outcome := p.Handle(event)
	if outcome == ui.Cancelled && p.keeps && !wasRefused {
		if outcome = p.Accept(); outcome != ui.Chosen {
			p.Problem += " (Esc again drops the changes.)"
		}
	}
	if outcome == ui.Chosen || outcome == ui.Cancelled {
		p.w.close(p)
	}
	if outcome == ui.Chosen {
		p.accepted()
	}
}

// edit opens a form for a section of the preferences.
func (w *world) edit(g *anygame.Game, title string, section profile.Section, declared []game.Setting, saved func()) *form {
	p := &form{Form: ui.NewForm("Save", declared, w.preferences.Get(section)), w: w, game: g, title: title, keeps: true}
	p.accepted = func() {
		names := make([]string, len(declared))
		for i, setting := range declared {
			names[i] = setting.Name
		}
		w.report(w.preferences.Change(section, p.Changed(), names...))
		saved()
	}
	w.open(p)
	return p
}

func (w *world) editPreferences(g *anygame.Game, saved func()) {
	p := w.edit(g, g.Title+" preferences", profile.PreferencesOf(g.Name), w.preferencesOf(g), saved)
	p.detail = "for your own screen"
	if w.home != nil {
		p.Check = func(values game.Settings) error {
			_, err := w.home.readFiles(g.Preferences, values)
			return err
		}
	}
}

// checkSettings asks a game's rules whether they would open a table with some settings.
func checkSettings(g *anygame.Game, given map[string]string) error {
	header, err := match.NewHeader(g, given)
	if err == nil {
		_, err = match.New(g, header)
	}
	return err
}
