package home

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
	"github.com/universe/universe/internal/world/games"
	"github.com/universe/universe/internal/world/home/profile"
)

// section is a [games.Store] in the preferences file, which has a section for each game.
type section struct {
	file *profile.Preferences
	of   func(game string) profile.Section
}

func (s section) Get(game string) map[string]string { return s.file.Get(s.of(game)) }

func (s section) Change(game string, set map[string]string, remove ...string) error {
	return s.file.Change(s.of(game), set, remove...)
}

var themeSetting = game.Setting{
	Name: "theme", Default: "auto",
	Choices: []string{"auto", string(game.Dark), string(game.Light), string(game.ColourBlind), string(game.Monochrome)},
}

// UseStoredTheme gives a loop the stored theme, and stores each change of it.
func UseStoredTheme(loop *ui.Loop, file *profile.Preferences) {
	if chosen, err := settings.Check(themeSetting, file.Get(profile.General)[themeSetting.Name]); err == nil && chosen != themeSetting.Default {
		loop.Theme = game.Theme(chosen)
	}
	loop.OnTheme = func() {
		loop.NotifyError(file.Change(profile.General, map[string]string{themeSetting.Name: string(loop.Theme)}))
	}
}

var alertsSetting = game.Setting{Name: "turn-alerts", Default: "on", Choices: []string{"on", "off"}}

// useStoredAlerts does the same for the turn alerts.
func useStoredAlerts(library *games.Library, file *profile.Preferences) {
	chosen, _ := settings.Check(alertsSetting, file.Get(profile.General)[alertsSetting.Name]) // findProblems reports it
	library.Quiet, library.OnQuiet = chosen == "off", func() {
		library.Loop.NotifyError(file.Change(profile.General, map[string]string{alertsSetting.Name: library.Alerts()}))
	}
}

// findProblems returns a line for each part of the preferences or the profile that could not be used.
func findProblems(file *profile.Preferences, own *profile.Profile, all runner.List) string {
	problems := file.Problems
	declared := map[profile.Section][]game.Setting{profile.General: {themeSetting, alertsSetting}}
	for _, g := range all {
		declared[profile.SettingsOf(g.Name)], declared[profile.PreferencesOf(g.Name)] = g.Settings, g.Preferences
	}
	for _, section := range file.Sections() {
		if _, known := declared[section]; !known {
			problems = append(problems, fmt.Sprintf("[%s] is not a section that this world knows", section))
			continue
		}
		values := file.Get(section)
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if _, err := settings.Resolve(declared[section], map[string]string{name: values[name]}); err != nil {
				problems = append(problems, strings.TrimPrefix(fmt.Sprintf("[%s] %v", section, err), "[] "))
			}
		}
	}
	if len(problems) > 0 {
		problems = slices.Insert(problems, 0, fmt.Sprintf("Some of %s was not used, and is left as it is:", file.Path()))
	}
	if own.Warning != "" {
		problems = append(problems, own.Warning)
	}
	return strings.Join(problems, "\n")
}

// largestPreferenceFile is in bytes.
const largestPreferenceFile = 8 << 20

// folder is the one that holds the preferences file.
type folder string

// readFiles reads the files that some preferences name. It returns all that it can.
func (dir folder) readFiles(declared []game.Setting, values game.Settings) (map[string][]byte, error) {
	files := map[string][]byte{}
	var first error
	for _, setting := range declared {
		if setting.File == nil || values[setting.Name] == "" {
			continue
		}
		content, err := dir.readFile(setting, typedPath(values[setting.Name]))
		if err == nil {
			files[setting.Name] = content
		} else if first == nil {
			first = fmt.Errorf("%s cannot be used: %w", setting.Name, err)
		}
	}
	return files, first
}

// readFile looks for a relative path in the working folder, then beside the preferences.
func (dir folder) readFile(setting game.Setting, path string) ([]byte, error) {
	beside := filepath.Join(string(dir), path)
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
