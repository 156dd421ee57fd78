package ui

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/universe/universe/game"
)

const (
	// noticeTime is the least time for which a notice is shown.
	noticeTime = 5 * time.Second
	// readingTime is for each character of a longer notice.
	readingTime = 60 * time.Millisecond
)

// notice is news that covers the title for a moment. It takes no key, so it cannot get
// in the way of what the person is typing.
type notice struct {
	text    string
	colour  game.Colour
	until   time.Time
	oneLine bool
}

// Notify shows news at the top of the screen, on as many rows as it needs, for long
// enough to be read. Empty text removes the notice.
func (l *Loop) Notify(text string, colour game.Colour) {
	reading := max(noticeTime, time.Duration(game.Width(text))*readingTime)
	l.notice = notice{text: text, colour: colour, until: time.Now().Add(reading)}
}

// NotifyBriefly is [Loop.Notify] on one row, for news that must not hide a game.
func (l *Loop) NotifyBriefly(text string, colour game.Colour) {
	l.notice = notice{text: text, colour: colour, until: time.Now().Add(noticeTime), oneLine: true}
}

// NotifyError shows an error that stops nothing. It does nothing with nil.
func (l *Loop) NotifyError(err error) {
	if err != nil {
		l.Notify(Sentence(err), game.Red)
	}
}

func (n notice) draw(f *Frame) {
	switch {
	case n.text == "" || !time.Now().Before(n.until):
	case n.oneLine, f.Describes():
		f.Banner(n.text, n.colour)
	default:
		for y, line := range game.Wrap(n.text, f.All().W-2) {
			f.bannerRow(y, line, n.colour)
		}
	}
}

// Sentence writes an error for the screen, with a capital letter and a full stop.
func Sentence(err error) string {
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
