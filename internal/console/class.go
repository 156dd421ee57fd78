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
	tableSource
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
	return slices.DeleteFunc(slices.Clone(p.now.tables), func(t protocol.Table) bool {
		return t.Present == 0 && !slices.Contains(p.sent, t.Table)
	})
}

func (p *classPage) cursor(tables []protocol.Table) int {
	return max(slices.IndexFunc(tables, func(t protocol.Table) bool { return t.Table == p.current }), 0)
}

func (p *classPage) Draw(f *ui.Frame, r ui.Rect) {
	tables := p.tables()
	if p.cards = map[string]ui.Rect{}; len(tables) == 0 {
		p.current = ""
		f.Notice(r, "Nobody is at a table. Press s to send everyone to a game.", ui.Faint)
		return
	}
	at, mostGauges := p.cursor(tables), 0
	p.current = tables[at].Table
	for _, t := range tables {
		mostGauges = max(mostGauges, min(len(t.Players), 8)) // more go side by side
	}
	wanted := mostGauges + 4 // the frame, and two rows of news
	columns := cardColumns(len(tables), wanted, r)
	rows := (len(tables) + columns - 1) / columns
	r = p.drawPreview(f, r, rows*wanted, p.current)
	width, height := r.W/columns, max(r.H/rows, lowestCard)
	if len(tables) > 1 {
		height = min(height, wanted+mostGauges+1) // enough for two rows a gauge
	}
	// If not all tables fit, show the screenful that has the cursor.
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
	seen := p.spectators.Watch(t.Table).Progress()
	title, border := t.Table, ui.Faint
	if t.Table == p.current {
		title, border = "▸ "+title, ui.Accent
	}
	inside := f.Panel(r, title, border)
	if t.Table == p.current {
		f.In(r).SetCursor(3, 0)
	}
	state := status(t.Status)
	f.In(r).Text(r.W-len(state.Text)-4, r.H-1, " "+state.Text+" ", state.Style)

	if len(seen.Gauges) == 0 {
		inside = f.Paragraph(inside, strings.Join(t.Players, ", "), ui.Plain)
		inside = f.Paragraph(inside, ui.Count(int(seen.View.Event), "event"), ui.Accent)
	}
	ending := seen.Problem
	if result := seen.View.Result; result != nil {
		ending = result.Text
	}
	// Keep a row for the result, even if the last gauge then does not fit.
	room := inside
	if ending != "" {
		room, _ = inside.CutBottom(1)
	}
	_, inside = inside.CutTop(drawGauges(f, room, seen.Gauges))
	if ending != "" {
		f.Paragraph(inside, ending, ui.Accent)
	} else if len(seen.Log) > 0 {
		f.Paragraph(inside, seen.Log[len(seen.Log)-1].String(), ui.Faint)
	}
}

func (p *classPage) Controls() []game.Control {
	if p.current == "" {
		return p.globalHints
	}
	return append([]game.Control{ui.HintMove}, p.keysFor(p.current).Hints()...)
}

func (p *classPage) Handle(event display.Event) bool {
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
	return p.keysFor(p.current).Handle(event)
}
