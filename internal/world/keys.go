package world

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
)

// asksForHelp reports whether an event is a help key. While text is being typed, only
// F1 is.
func asksForHelp(event display.Event, typing bool) bool {
	return event.Key == display.KeyF1 || event.Key == "?" && !typing
}

// The labels that are not chosen by their first letters: two have the keys that do the
// same after a game, and the lobby leaves l to Ludo.
const (
	labelReview = "Review it"
	labelSave   = "Save it to a file"
	labelLobby  = "Lobby"
)

var letters = map[string]game.Key{labelReview: "v", labelSave: "f", labelLobby: "b"}

// menuRow returns a row that is chosen by its label's letter.
func menuRow(cells ...string) ui.Item {
	row := ui.Row(cells[0], cells...)
	row.Letter = letters[cells[0]]
	return row
}

// The hints that many pages have.
var (
	hintHelp   = ui.Hint("?", "help")
	hintChat   = ui.Hint(game.KeyTab, "chat")
	hintChoose = ui.Hint(game.KeyEnter, "choose")
	hintSave   = ui.Hint("f", "save to a file")
	hintTheme  = ui.Hint(display.KeyF2, "theme")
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
