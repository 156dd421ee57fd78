package messages

import (
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/screen/ui"
)

// datumLines returns a datum as Racket wrote it. A long one is cut, so that drawing stays quick.
func datumLines(d conversation.Datum, width int) (lines []ui.Line) {
	const longest = 8 << 10
	text := d.Text
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…\nThe table's record has the rest."
	}
	for line := range strings.Lines(text) {
		for _, part := range game.Wrap(line, width) {
			lines = append(lines, ui.Styled(part, ui.Plain))
		}
	}
	return lines
}
