package world

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/universe/universe/game"
)

const flashTime = 5 * time.Second

// flash is news that covers the title for a moment.
type flash struct {
	text   string
	colour game.Colour
	until  time.Time
}

func (w *world) flash(text string, colour game.Colour) {
	w.flashed = flash{text, colour, time.Now().Add(flashTime)}
}

// report shows an error that stops nothing.
func (w *world) report(err error) {
	if err != nil {
		w.flash(sentence(err), game.Red)
	}
}

// sentence writes an error for the screen.
func sentence(err error) string {
	text := strings.TrimSpace(err.Error())
	first, size := utf8.DecodeRuneInString(text)
	// A name, a path or an address keeps its case.
	if word, _, _ := strings.Cut(text, " "); text != "" && !strings.ContainsAny(word, "./:-0123456789") {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if strings.TrimRight(text, ".!?") == text {
		text += "."
	}
	return text
}
