package relay

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/universe/universe/game"
)

// local is the move that is being typed.
type local struct{ typed []rune }

type world = game.World[local, view]

var arrows = []game.Key{game.KeyLeft, game.KeyUp, game.KeyDown, game.KeyRight}

func key(w *world, k game.Key) (move json.RawMessage, ok bool) {
	if w.Seat == game.Spectator || w.Result != nil {
		w.Typing = false
		return nil, false
	}
	typed := w.Local.typed
	switch k {
	case game.KeyLeft, game.KeyUp, game.KeyDown, game.KeyRight:
		move = asJSON(string(k))
	case game.KeyEnter:
		move, typed = asJSON(string(typed)), nil
	case game.KeyEscape:
		typed = nil
	case game.KeyBackspace:
		typed = typed[:max(len(typed)-1, 0)]
	default:
		if r, size := utf8.DecodeRuneInString(string(k)); size == len(k) && !unicode.IsControl(r) {
			typed = append(typed, r)
		}
	}
	w.Local.typed, w.Typing = typed, len(typed) > 0
	return move, move != nil
}

// asJSON takes text as it is if it is JSON, and otherwise as a string.
func asJSON(text string) json.RawMessage {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	if json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	quoted, _ := json.Marshal(text) // a string cannot fail
	return quoted
}

func draw(w *world, c *game.Canvas) {
	width, height := c.Size()
	grey := game.Style{FG: game.Grey}
	c.Text(1, 0, game.Fit("Seated: "+strings.Join(w.View.Players, ", "), width-2), grey)

	list := c.Sub(0, 1, width, min(height-2, remembered+2))
	inside := list.Box(grey)
	if len(w.View.Recent) == 0 {
		inside.Centre(remembered/2, "No mail yet.", grey)
	}
	for y, l := range w.View.Recent {
		name, colour := l.Name, game.Cyan
		if l.Seat == w.Seat {
			name, colour = "you", game.Green
		}
		inside.Text(1, y, game.Fit(name, 14), game.Style{FG: colour, Bold: true})
		inside.Text(17, y, game.Fit(l.Text, width-20), game.Style{})
	}
	if _, rows := list.Size(); w.Seat != game.Spectator && w.Result == nil {
		drawPrompt(w.Local.typed, c.Sub(1, rows+1, width-2, 1))
	}
}

func drawPrompt(typed []rune, c *game.Canvas) {
	width, _ := c.Size()
	x := c.Text(0, 0, "Move: ", game.Style{Bold: true})
	field := c.Sub(x, 0, width-x, 1)
	// A long line slides left, so that its end stays in sight.
	x = field.Text(min(width-x-1-game.Width(string(typed)), 0), 0, string(typed), game.Style{})
	x = field.Text(x, 0, " ", game.Style{Reverse: true})
	if len(typed) == 0 {
		field.Text(x, 0, ` type a word or some JSON, like [12,"hearts"]`, game.Style{FG: game.Grey})
	}
}
