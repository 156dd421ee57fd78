package game

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/universe/universe/internal/engine/plaintext"
)

// Width returns the number of columns that text takes on a [Canvas].
func Width(text string) int {
	if isSimple(text) {
		return utf8.RuneCountInString(text)
	}
	_, width := prefix(plaintext.Printable(text), len(text)*2)
	return width
}

// Fit cuts text to at most a width, ending it with an ellipsis if it was longer.
func Fit(text string, width int) string {
	if Width(text) <= width {
		return text
	}
	if width <= 0 {
		return ""
	}
	kept, _ := prefix(plaintext.Printable(text), width-1)
	return kept + "…"
}

// Wrap breaks a paragraph into lines of at most a width, between words if it can.
func Wrap(text string, width int) []string {
	width = max(width, 2) // room for the widest glyph, so that each line makes progress
	var lines []string
	line := ""
	for word := range strings.FieldsSeq(plaintext.Printable(text)) {
		if line != "" && Width(line)+1+Width(word) <= width {
			line += " " + word
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}
		for Width(word) > width {
			part, _ := prefix(word, width)
			lines, word = append(lines, part), word[len(part):]
		}
		line = word
	}
	if line != "" {
		lines = append(lines, line)
	}
	return lines
}

// prefix returns as much of text as fits in limit columns, and its width.
func prefix(text string, limit int) (string, int) {
	rest, total := text, 0
	for state := -1; rest != ""; {
		_, after, width, next := uniseg.FirstGraphemeClusterInString(rest, state)
		width = min(width, 2)
		if total+width > limit {
			break
		}
		rest, total, state = after, total+width, next
	}
	return text[:len(text)-len(rest)], total
}

// isSimple reports whether text has only ASCII, lines, blocks, arrows and a few common signs.
// Each of those fills one cell by itself, so it need not be measured, which is slow.
func isSimple(text string) bool {
	for _, r := range text {
		if (r < ' ' || r > '~') && (r < '─' || r > '▟') && !strings.ContainsRune("·…♥←↑→↓↖↗↘↙", r) {
			return false
		}
	}
	return true
}
