package buttons

import (
	"regexp"
	"slices"
	"strings"

	"github.com/universe/universe/internal/screen/display"
)

var (
	keyAdvice = regexp.MustCompile(`\b([Pp]ress) (Enter|Space|Tab|Esc|[^\s.,])([ .,]|$)`)
	escapeKey = regexp.MustCompile(`\bEsc\b`)
)

// Reword makes a document's advice name buttons instead of keys, for a person with no keyboard.
// The log is left to [RewordNews], because it keeps its items from frame to frame.
func Reword(d *display.Document) {
	buttons := slices.Concat(d.Pad, d.Actions)
	for _, part := range d.Parts {
		buttons = append(buttons, part.Buttons...)
	}
	d.Banner.Text = reword(d.Banner.Text, buttons)
	rewordParts(d.Parts, buttons)
	if d.Dialog != nil {
		rewordParts(d.Dialog.Parts, d.Dialog.Buttons)
	}
}

// RewordNews does the same for a line of the log.
func RewordNews(d *display.Document, text string) string {
	if d.Game == nil {
		return reword(text, nil)
	}
	return reword(text, d.Game.Buttons)
}

func rewordParts(parts []display.Part, buttons []display.Button) {
	rewordLine := func(line []display.Span) {
		if len(line) == 1 {
			line[0].Text = reword(line[0].Text, buttons)
		}
	}
	for _, part := range parts {
		for _, line := range part.Lines {
			rewordLine(line)
		}
		rewordParts(part.Parts, buttons)
	}
}

// reword turns words like "Press r to" into "Tap “play again” to".
func reword(text string, buttons []display.Button) string {
	for _, button := range buttons {
		text = strings.ReplaceAll(text, " with "+string(button.Key)+".", " with its button.")
	}
	if !strings.Contains(text, "ress ") && !strings.Contains(text, "Esc") {
		return text
	}
	text = keyAdvice.ReplaceAllStringFunc(text, func(words string) string {
		parts := keyAdvice.FindStringSubmatch(words)
		tap, key, after := map[string]string{"Press": "Tap ", "press": "tap "}[parts[1]], parts[2], parts[3]
		if i := slices.IndexFunc(buttons, func(b display.Button) bool { return KeyLabel(b.Key) == key && !b.Shared }); i >= 0 {
			return tap + "“" + buttons[i].Does + "”" + after
		} else if key == "Esc" {
			return tap + key + after
		}
		return words
	})
	return escapeKey.ReplaceAllString(text, "Back")
}
