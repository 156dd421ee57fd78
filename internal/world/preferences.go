package world

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/world/home/profile"
)

// remembered returns the value of each declared setting. One that was remembered
// wrongly takes its default.
func (w *world) remembered(section profile.Section, declared []game.Setting) game.Settings {
	return ui.NewForm("", declared, w.preferences.Get(section)).Values()
}

// preferencesOf returns those of a game's preferences that this world can honour.
func (w *world) preferencesOf(g *runner.Game) []game.Setting {
	return slices.DeleteFunc(slices.Clone(g.Preferences), func(s game.Setting) bool { return s.File != nil && w.home == nil })
}

// edit opens a form for a section of the preferences.
func (w *world) edit(g *runner.Game, title string, section profile.Section, declared []game.Setting, saved func()) *form {
	p := &form{Form: ui.NewForm("Save", declared, w.preferences.Get(section)), w: w, game: g, title: title, keeps: true}
	p.About = "Choose a row to see what it does. Esc saves too."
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

func (w *world) editPreferences(g *runner.Game, saved func()) {
	p := w.edit(g, g.Title+" preferences", profile.PreferencesOf(g.Name), w.preferencesOf(g), saved)
	p.detail = "for your own screen"
	if w.home != nil {
		p.Check = func(values game.Settings) error {
			_, err := w.home.readFiles(g.Preferences, values)
			return err
		}
	}
}

// problems says, a line to each, what could not be used of the profile and the preferences.
func (h *home) problems() string {
	problems := h.Preferences.Problems
	declared := map[profile.Section][]game.Setting{profile.General: {themeSetting}}
	for _, g := range h.Games {
		declared[profile.SettingsOf(g.Name)], declared[profile.PreferencesOf(g.Name)] = g.Settings, g.Preferences
	}
	for _, section := range h.Preferences.Sections() {
		if _, known := declared[section]; !known {
			problems = append(problems, fmt.Sprintf("[%s] is not a section that this world knows", section))
			continue
		}
		values := h.Preferences.Get(section)
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if _, err := settings.Resolve(declared[section], map[string]string{name: values[name]}); err != nil {
				problems = append(problems, strings.TrimPrefix(fmt.Sprintf("[%s] %v", section, err), "[] "))
			}
		}
	}
	if len(problems) > 0 {
		problems = slices.Insert(problems, 0, fmt.Sprintf("Some of %s was not used, and is left as it is:", h.Preferences.Path()))
	}
	if h.Profile.Warning != "" {
		problems = append(problems, h.Profile.Warning)
	}
	return strings.Join(append(problems, ""), "\n")
}

// largestPreferenceFile is in bytes.
const largestPreferenceFile = 8 << 20

// readFiles reads the files that some preferences name. It returns all that it can.
func (h *home) readFiles(declared []game.Setting, values game.Settings) (map[string][]byte, error) {
	files := map[string][]byte{}
	var first error
	for _, setting := range declared {
		if setting.File == nil || values[setting.Name] == "" {
			continue
		}
		content, err := h.readFile(setting, typedPath(values[setting.Name]))
		if err == nil {
			files[setting.Name] = content
		} else if first == nil {
			first = fmt.Errorf("%s cannot be used: %w", setting.Name, err)
		}
	}
	return files, first
}

// readFile looks for a relative path in the working folder, then beside the preferences.
func (h *home) readFile(setting game.Setting, path string) ([]byte, error) {
	beside := filepath.Join(filepath.Dir(h.Preferences.Path()), path)
	if !filepath.IsAbs(path) && checkOrdinary(path, largestPreferenceFile) != nil && checkOrdinary(beside, largestPreferenceFile) == nil {
		path = beside
	}
	if err := checkOrdinary(path, largestPreferenceFile); err != nil {
		return nil, err
	}
	content, err := os.ReadFile(path)
	if err == nil {
		err = setting.File(content)
	}
	if err != nil {
		return nil, explainFile(path, err)
	}
	return content, nil
}
