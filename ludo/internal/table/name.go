package table

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// LongestName limits a guest's name, in characters.
const LongestName = 20

// CleanName returns a name as one line of text, with no control characters.
func CleanName(typed string) string {
	shown := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsGraphic(r):
			return r
		}
		return -1
	}, typed)
	return strings.Join(strings.Fields(shown), " ")
}

func guestName(typed string) (string, error) {
	name := CleanName(typed)
	switch {
	case name == "":
		return "", errors.New("type a name")
	case utf8.RuneCountInString(name) > LongestName:
		return "", fmt.Errorf("a name can have at most %d characters", LongestName)
	case strings.ContainsAny(name, ",:"): // they separate names in the setting "keyboard"
		return "", errors.New("a name cannot have a comma or a colon")
	}
	return name, nil
}
