package console

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/pager"
	"github.com/universe/universe/internal/screen/ui"
)

// Log keeps the universe's latest log lines, which cannot go to a terminal that the
// console has taken. The zero value is ready to use.
type Log struct {
	mu       sync.Mutex
	lines    []ui.Line
	warnings int
}

// How much is kept. A line has room for the useful end of a panic's stack.
const (
	keptLogLines   = 500
	longestLogLine = 2000
)

// Handler returns a handler that writes to the log, and never waits for the screen.
func (l *Log) Handler() slog.Handler { return logHandler{log: l} }

type logHandler struct {
	log *Log
	// attributes are those given so far, as text, and group the prefix for further ones.
	attributes, group string
}

func (h logHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (h logHandler) WithGroup(name string) slog.Handler {
	h.group += name + "."
	return h
}

func (h logHandler) WithAttrs(attributes []slog.Attr) slog.Handler {
	for _, a := range attributes {
		h.add(a)
	}
	return h
}

func (h *logHandler) add(a slog.Attr) bool {
	h.attributes += " " + h.group + a.Key + "=" + a.Value.Resolve().String()
	return true
}

func (h logHandler) Handle(_ context.Context, record slog.Record) error {
	record.Attrs(h.add)
	text := record.Message + h.attributes
	text = strings.ToValidUTF8(strings.Clone(text[:min(len(text), longestLogLine)]), "")
	mark, style := "  ", ui.Plain
	h.log.mu.Lock()
	defer h.log.mu.Unlock()
	if record.Level >= slog.LevelWarn {
		mark, style = "! ", ui.Warning
		h.log.warnings++
	}
	line := ui.Styled(record.Time.Format(time.TimeOnly)+" ", ui.Faint).Add(mark, style).Add(text, style)
	h.log.lines = append(h.log.lines[max(len(h.log.lines)-keptLogLines+1, 0):], line)
	return nil
}

// logPage shows the log. It follows the newest line until the teacher scrolls back.
type logPage struct {
	log          *Log
	pager        pager.Pager
	scrolled     bool
	seenWarnings int
}

func (p *logPage) unseenWarnings() int {
	p.log.mu.Lock()
	defer p.log.mu.Unlock()
	return p.log.warnings - p.seenWarnings
}

// replace edits the text of every line.
func (p *logPage) replace(edit func(text string) string) {
	p.log.mu.Lock()
	defer p.log.mu.Unlock()
	for i, line := range p.log.lines {
		line = slices.Clone(line)
		line[len(line)-1].Text = edit(line[len(line)-1].Text)
		p.log.lines[i] = line
	}
	p.scrolled = false
}

func (p *logPage) Draw(f *ui.Frame, r ui.Rect) {
	if !p.scrolled {
		p.log.mu.Lock()
		p.pager.Lines, p.seenWarnings = slices.Clone(p.log.lines), p.log.warnings
		p.log.mu.Unlock()
		p.pager.ToEnd()
	}
	_, r = r.Inset(1, 0).CutTop(1)
	if p.pager.Draw(f, r); len(p.pager.Lines) == 0 {
		f.Notice(r, "Nothing has been logged yet.", ui.Faint)
	}
}

func (p *logPage) Handle(event display.Event) bool {
	outcome := p.pager.Handle(event)
	if outcome != ui.Ignored {
		p.scrolled = outcome == ui.Handled && event.Key != game.KeyEnd
	}
	return outcome != ui.Ignored
}

func (p *logPage) Controls() []game.Control {
	if p.scrolled {
		return []game.Control{ui.HintScroll, ui.Hint(game.KeyEnd, "follow the newest")}
	}
	return []game.Control{ui.HintScroll}
}
