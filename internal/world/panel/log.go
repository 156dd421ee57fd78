package panel

import (
	"fmt"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/pager"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

const (
	// LogLength is how many entries a log keeps.
	LogLength   = 500
	longestChat = 200
)

// Log is the news and the chat of one table or lobby, and the line in which chat is typed.
type Log struct {
	entries []logEntry
	// typing is nil unless the person is chatting.
	typing *ui.Field
	// chat is a web page's own field. added counts the entries that there have been.
	chat      display.Widget
	added     int
	described describedLog
}

type logEntry struct {
	line            ui.Line
	number, repeats int
	// note is true for this world's own lines, which the universe does not know.
	note bool
	// until is when a secret is taken off the screen. It is zero for other lines.
	until time.Time
}

// secretTime is long enough to write a return code down.
const secretTime = time.Minute

// Add adds a line of this world's own.
func (l *Log) Add(text string, style game.Style) {
	l.add(logEntry{line: ui.Styled(text, style), note: true})
}

// AddSecret adds a line that goes away again by itself.
func (l *Log) AddSecret(text string) {
	l.add(logEntry{line: ui.Styled(text, ui.Good), note: true, until: time.Now().Add(secretTime)})
}

// AddNews adds a line that came from the universe.
func (l *Log) AddNews(text string) { l.add(logEntry{line: ui.Styled(text, ui.Plain)}) }

// Restore replaces the log with the universe's, apart from the world's own newest lines.
func (l *Log) Restore(history protocol.History) {
	first := len(l.entries)
	for first > 0 && l.entries[first-1].note {
		first--
	}
	notes := l.entries[first:]
	l.entries = nil
	for _, said := range history.Lines {
		if said.Name == "" {
			l.AddNews(said.Text)
		} else {
			l.AddChat(said)
		}
	}
	l.entries = append(l.entries, notes...)
}

// Draft returns what is in the chat line, and whether that is open.
func (l *Log) Draft() (text string, open bool) {
	if l.typing == nil {
		return "", false
	}
	return l.typing.Typed(), true
}

// SetDraft opens the chat line with some text in it, or closes it.
func (l *Log) SetDraft(text string, open bool) {
	if l.typing = nil; open {
		l.typing = &ui.Field{Limit: longestChat}
		l.typing.Insert(text)
	}
}

// Warn adds a line that stands out.
func (l *Log) Warn(text string) { l.Add(text, ui.Warning) }

// Typing reports whether the chat line is open.
func (l *Log) Typing() bool { return l.typing != nil }

// AddChat adds what somebody said.
func (l *Log) AddChat(said protocol.Said) {
	if said.Teacher {
		// Reverse video sets it apart from a player who is called Teacher.
		badge := game.Style{FG: game.Magenta, Bold: true, Reverse: true}
		l.add(logEntry{line: ui.Styled(" Teacher ", badge).Add(" ", ui.Plain).Add(said.Text, game.Style{FG: game.Magenta, Bold: true})})
		return
	}
	l.add(logEntry{line: ui.Styled(said.Name+": ", ui.Accent).Add(said.Text, game.Style{FG: game.Cyan})})
}

// add counts a line that repeats the last one, instead of adding it again.
func (l *Log) add(entry logEntry) {
	if last := len(l.entries) - 1; last >= 0 && slices.Equal(l.entries[last].line, entry.line) {
		l.entries[last].repeats++
		return
	}
	l.added++
	entry.number, entry.repeats = l.added, 1
	l.entries = append(l.entries[max(len(l.entries)-LogLength+1, 0):], entry)
}

func (e logEntry) isHidden() bool { return !e.until.IsZero() && time.Now().After(e.until) }

func (e logEntry) shown() ui.Line {
	if e.isHidden() {
		return ui.Styled("Your return code is hidden now. Press Esc to find it.", ui.Faint)
	}
	line := slices.Clone(e.line)
	if e.repeats > 1 {
		line[len(line)-1].Text += fmt.Sprintf(" (×%d)", e.repeats)
	}
	return line
}

// Draw shows the latest entries, with older news faded.
func (l *Log) Draw(f *ui.Frame, r ui.Rect) {
	if f.Describes() {
		l.describe(f)
		return
	}
	if l.typing != nil {
		var row ui.Rect
		r, row = r.CutBottom(1)
		label, field := row.CutLeft(len("Say: "))
		f.In(label).Text(0, 0, "Say:", ui.Accent)
		l.typing.Draw(f, field)
	}
	var lines []ui.Line
	for i := len(l.entries) - 1; i >= 0 && len(lines) < r.H; i-- {
		line := l.entries[i].shown()
		if i < len(l.entries)-2 && line[0].Style == ui.Plain {
			line[0].Style = ui.Faint
		}
		lines = append(ui.Wrap(line, r.W), lines...)
	}
	for y, line := range lines[max(len(lines)-r.H, 0):] {
		line.Draw(f.In(r), 0, y)
	}
}

// DrawHints shows the keys of the chat line, if it is open, and reports whether it is.
func (l *Log) DrawHints(f *ui.Frame) bool {
	if f.Describes() {
		f.Document.Log.Widget = l.chat.ID() // only a page with chat calls this
	}
	if l.typing != nil {
		f.Hints([]game.Control{ui.Hint(game.KeyEnter, "send")}, ui.Hint(game.KeyEscape, "cancel"))
	}
	return l.typing != nil
}

// Handle reports whether an event was for the chat or the log. It sends chat with say,
// which reports whether it could.
func (l *Log) Handle(event display.Event, loop *ui.Loop, say func(text string) bool) bool {
	switch {
	case l.Takes(event):
		l.sayLine(event.Text, say)
	case l.typing != nil:
		outcome := l.typing.Handle(event)
		if text := l.typing.Text(); outcome == ui.Chosen && text != "" && !say(text) {
			l.Warn("Not sent, as there is no connection. Press Enter again when it is back.")
		} else if outcome == ui.Chosen || outcome == ui.Cancelled || event.Key == game.KeyTab {
			l.typing = nil
		}
	case event.Key == game.KeyTab:
		l.SetDraft("", true)
	case event.Key == display.KeyPageUp:
		var lines []ui.Line
		for _, entry := range l.entries {
			lines = append(lines, entry.shown())
		}
		pager.Open(loop, "Log", "", lines).ToEnd()
	default:
		return false
	}
	return true
}
