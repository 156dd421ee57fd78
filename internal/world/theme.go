package world

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/world/home/profile"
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
