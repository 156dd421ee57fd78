// Package plaintext cleans text that came from somebody else, such as a name or a line of
// chat. A terminal obeys some characters instead of showing them: they can clear the
// screen, ring the bell, or reverse the text that follows. No function here lets one through.
//
// It imports nothing else of ours, so every package may use it.
package plaintext

import (
	"strings"
	"unicode"
)

// Printable prepares text for drawing. Each control character or line break becomes one
// space, and the marks that change the direction of writing are removed.
func Printable(text string) string { return strings.Map(printable, text) }

// Lines is like [Printable], but keeps newlines and tabs. Use it for a message of several lines.
func Lines(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return printable(r)
	}, text)
}

// Line prepares text for storing, as one line that is safe to show anywhere. Every kind of
// white space becomes an ordinary space. Other control characters, direction marks and
// zero-width spaces are removed.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case printable(r) != r, r == '\ufeff', r == '\u200b':
			return -1
		}
		return r
	}, text)
}

// printable returns what to draw for a character, or -1 for nothing.
func printable(r rune) rune {
	switch {
	case unicode.Is(unicode.Bidi_Control, r):
		return -1
	case unicode.IsControl(r), r == '\u2028', r == '\u2029': // the line and paragraph separators
		return ' '
	}
	return r
}
