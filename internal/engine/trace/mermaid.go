package trace

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/universe/universe/game"
)

func (d *diagram) writeMermaid(w io.Writer) {
	fmt.Fprint(w, "sequenceDiagram\n    participant U as universe\n")
	seats, all := d.seats(), "U"
	for i, seat := range seats {
		fmt.Fprintf(w, "    participant W%d as %s\n", i, mermaidText(d.names[seat]))
		all = fmt.Sprintf("U,W%d", i)
	}
	for _, r := range d.rows {
		world, _ := slices.BinarySearch(seats, r.seat)
		switch r.shape {
		case toUniverse:
			fmt.Fprintf(w, "    W%d->>U: %s\n", world, mermaidText(r.label))
		case toWorld:
			fmt.Fprintf(w, "    U-->>W%d: %s\n", world, mermaidText(r.label))
		case note:
			fmt.Fprintf(w, "    Note over %s: %s\n", all, mermaidText(r.label))
		}
	}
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
