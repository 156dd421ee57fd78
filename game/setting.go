package game

import "strconv"

// Setting declares a setting or a preference once. Forms, validation and help are
// made from it.
//
// It takes a whole number if Max is above Min, and any of the Choices. With neither
// it takes a line of text. The choices "on" and "off" make a switch, which also
// understands true, false, yes and no.
type Setting struct {
	// Name is lower case, with hyphens between words.
	Name string
	// Help is one sentence.
	Help    string
	Default string
	// DefaultFrom, if set, gives the default in the light of the settings declared
	// before this one.
	DefaultFrom func(earlier Settings) string

	Min, Max int
	Choices  []string
	// Labels are what forms show for some choices, in place of their own names.
	Labels map[string]string
	// Advanced keeps the setting under "more" in a form. If a game has over seven settings
	// and marks none, that goes for all but the first four.
	Advanced bool
	// ForClass, if set, is the value that the teacher's "send everyone" offers first, such as
	// one that makes a game fit into a lesson.
	ForClass string `json:",omitzero"`

	// File makes a preference the path of a file. The world reads it, asks this
	// function whether the content will do, and hands it over in [Context.Files].
	File func(content []byte) error
}

// Settings holds the checked value of every setting, by name.
type Settings map[string]string

// Int returns a number's value, or 0 if it is set to one of its Choices.
func (s Settings) Int(name string) int {
	n, err := strconv.Atoi(s[name])
	if err != nil {
		return 0
	}
	return n
}

// On reports whether a switch is on.
func (s Settings) On(name string) bool { return s[name] == "on" }
