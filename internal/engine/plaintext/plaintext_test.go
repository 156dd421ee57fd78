package plaintext

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestEachWayOfCleaning(t *testing.T) {
	const typed = " Zoe\u0308\x1b[2J\u202e\u00a0 a\u200b\tb\n👨‍👩‍👧"
	for name, c := range map[string][2]string{
		"Printable": {Printable(typed), " Zoe\u0308 [2J\u00a0 a\u200b b 👨‍👩‍👧"},
		"Lines":     {Lines(typed), " Zoe\u0308 [2J\u00a0 a\u200b\tb\n👨‍👩‍👧"},
		"Line":      {Line(typed), " Zoe\u0308[2J  a b 👨‍👩‍👧"},
		"Tidy":      {Tidy(typed), "Zoë[2J a b 👨‍👩‍👧"},
	} {
		if c[0] != c[1] {
			t.Errorf("%s gave %+q, want %+q", name, c[0], c[1])
		}
	}
}

func FuzzNothingIsLeftForATerminalToObey(f *testing.F) {
	f.Add("a\x1b]0;title\a\u009b\u202e\u2028\r\n\xff\x00")
	isObeyed := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.NewReplacer("\n", "", "\t", "").Replace(Lines(text))
		for _, cleaned := range []string{Printable(text), lines, Line(text), Tidy(text)} {
			if strings.ContainsFunc(cleaned, isObeyed) || !utf8.ValidString(cleaned) {
				t.Errorf("%+q became %+q", text, cleaned)
			}
		}
	})
}
