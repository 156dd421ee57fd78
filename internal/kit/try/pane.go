package try

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/console/messages"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/pager"
	"github.com/universe/universe/internal/screen/ui"
)

// tab is one of the things that the pane can show.
type tab int

const (
	messagesTab tab = iota
	stateTab
	viewTab
	printedTab
)

var tabNames = [...]string{"Messages", "State", "View", "Printed"}

// pane shows the inside of the game: in a few rows, or in the whole window while it is open.
type pane struct {
	open  bool
	tab   tab
	pager pager.Pager
	// state is the game's state as JSON, or nil if it has changed since it was asked for.
	state json.RawMessage
	// showing names what the pager has, so that it scrolls to the right end when that changes.
	showing string
	// tabs are where the tabs' names were drawn.
	tabs [len(tabNames)]ui.Rect
}

// handle reports whether an event was for the pane. Keys are only if the game does not get them.
func (p *pane) handle(event display.Event, takesKeys bool) bool {
	for i, area := range p.tabs {
		if event.Kind == display.Click && area.Holds(event.X, event.Y) || takesKeys && event.Key == game.Key(strconv.Itoa(i+1)) {
			p.tab = tab(i)
			return true
		}
	}
	scrolls := event.Kind == display.Wheel || event.Key == game.KeyUp || event.Key == game.KeyDown || event.Key == game.KeySpace
	return p.open && scrolls && p.pager.Handle(event) == ui.Handled
}

func (p *page) drawPane(f *ui.Frame, r ui.Rect) {
	head, body := r.CutTop(1)
	if r.H == 1 {
		body = head
	} else {
		p.drawTabs(f, head)
	}
	body = body.Inset(1, 0)
	isList := p.pane.tab == messagesTab || p.pane.tab == printedTab
	lines := p.paneLines(body)
	switch {
	case p.pane.open:
		showing := fmt.Sprint(p.pane.tab)
		if isList { // A state stays scrolled to the same field while the person steps.
			showing = fmt.Sprint(p.pane.tab, p.table.at())
		}
		if showing != p.pane.showing {
			if p.pane.pager, p.pane.showing = (pager.Pager{}), showing; isList {
				p.pane.pager.ToEnd()
			}
		}
		p.pane.pager.Lines = lines
		p.pane.pager.Draw(f, body)
		return
	case isList:
		lines = lines[max(len(lines)-body.H, 0):]
	}
	p.pane.showing = ""
	for y, line := range lines[:min(len(lines), body.H)] {
		line.Draw(f.In(body), 0, y)
	}
}

func (p *page) drawTabs(f *ui.Frame, r ui.Rect) {
	c, x := f.In(r), 1
	for i := range r.W {
		c.Text(i, 0, "─", ui.Faint)
	}
	for i, name := range tabNames {
		style, text := ui.Faint, " "+name+" "
		if printed := len(p.history.printed); tab(i) == printedTab && printed > 0 {
			style, text = printedStyle, fmt.Sprintf("%s(%d) ", text, printed)
		}
		if p.pane.open {
			text = fmt.Sprint(" ", i+1, text)
		}
		if tab(i) == p.pane.tab {
			style = ui.Selected
		}
		p.pane.tabs[i] = ui.Rect{X: r.X + x, Y: r.Y, W: len(text), H: 1}
		x = c.Text(x, 0, text, style)
	}
	position, style := fmt.Sprintf(" event %d ", p.table.at()), ui.Faint
	if p.table.woundBack() {
		position, style = fmt.Sprintf(" event %d of %d ", p.table.at(), len(p.table.record.Events)), ui.Warning
	}
	if left := r.W - len(position) - 1; left >= x {
		c.Text(left, 0, position, style)
	}
}

func (p *page) paneLines(r ui.Rect) []ui.Line {
	shown, entries := p.seats[p.shown], p.history.all
	switch p.pane.tab {
	case stateTab:
		if p.pane.state == nil {
			p.pane.state, _ = p.table.match.State() // a game that cannot say has an empty pane
		}
		return jsonLines(p.pane.state, r)
	case viewTab:
		return jsonLines(shown.view, r)
	case printedTab:
		if len(p.history.printed) == 0 {
			return []ui.Line{ui.Styled("What your code prints with fmt.Println comes here.", ui.Faint)}
		}
		entries = p.history.printed
	case messagesTab:
	}
	if !p.pane.open && !p.table.woundBack() { // Only the end is in sight, and this runs at every frame.
		entries = entries[max(len(entries)-r.H*len(p.seats), 0):]
	}
	return lines(entries, p.table.at(), shown.Seat, r.W-2)
}

// jsonLines gives each field a line, unless there are only a few rows to show them in.
func jsonLines(value json.RawMessage, r ui.Rect) []ui.Line {
	const fewRows = 8
	switch {
	case !json.Valid(value):
		return nil
	case r.H < fewRows:
		return ui.Wrap(ui.Styled(string(value[:min(len(value), r.W*fewRows)]), ui.Plain), r.W)
	}
	return messages.JSONLines(value, r.W-2)
}
