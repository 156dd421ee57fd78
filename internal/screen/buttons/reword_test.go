package buttons

import (
	"testing"

	"github.com/universe/universe/game"
)

func TestAdviceNamesButtonsInsteadOfKeys(t *testing.T) {
	offered := Of([]game.Control{{Keys: []game.Key{game.KeyEnter}, Does: "roll"}, {Keys: []game.Key{"r"}, Does: "play again"}})
	for advice, want := range map[string]string{
		"roll first: press Enter":     "roll first: tap “roll”",
		"Press r for a rematch.":      "Tap “play again” for a rematch.",
		"Play again with r.":          "Play again with its button.",
		"Press Esc to find it.":       "Tap Back to find it.",
		"Escape, and press a button.": "Escape, and press a button.",
	} {
		if got := reword(advice, offered); got != want {
			t.Errorf("%q became %q", advice, got)
		}
	}
}
