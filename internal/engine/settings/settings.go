// Package settings checks what people chose against what a game declared. It knows
// no particular game.
package settings

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/universe/universe/game"
)

// The settings that mean something to the universe itself.
const (
	Seed      = "seed"
	Computers = "computers"
	Players   = "players"
)

// longestText limits a setting that takes any text, in bytes. It has room for a path.
const longestText = 1000

// Resolve returns a value for every declared setting: the one given, in its proper
// spelling, or else the default.
func Resolve(declared []game.Setting, given map[string]string) (game.Settings, error) {
	chosen := make(map[string]string, len(given))
	for _, typed := range slices.Sorted(maps.Keys(given)) {
		name := Name(typed)
		if _, ok := Find(declared, name); !ok {
			return nil, fmt.Errorf("there is no setting %.40q; choose from %s", typed, names(declared))
		}
		chosen[name] = given[typed]
	}
	resolved := make(game.Settings, len(declared))
	for _, setting := range declared {
		typed, ok := chosen[setting.Name]
		if !ok {
			resolved[setting.Name] = Default(setting, resolved)
			continue
		}
		value, err := Check(setting, typed)
		if err != nil {
			return nil, err
		}
		resolved[setting.Name] = value
	}
	return resolved, nil
}

// Name returns the proper spelling of a setting's name, as somebody typed it.
func Name(typed string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(typed)), "_", "-")
}

// Changed returns the resolved values that are not defaults.
func Changed(declared []game.Setting, resolved game.Settings) map[string]string {
	changed, earlier := map[string]string{}, make(game.Settings, len(declared))
	for _, setting := range declared {
		value, ok := resolved[setting.Name]
		if ok && value != Default(setting, earlier) {
			changed[setting.Name] = value
		}
		earlier[setting.Name] = value
	}
	return changed
}

// ForClass returns the values that a game suggests for a whole class.
func ForClass(declared []game.Setting) map[string]string {
	suggested := map[string]string{}
	for _, setting := range declared {
		if setting.ForClass != "" {
			suggested[setting.Name] = setting.ForClass
		}
	}
	return suggested
}

// Find returns the declared setting with a name.
func Find(declared []game.Setting, name string) (game.Setting, bool) {
	for _, setting := range declared {
		if setting.Name == name {
			return setting, true
		}
	}
	return game.Setting{}, false
}

// Default returns a setting's default, given the values of those before it.
func Default(setting game.Setting, earlier game.Settings) string {
	if setting.DefaultFrom != nil {
		return setting.DefaultFrom(earlier)
	}
	return setting.Default
}

// IsNumber reports whether a setting takes a whole number.
func IsNumber(setting game.Setting) bool { return setting.Max > setting.Min }

var switchWords = map[string]string{
	"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off",
}

// Check returns the proper spelling of one value as somebody typed it.
func Check(setting game.Setting, typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if !IsNumber(setting) && len(setting.Choices) == 0 {
		if len(typed) > longestText || strings.ContainsFunc(typed, unicode.IsControl) {
			return "", fmt.Errorf("%s must be one line of at most %d characters", setting.Name, longestText)
		}
		return typed, nil
	}
	if n, err := strconv.Atoi(typed); err == nil && IsNumber(setting) && n >= setting.Min && n <= setting.Max {
		return strconv.Itoa(n), nil
	}
	for _, choice := range setting.Choices {
		label, labelled := setting.Labels[choice]
		if strings.EqualFold(typed, choice) || labelled && strings.EqualFold(typed, label) ||
			switchWords[strings.ToLower(typed)] == choice {
			return choice, nil
		}
	}
	return "", fmt.Errorf("%s must be %s, not %.40q", setting.Name, Takes(setting), typed)
}

// Takes says which values a setting takes, like "auto or a whole number from 5 to 80".
func Takes(setting game.Setting) string {
	options := slices.Clone(setting.Choices)
	if IsNumber(setting) {
		options = append(options, fmt.Sprintf("a whole number from %d to %d", setting.Min, setting.Max))
	}
	switch last := len(options) - 1; last {
	case -1:
		return "any text"
	case 0:
		return options[0]
	default:
		return strings.Join(options[:last], ", ") + " or " + options[last]
	}
}

// Parse reads settings written as KEY=VALUE, as on a command line.
func Parse(pairs []string) (map[string]string, error) {
	given := make(map[string]string, len(pairs))
	for _, pair := range pairs {
		name, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, fmt.Errorf("the setting %q has no value; write it as %s=VALUE", pair, pair)
		}
		given[name] = value
	}
	return given, nil
}

// Format writes settings as KEY=VALUE words, in order of name.
func Format(values map[string]string) string {
	words := make([]string, 0, len(values))
	for _, name := range slices.Sorted(maps.Keys(values)) {
		words = append(words, name+"="+values[name])
	}
	return strings.Join(words, " ")
}

func names(declared []game.Setting) string {
	all := make([]string, len(declared))
	for i, setting := range declared {
		all[i] = setting.Name
	}
	return strings.Join(all, ", ")
}
