package trace

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/universe/universe/game"
)

// longestMermaid is Mermaid's usual maxTextSize. It shows an error in place of a longer diagram.
const longestMermaid = 50_000

// writeMermaid returns a warning if the diagram is too long for Mermaid to draw.
func (d *diagram) writeMermaid(w io.Writer) (warning string) {
	length := 0 // in UTF-16, as JavaScript counts
	write := func(format string, args ...any) {
		line := fmt.Sprintf(format, args...)
		length += len(utf16.Encode([]rune(line)))
		fmt.Fprint(w, line)
	}
	write("sequenceDiagram\n    participant U as universe\n")
	seats, all := d.seats(), "U"
	for i, seat := range seats {
		write("    participant W%d as %s\n", i, mermaidText(d.names[seat]))
		all = fmt.Sprintf("U,W%d", i)
	}
	tooFar := 0 // the first event that does not fit
	for _, r := range d.rows {
		world, _ := slices.BinarySearch(seats, r.seat)
		switch r.shape {
		case toUniverse:
			write("    W%d->>U: %s\n", world, mermaidText(r.label))
		case toWorld:
			write("    U-->>W%d: %s\n", world, mermaidText(r.label))
		case note:
			write("    Note over %s: %s\n", all, mermaidText(r.label))
		}
		if length > longestMermaid && tooFar == 0 {
			tooFar = r.event
		}
	}
	if tooFar == 0 {
		return ""
	}
	advice := "pick fewer events with --from and --to, leave out --views, or use --text"
	if first := d.rows[0].event; tooFar > first {
		advice = fmt.Sprintf("pick a range of events, like --from %d --to %d, or use --text", first, tooFar-1)
	}
	return fmt.Sprintf("the diagram has %d characters, and Mermaid draws at most %d; %s", length, longestMermaid, advice)
}

// mermaidText wraps text, and writes as a numbered entity each character that is not
// known to be harmless. Mermaid gives a meaning to many: ; # % : $ < and more.
func mermaidText(text string) string {
	const width = 60
	var out strings.Builder
	for i, line := range game.Wrap(text, width) {
		if i > 0 {
			out.WriteString("<br/>")
		}
		for _, r := range line {
			if isHarmless(r) {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "#%d;", r)
			}
		}
	}
	return out.String()
}

func isHarmless(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(` ,.!?'"-+/()[]{}`, r) ||
		r > unicode.MaxLatin1 && unicode.IsGraphic(r)
}
