package buttons

import (
	"cmp"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

var keyLabels = map[game.Key]string{
	game.KeyLeft: "←", game.KeyRight: "→", game.KeyUp: "↑", game.KeyDown: "↓", game.KeyHome: "Home", game.KeyEnd: "End",
	game.KeyEnter: "Enter", game.KeyEscape: "Esc", game.KeySpace: "Space", game.KeyTab: "Tab",
	game.KeyBackspace: "Backspace", game.KeyDelete: "Del",
	display.KeyPageUp: "PgUp", display.KeyPageDown: "PgDn", display.KeyF1: "F1", display.KeyF2: "F2",
}

// KeyLabel names a key as a keyboard does.
func KeyLabel(key game.Key) string { return cmp.Or(keyLabels[key], string(key)) }

// KeysLabel names a control's keys.
func KeysLabel(control game.Control) string {
	if control.Label != "" {
		return control.Label
	}
	names, between := make([]string, len(control.Keys)), ""
	for i, key := range control.Keys {
		names[i] = KeyLabel(key)
		if !strings.ContainsAny(names[i], "←→↑↓") {
			between = "/"
		}
	}
	return strings.Join(names, between)
}

// KeyNamed is the reverse of [KeyLabel].
func KeyNamed(name string) game.Key {
	for key, label := range keyLabels {
		if label == name {
			return key
		}
	}
	return game.Key(name)
}
