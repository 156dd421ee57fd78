package plaintext

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Tidy is like [Line], but also leaves single spaces between words and none at the ends,
// and composes accents (Unicode's NFC). Use it for names, which people type in many ways.
func Tidy(text string) string {
	return norm.NFC.String(strings.Join(strings.Fields(Line(text)), " "))
}

// Visible returns text without the characters that draw nothing, which Unicode calls default
// ignorable. Use it to compare text, not to show it: emoji and some scripts need them.
func Visible(text string) string {
	return Tidy(strings.Map(func(r rune) rune {
		switch {
		case r == '\u2800': // Braille with no dots
			return ' '
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		}
		return r
	}, text))
}
