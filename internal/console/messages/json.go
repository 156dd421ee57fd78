package messages

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
)

// appendJSON lays out a value between a label, whose first span is its indent, and an
// ending. Whatever fits on a line stays on it, so that a list of points stays short.
func appendJSON(lines []ui.Line, label ui.Line, value json.RawMessage, ending string, width int) []ui.Line {
	indent, isNested := label[0].Text, value[0] == '{' || value[0] == '['
	fits := game.Width(label.String())+len(value)+len(ending) <= width
	// The outermost value always takes several lines. One too deep to indent never does.
	if !isNested || fits && indent != "" || len(indent) > width/2 {
		return appendBroken(lines, label, string(value)+ending, width)
	}
	lines = append(lines, label.Add(string(value[:1]), ui.Faint))
	decoder := json.NewDecoder(bytes.NewReader(value))
	_, _ = decoder.Token()  // the opening bracket
	var run strings.Builder // of a list's short items, which share lines
	flush := func() {
		if run.Len() > 0 {
			lines = append(lines, ui.Styled(indent+"  ", ui.Plain).Add(run.String(), ui.Plain))
			run.Reset()
		}
	}
	for decoder.More() {
		name, item, comma := nextMember(decoder, value[0] == '{')
		if item == nil {
			break
		}
		if len(indent)+2+run.Len()+len(item)+2 > width {
			flush()
		}
		if name == "" && len(item) < width/4 {
			run.WriteString(string(item) + comma + " ")
			continue
		}
		flush()
		lines = appendJSON(lines, ui.Styled(indent+"  ", ui.Plain).Add(name, game.Style{FG: game.Cyan}), item, comma, width)
	}
	flush()
	return append(lines, ui.Styled(indent+string(value[len(value)-1:])+ending, ui.Faint))
}

// appendBroken breaks a text at the edge. Wrapping it between words would lose spaces,
// and they matter in a string that holds a map, for example.
func appendBroken(lines []ui.Line, label ui.Line, text string, width int) []ui.Line {
	start, room := 0, width-game.Width(label.String())
	for glyphs := uniseg.NewGraphemes(text); glyphs.Next(); room -= glyphs.Width() {
		if at, _ := glyphs.Positions(); glyphs.Width() > room {
			lines, label = append(lines, label.Add(text[start:at], ui.Plain)), label[:1]
			start, room = at, width-len(label[0].Text)
		}
	}
	return append(lines, label.Add(text[start:], ui.Plain))
}

// nextMember reads the next item of a list or field of an object, and the comma after it.
func nextMember(decoder *json.Decoder, named bool) (label string, item json.RawMessage, comma string) {
	if named {
		name, _ := decoder.Token()
		quoted, _ := json.Marshal(name) // this cannot fail for a string
		label = string(quoted) + ": "
	}
	if decoder.Decode(&item) == nil && decoder.More() {
		comma = ","
	}
	return label, item, comma
}

// JSONLines lays out a JSON value in lines of at most a width.
func JSONLines(value json.RawMessage, width int) []ui.Line {
	return appendJSON(nil, ui.Styled("", ui.Plain), value, "", width)
}
