package packed

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/packed/abi"
	"github.com/universe/universe/internal/engine/settings"
)

const (
	// longestList limits each list that a game declares, and its controls and gauges.
	longestList = 100
	// The widths of a title and a summary, in columns.
	widestTitle, widestSummary = 40, 200
)

var validName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)

// verifyInfo checks what a game says of itself, and gives it a name if that is not empty.
func verifyInfo(described *abi.Info, name string) (info anygame.Info, err error) {
	if described == nil {
		return info, errors.New("it does not describe itself")
	}
	clean(described)
	info = described.Info
	info.Title, info.Summary = game.Fit(cmp.Or(info.Title, info.Name), widestTitle), game.Fit(info.Summary, widestSummary)
	// An importer would be shown every file that anybody imports, and could claim them all.
	info.HasImporter = false
	lists, seating := info.Instructions, info.Seating
	switch {
	case !validName.MatchString(info.Name):
		return info, fmt.Errorf("its name, %.40q, must be a short word in lower case", info.Name)
	case seating != game.Seating{} && (seating.Least < 1 || seating.Most < seating.Least), seating.Most > mostSeats, info.Seats < 0, info.Seats > mostSeats:
		return info, fmt.Errorf("it must seat from 1 to %d players", mostSeats)
	case info.Version < 1:
		return info, errors.New("its rules have no version")
	case max(len(lists.Notes), len(lists.Legend), len(described.Settings), len(described.Preferences)) > longestList, tooManyControls(lists.Controls):
		return info, fmt.Errorf("it can have at most %d each of notes, symbols, controls, keys, settings and preferences", longestList)
	}
	info.Name = cmp.Or(name, info.Name)
	if info.Settings, err = verifySettings(described.Settings); err == nil {
		info.Preferences, err = verifySettings(described.Preferences)
	}
	return info, err
}

func tooManyControls(controls []game.Control) bool {
	keys := 0
	for _, control := range controls {
		keys += len(control.Keys)
	}
	return max(len(controls), keys) > longestList
}

// verifySettings returns settings whose functions only mark that the game has them. [runner.New]
// replaces those with calls to the game.
func verifySettings(described []abi.Setting) (declared []game.Setting, err error) {
	for _, d := range described {
		setting := d.Setting
		if _, twice := settings.Find(declared, setting.Name); twice || setting.Name == "" || setting.Name != settings.Name(setting.Name) {
			return nil, fmt.Errorf("the setting %.40q needs a name of its own, in lower case with hyphens between words", setting.Name)
		}
		if max(len(setting.Choices), len(setting.Labels)) > longestList {
			return nil, fmt.Errorf("the setting %s can have at most %d choices", setting.Name, longestList)
		}
		// The world reads the file that such a preference names, so only the player may name it.
		if d.File && (setting.Default != "" || d.DefaultFrom || len(setting.Choices) > 0 || settings.IsNumber(setting)) {
			return nil, fmt.Errorf("%s names a file, so in a packed game it can have no default and no choices", setting.Name)
		}
		if d.DefaultFrom {
			setting.DefaultFrom = func(game.Settings) string { return d.Default }
		} else if _, err := settings.Check(setting, setting.Default); err != nil {
			return nil, fmt.Errorf("a default is wrong: %w", err)
		}
		if d.File {
			setting.File = func([]byte) error { return nil }
		}
		declared = append(declared, setting)
	}
	return slices.Clip(declared), nil
}
