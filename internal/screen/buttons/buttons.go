// Package buttons turns controls into what a person sees: the names of keys, and the buttons that
// stand for them in a web page.
package buttons

import (
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// Of returns a button for each key of some controls.
func Of(controls []game.Control) (buttons []display.Button) {
	for _, control := range controls {
		if slices.Contains(control.Keys, game.KeyLeft) && slices.Contains(control.Keys, game.KeyUp) {
			buttons = append(buttons, display.Button{Key: display.AllArrows, Does: control.Does})
			continue
		}
		for _, key := range control.Keys {
			buttons = append(buttons, display.Button{Key: key, Does: control.Does, Shared: len(control.Keys) > 1})
		}
	}
	return buttons
}

// Place sorts a page's controls into the document. The web page has its own buttons for
// going back, help and chat, and its own ways to move about a list or a form.
func Place(d *display.Document, controls []game.Control) {
	d.Pad, d.Actions, d.Bar.HasHelp = nil, nil, d.Game != nil
	for _, button := range Of(controls) {
		switch key := button.Key; {
		case key == "?":
			d.Bar.HasHelp = true
		case key == game.KeyTab, key == game.KeyEscape && (d.Game == nil || !d.Game.Typing):
		case d.Game != nil && d.Game.TakesKeys:
			d.Pad = append(d.Pad, button)
		case display.IsCharacter(key):
			d.Actions = append(d.Actions, button)
		}
	}
}
