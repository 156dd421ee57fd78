package world

import (
	"cmp"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/ui"
)

// showInstructions opens a game's instructions, or with nil only the common keys.
func (w *world) showInstructions(g *runner.Game) {
	if g == nil {
		w.read("Help", "", controlLines("Keys everywhere", commonControls))
		return
	}
	w.read(g.Title, "instructions", append(instructionLines(g), controlLines("Keys everywhere", commonControls)...))
}

func instructionLines(g *runner.Game) []ui.Line {
	in := g.Instructions
	lines := paragraphs("Objective", cmp.Or(in.Objective, g.Summary))
	lines = append(lines, controlLines("Controls", in.Controls)...)
	if len(in.Legend) > 0 {
		width := 0
		for _, symbol := range in.Legend {
			width = max(width, game.Width(symbol.Glyph))
		}
		lines = append(lines, ui.Styled("Legend", ui.Accent))
		for _, symbol := range in.Legend {
			gap := ui.Pad("", width-game.Width(symbol.Glyph)+2)
			lines = append(lines, ui.Styled("  ", ui.Plain).Add(symbol.Glyph, symbol.Style).Add(gap, ui.Plain).Add(symbol.Meaning, ui.Plain))
		}
		lines = append(lines, nil)
	}
	lines = append(lines, paragraphs("Scoring", in.Scoring)...)
	return append(lines, paragraphs("Worth knowing", in.Notes...)...)
}

func paragraphs(heading string, texts ...string) []ui.Line {
	if len(texts) == 0 || texts[0] == "" {
		return nil
	}
	lines := []ui.Line{ui.Styled(heading, ui.Accent)}
	for _, text := range texts {
		lines = append(lines, ui.Styled("  ", ui.Plain).Add(text, ui.Plain), nil)
	}
	return lines
}

func controlLines(heading string, controls []game.Control) []ui.Line {
	if len(controls) == 0 {
		return nil
	}
	width := 0
	for _, control := range controls {
		width = max(width, game.Width(ui.KeysLabel(control)))
	}
	lines := []ui.Line{ui.Styled(heading, ui.Accent)}
	for _, control := range controls {
		keys := "  " + ui.Pad(ui.KeysLabel(control), width+2)
		lines = append(lines, ui.Styled(keys, game.Style{FG: game.Yellow, Bold: true}).Add(control.Does, ui.Plain))
	}
	return append(lines, nil)
}
