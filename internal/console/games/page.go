// Package games is the console's page for packed games: who sent each, whether it passed its
// self-check, how it has failed since, and its design note. It changes nothing itself.
package games

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe/catalogue"
	"github.com/universe/universe/internal/universe/store"
)

// Page lists the games, with the details of the one under the cursor.
type Page struct {
	// Entries returns the games as they are now, and Keys what can be done to one of them.
	Entries func() []catalogue.Entry
	Keys    func(catalogue.Entry) ui.Commands
	// Address is the one that students hand their games in to.
	Address func() string

	// shown are the games as they were drawn, so that a key acts on what the teacher saw.
	shown []catalogue.Entry
	list  ui.List
}

// Waiting counts the games that have a version which is not accepted.
func (p *Page) Waiting() (count int) {
	for _, e := range p.Entries() {
		if e.Waiting != nil {
			count++
		}
	}
	return count
}

func (p *Page) fill() {
	p.shown = p.Entries()
	items := make([]ui.Item, len(p.shown))
	for i, e := range p.shown {
		items[i] = ui.Item{ID: e.Name, Cells: row(e)}
	}
	p.list.Header = []string{"Game", "Title", "From", "Status", "Self-check", "Faults"}
	p.list.Set(items)
}

// Draw paints the page.
func (p *Page) Draw(f *ui.Frame, r ui.Rect) {
	p.fill()
	_, r = r.CutTop(1)
	if len(p.shown) == 0 {
		f.Notice(r, "No games have been handed in yet. In their game's folder, students run\n\nuniverse submit "+p.Address(), ui.Faint)
		return
	}
	const leastDetails = 7
	list, rest := r.CutTop(min(len(p.shown)+1, max(r.H-leastDetails, r.H/2)))
	p.list.Draw(f, list)
	e := p.shown[p.list.At]
	details := Details(e)
	f.Lines(f.Panel(rest, e.Name, ui.Faint), details[:min(len(details), rest.H)])
}

func (p *Page) keys() ui.Commands {
	if p.list.At >= len(p.shown) {
		return nil
	}
	return p.Keys(p.shown[p.list.At])
}

// Controls returns the keys for the game under the cursor.
func (p *Page) Controls() []game.Control { return p.keys().Hints() }

// Handle reports whether the event was for this page.
func (p *Page) Handle(event display.Event) bool {
	if p.shown == nil { // a key can come before the first drawing
		p.fill()
	}
	return p.keys().Handle(event) || p.list.Handle(event) != ui.Ignored
}

var bad = game.Style{FG: game.Red, Bold: true}

func row(e catalogue.Entry) ui.Line {
	v := e.Newest()
	if v == nil {
		return ui.Line{{Text: e.Name, Style: ui.Strong}, {}, {}, status(e)}
	}
	check, faults := ui.Span{Text: "passed", Style: ui.Good}, 0
	if v.Problem != "" {
		check = ui.Span{Text: "failed", Style: bad}
	}
	for _, fault := range e.Faults {
		faults += fault.Count
	}
	line := ui.Line{{Text: e.Name, Style: ui.Strong}, {Text: v.Title}, {Text: v.Sender}, status(e), check}
	if faults > 0 {
		line = line.Add(strconv.Itoa(faults), bad)
	}
	return line
}

func status(e catalogue.Entry) ui.Span {
	switch {
	case e.Unreadable != "":
		return ui.Span{Text: "bad file", Style: bad}
	case e.Waiting == nil:
		return ui.Span{Text: "on offer", Style: ui.Good}
	case e.Offered == nil:
		return ui.Span{Text: "waiting", Style: ui.Warning}
	default:
		return ui.Span{Text: "new version", Style: ui.Warning}
	}
}

// Details says all that is known of a game, the most urgent first.
func Details(e catalogue.Entry) (lines []ui.Line) {
	if e.Unreadable != "" {
		lines = append(lines, ui.Styled(e.File+" cannot be offered: ", bad).Add(e.Unreadable, ui.Plain))
	}
	v := e.Newest()
	if v == nil {
		return lines
	}
	lines = append(lines, ui.Styled(origin(v), ui.Plain))
	if e.Offered != nil && e.Waiting != nil {
		lines = append(lines, ui.Styled("Until you accept it, the class plays the older version. ", ui.Warning).Add(origin(e.Offered), ui.Faint))
	}
	for _, fault := range slices.Backward(e.Faults) {
		when := fault.Last.Format(time.TimeOnly) + ", " + ui.Count(fault.Count, "time") + ": "
		lines = append(lines, ui.Styled(when, bad).Add(fault.Text, ui.Plain))
	}
	if v.Problem != "" {
		lines = append(lines, ui.Styled("Self-check: ", bad).Add(v.Problem, ui.Plain))
	}
	if v.Summary != "" {
		lines = append(lines, ui.Styled(v.Summary, ui.Faint))
	}
	if strings.TrimSpace(v.Note) == "" {
		return append(lines, ui.Styled("It has no design note.", ui.Warning))
	}
	return append(append(lines, nil), noteLines(v.Note)...)
}

// noteLines joins the lines of each paragraph, which were wrapped for a window of another width.
func noteLines(note string) (lines []ui.Line) {
	inParagraph := false
	for text := range strings.SplitSeq(note, "\n") {
		first, _ := utf8.DecodeRuneInString(text)
		isProse := unicode.IsLetter(first)
		switch {
		case isProse && inParagraph:
			lines[len(lines)-1][0].Text += " " + text
		case first == '#':
			lines = append(lines, ui.Styled(text, ui.Accent))
		default:
			lines = append(lines, ui.Styled(text, ui.Plain))
		}
		inParagraph = isProse
	}
	return lines
}

func origin(v *store.Version) string {
	from := "From " + v.Sender
	if v.Address != "" {
		from += " at " + v.Address
	}
	return from + ", " + ui.Age(time.Since(time.Unix(v.Received, 0))) + "; version " + v.Digest[:min(len(v.Digest), 8)] + "."
}
