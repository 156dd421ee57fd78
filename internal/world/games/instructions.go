package games

import (
	"cmp"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/buttons"
	"github.com/universe/universe/internal/screen/pager"
	"github.com/universe/universe/internal/screen/ui"
)

var commonControls = []game.Control{
	{Label: "arrows, Enter", Does: "choose in a menu; so do underlined letters and the mouse"},
	{Label: "Esc", Does: "go back, or leave the table"},
	{Label: "?, F1", Does: "help"},
	{Label: "Tab", Does: "chat"},
	{Label: "PgUp", Does: "the whole log"},
	{Label: "F2", Does: "change the theme: dark, light, colour-blind, monochrome"},
	{Label: "r, v, f", Does: "after a game: play again, review it, save it to a file"},
	{Label: "Ctrl+C", Does: "quit at once; every move is already saved"},
}

// touchControls take the place of all keys on a phone, whose buttons say what they do.
var touchControls = []game.Control{
	{Label: "Tap", Does: "choose something, in a menu or in a game"},
	{Label: "Swipe", Does: "the same as an arrow button; keep your finger down to go on"},
	{Label: "Long press", Does: "look at something, in a game that has more to tell"},
	{Label: "Back", Does: "go back, or leave the table; every move is already saved"},
}

// ShowHelp opens a game's instructions. For a name that is not a game of this world,
// such as "", it shows only the keys that work everywhere.
func (l *Library) ShowHelp(name string) {
	if g, err := l.Find(name); err == nil {
		l.ShowInstructions(g)
	} else {
		pager.Open(l.Loop, "Help", "", l.commonLines())
	}
}

// ShowInstructions opens a game's instructions.
func (l *Library) ShowInstructions(g *runner.Game) {
	pager.Open(l.Loop, g.Title, "instructions", append(instructionLines(g, !l.Loop.Touch()), l.commonLines()...))
}

func (l *Library) commonLines() []ui.Line {
	if l.Loop.Touch() {
		return ControlLines("Everywhere", touchControls)
	}
	return ControlLines("Keys everywhere", commonControls)
}

// InstructionLines returns the text of a game's instructions.
func InstructionLines(g *runner.Game) []ui.Line { return instructionLines(g, true) }

func instructionLines(g *runner.Game, withKeys bool) []ui.Line {
	in := g.Instructions
	lines := paragraphs("Objective", cmp.Or(in.Objective, g.Summary))
	if withKeys {
		lines = append(lines, ControlLines("Controls", in.Controls)...)
	}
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

// ControlLines lists some keys under a heading.
func ControlLines(heading string, controls []game.Control) []ui.Line {
	if len(controls) == 0 {
		return nil
	}
	width := 0
	for _, control := range controls {
		width = max(width, game.Width(buttons.KeysLabel(control)))
	}
	lines := []ui.Line{ui.Styled(heading, ui.Accent)}
	for _, control := range controls {
		keys := "  " + ui.Pad(buttons.KeysLabel(control), width+2)
		lines = append(lines, ui.Styled(keys, game.Style{FG: game.Yellow, Bold: true}).Add(control.Does, ui.Plain))
	}
	return append(lines, nil)
}
