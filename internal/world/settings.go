package world

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/world/home/profile"
)

func (h *home) showSettings() {
	w := h.w
	h.openMenu("Settings", func() []option {
		options := []option{
			{"Name", h.name(), h.askName},
			{"Theme", string(w.display.Traits().Theme(w.theme())), w.nextTheme},
		}
		for _, g := range h.Games {
			options = append(options, option{g.Title, h.changes(profile.SettingsOf(g.Name), g.Settings), func() { h.editSettings(g) }})
		}
		for _, g := range h.Games {
			if len(g.Preferences) > 0 {
				about := h.changes(profile.PreferencesOf(g.Name), g.Preferences)
				options = append(options, option{"Preferences: " + g.Title, about, func() { w.editPreferences(g, func() {}) }})
			}
		}
		return options
	})
}

// changes says how a section differs from the defaults.
func (h *home) changes(section profile.Section, declared []game.Setting) string {
	if changed := settings.Changed(declared, h.w.remembered(section, declared)); len(changed) > 0 {
		return settings.Format(changed)
	}
	return "as usual"
}

func (h *home) editSettings(g *runner.Game) {
	p := h.w.edit(g, g.Title+" settings", profile.SettingsOf(g.Name), g.Settings, func() {})
	p.detail = "Play uses these"
	p.Check = func(game.Settings) error { return g.CheckSettings(p.Changed()) }
}

func (h *home) askName() {
	d := h.w.ask("Name", "What is your name?", h.name(), h.setName)
	d.Field.Limit, d.check = longestName, required("type a name, in any script")
}
