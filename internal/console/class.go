package console

import (
	"slices"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/protocol"
)

// classPage shows how far every table of the class has got, on a card for each.
type classPage struct {
	c *console
	// sent are the tables that everyone was last sent to, and current has the cursor.
	sent    []string
	current string
	// cards are where the tables were last drawn.
	cards map[string]ui.Rect
}

// The least and the most room for a card, with its frame.
const (
	narrowestCard, widestCard = 20, 80
	lowestCard                = 4
)

// tables are those that everyone was sent to, and any other where somebody is playing.
func (p *classPage) tables() []protocol.Table {
	return slices.DeleteFunc(slices.Clone(p.c.tables), func(t protocol.Table) bool {
		return t.Present == 0 && !slices.Contains(p.sent, t.Table)
	})
}

func (p *classPage) cursor(tables []protocol.Table) int {
	return max(slices.IndexFunc(tables, func(t protocol.Table) bool { return t.Table == p.current }), 0)
}

func (p *classPage) draw(f *ui.Frame, r ui.Rect) {
	tables := p.tables()
	if p.cards = map[string]ui.Rect{}; len(tables) == 0 {
		p.current = ""
		f.Notice(r, "Nobody is at a table. Press s to send everyone to a game.", ui.Faint)
		return
	}
	at, crowd := p.cursor(tables), 0
	p.current = tables[at].Table
	for _, t := range tables {
		crowd = max(crowd, min(len(t.Players), 8)) // more go side by side
	}
	wanted := crowd + 4 // the frame, and two rows of news
	columns := cardColumns(len(tables), wanted, r)
	rows := (len(tables) + columns - 1) / columns
	r = p.c.drawPreview(f, r, rows*wanted, p.current)
	width, height := r.W/columns, max(r.H/rows, lowestCard)
	if len(tables) > 1 {
		height = min(height, wanted+crowd+1) // enough for two rows a gauge
	}
	// With more tables than fit, the cursor turns the page.
	fit := columns * max(r.H/height, 1)
	first := at / fit * fit
	for i, t := range tables[first:min(first+fit, len(tables))] {
		card := ui.Rect{X: r.X + i%columns*width, Y: r.Y + i/columns*height, W: width, H: min(height, r.H)}
		p.cards[t.Table] = card
		p.drawCard(f, card, t)
	}
}

// cardColumns returns the fewest columns that give each card the rows that it wants, or
// else as many as fit.
func cardColumns(cards, wantedRows int, r ui.Rect) int {
	most := max(min(r.W/narrowestCard, cards), 1)
	for columns := min(max(r.W/widestCard*2, 1), most); columns < most; columns++ {
		if (cards+columns-1)/columns*wantedRows <= r.H {
			return columns
		}
	}
	return most
}

func (p *classPage) drawCard(f *ui.Frame, r ui.Rect, t protocol.Table) {
	d := p.c.feeds.get(t.Table)
	seen, gauges := d.seen, d.progress()
	title, border := t.Table, ui.Faint
	if t.Table == p.current {
		title, border = "▸ "+title, ui.Accent
	}
	inside := f.Panel(r, title, border)
	state := status(t.Status)
	f.In(r).Text(r.W-len(state.Text)-4, r.H-1, " "+state.Text+" ", state.Style)

	if len(gauges) == 0 {
		inside = f.Paragraph(inside, strings.Join(t.Players, ", "), ui.Plain)
		inside = f.Paragraph(inside, ui.Count(int(seen.view.Event), "event"), ui.Accent)
	}
	ending := d.problem()
	if result := seen.view.Result; result != nil {
		ending = result.Text
	}
	// How it ended matters more than the last gauge does.
	room := inside
	if ending != "" {
		room, _ = inside.CutBottom(1)
	}
	_, inside = inside.CutTop(drawGauges(f, room, gauges))
	if ending != "" {
		f.Paragraph(inside, ending, ui.Accent)
	} else if len(seen.log) > 0 {
		f.Paragraph(inside, seen.log[len(seen.log)-1].String(), ui.Faint)
	}
}

func (p *classPage) controls() []game.Control {
	if p.current == "" {
		return hints(p.c.commands())
	}
	return append([]game.Control{ui.HintMove}, hints(p.c.commandsAt(p.current))...)
}

func (p *classPage) handle(event display.Event) bool {
	tables, step := p.tables(), event.Rows
	switch event.Key {
	case game.KeyUp:
		step = -1
	case game.KeyDown:
		step = 1
	}
	if step != 0 && len(tables) > 0 {
		p.current = tables[((p.cursor(tables)+step)%len(tables)+len(tables))%len(tables)].Table
		return true
	}
	for table, card := range p.cards {
		if event.Kind == display.Click && card.Holds(event.X, event.Y) {
			p.current = table
			return true
		}
	}
	return press(p.c.commandsAt(p.current), event)
}
