package try

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/screen/ui"
)

const (
	// mostEntries is how many messages are kept, and also how many printed lines.
	mostEntries = 1000
	// longestEntry is in columns, and mostOutput in bytes for one call of the game.
	longestEntry = 400
	mostOutput   = 64 << 10
)

var printedStyle = game.Style{FG: game.Magenta}

// history has the messages of a game and what its code printed, in order.
type history struct {
	output output
	// all has the printed lines too, so that they are seen beside their causes.
	all, printed []entry
	// latest is the number of the last event that is listed.
	latest int
	paused bool
}

type entry struct {
	// event counts the events that had been applied when this happened.
	event int
	// onlyFor is set for a view, which is listed only while its seat is shown.
	onlyFor *game.Seat
	label   string
	text    ui.Span
	repeats int
}

// output is the game's standard output. It is also written while a build is loading, on
// another goroutine.
type output struct {
	mu   sync.Mutex
	text []byte
}

func (o *output) Write(text []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.text = append(o.text, text[:min(len(text), mostOutput-len(o.text))]...)
	return len(text), nil
}

func (o *output) take() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	text := string(o.text)
	o.text = nil
	return text
}

// pause makes the history ignore everything until its result is called.
func (h *history) pause() (resume func()) {
	before := h.paused
	h.paused = true
	return func() { h.output.take(); h.paused = before }
}

func (h *history) dropAfter(event int) {
	h.latest = min(h.latest, event)
	later := func(e entry) bool { return e.event > event }
	h.all, h.printed = slices.DeleteFunc(h.all, later), slices.DeleteFunc(h.printed, later)
}

// add counts an entry that repeats the last one, as a screen's printing does at every frame.
func (h *history) add(list *[]entry, e entry) {
	e.text.Text = game.Fit(e.text.Text, longestEntry)
	switch last := len(*list) - 1; {
	case h.paused:
	case last >= 0 && (*list)[last].event == e.event && (*list)[last].label == e.label && (*list)[last].text == e.text:
		(*list)[last].repeats++
	default:
		*list = append((*list)[max(len(*list)-mostEntries+1, 0):], e)
	}
}

// collect adds what the game has printed since the last call.
func (h *history) collect(event int) {
	for line := range strings.Lines(h.output.take()) {
		e := entry{event: event, label: "printed", text: ui.Span{Text: strings.TrimRight(line, "\r\n"), Style: printedStyle}}
		h.add(&h.all, e)
		h.add(&h.printed, e)
	}
}

func (h *history) addMessage(event int, label, text string, style game.Style) {
	h.add(&h.all, entry{event: event, label: label, text: ui.Span{Text: text, Style: style}})
}

// addCause adds the message that an event stands for, and what the rules printed about it.
func (h *history) addCause(number int, e match.Event, status *match.Status) {
	label := "from " + status.Seat(e.Seat).Name
	switch e.Kind {
	case match.Wake:
		label = "alarm"
	case match.Join:
		label = "from " + e.Name
	default:
	}
	h.addMessage(number, label, strings.TrimSpace(fmt.Sprintf("%s %s", e.Kind, e.Move)), ui.Strong)
	h.collect(number)
}

func (h *history) addEvent(number int, outcome *runner.Outcome, status *match.Status) {
	if h.paused || number <= h.latest {
		h.output.take() // This event is being played for the second time.
		return
	}
	h.latest = number
	h.addCause(number, outcome.Event, status)
	for _, mail := range outcome.Mail {
		h.addMessage(number, "to "+nameOf(mail.To, status, "all"), fmt.Sprintf("mail %s%s", mail.Text, mail.Data), ui.Plain)
	}
	for _, dismissal := range outcome.Dismissed {
		h.addMessage(number, "to "+status.Seat(dismissal.Seat).Name, "done "+dismissal.Reason, ui.Warning)
	}
}

func (h *history) addRefusal(number int, e match.Event, why error, status *match.Status) {
	h.addCause(number, e, status)
	h.addMessage(number, "refused", why.Error(), ui.Warning)
}

func (h *history) addView(number int, seat game.Seat, view json.RawMessage, status *match.Status) {
	text := ui.Span{Text: fmt.Sprintf("view %.*s", longestEntry, view), Style: ui.Faint}
	h.add(&h.all, entry{event: number, onlyFor: &seat, label: "to " + nameOf(seat, status, "watchers"), text: text})
}

func nameOf(seat game.Seat, status *match.Status, ifSpectator string) string {
	if seat == game.Spectator {
		return ifSpectator
	}
	return status.Seat(seat).Name
}

// lines returns the entries up to an event, as one seat's pane lists them. A view is cut
// short at the pane's width, since the pane can also show it whole.
func lines(entries []entry, event int, seat game.Seat, width int) []ui.Line {
	var lines []ui.Line
	for _, e := range entries {
		if e.event > event || e.onlyFor != nil && *e.onlyFor != seat {
			continue
		}
		if e.repeats > 0 {
			e.text.Text += fmt.Sprintf(" (×%d)", e.repeats+1)
		}
		label := fmt.Sprintf("%3d %s ", e.event, ui.Pad(e.label, 15))
		if e.onlyFor != nil {
			e.text.Text = game.Fit(e.text.Text, width-game.Width(label))
		}
		lines = append(lines, ui.Line{{Text: label, Style: ui.Faint}, e.text})
	}
	return lines
}
