package ui

import (
	"regexp"
	"slices"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/buttons"
	"github.com/universe/universe/internal/screen/display"
)

// hint is where a click stands for a key.
type hint struct {
	area Rect
	key  game.Key
}

// addHint lets a control be clicked. Each key that its label names stands for itself. With
// one or two keys, the rest stands for the last.
func (f *Frame) addHint(area Rect, control game.Control) {
	label := buttons.KeysLabel(control)
	for _, key := range control.Keys {
		if before, _, named := strings.Cut(label, buttons.KeyLabel(key)); named {
			f.hints = append(f.hints, hint{Rect{area.X + game.Width(before), area.Y, game.Width(buttons.KeyLabel(key)), 1}, key})
		}
	}
	if n := len(control.Keys); n == 1 || n == 2 {
		f.hints = append(f.hints, hint{area, control.Keys[n-1]})
	}
}

// NamesKeys lets words like "Press r for" and "press Enter" be clicked in a part of the frame.
// It is not for chat, where anybody could write them.
func (f *Frame) NamesKeys(r Rect) { f.advice = append(f.advice, r) }

var advice = regexp.MustCompile(`\b(?:[Pp]ress|or) (?:(Enter|Space|Tab|Esc)\b|(\S) (?:to|for)\b)`)

// Translate turns a click on something that names a key into a press of that key.
func (f *Frame) Translate(event display.Event) display.Event {
	if event.Kind != display.Click || f.Describes() {
		return event
	}
	hints := f.hints
	for _, r := range f.advice {
		if r.Holds(event.X, event.Y) && f.Canvas != nil {
			hints = slices.Concat(hints, f.adviceIn(Rect{r.X, event.Y, r.W, 1}))
		}
	}
	for _, hint := range hints {
		if hint.area.Holds(event.X, event.Y) {
			return display.Pressed(hint.key)
		}
	}
	return event
}

// adviceIn finds the keys that one row names.
func (f *Frame) adviceIn(row Rect) (hints []hint) {
	text := f.In(row).String()
	for _, at := range advice.FindAllStringIndex(text, -1) {
		words := text[at[0]:at[1]]
		parts := advice.FindStringSubmatch(words)
		key := buttons.KeyNamed(parts[1] + parts[2])
		hints = append(hints, hint{Rect{row.X + game.Width(text[:at[0]]), row.Y, game.Width(words), 1}, key})
	}
	return hints
}
