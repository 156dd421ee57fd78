package ui

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// Item is one row of a [List].
type Item struct {
	// ID keeps the cursor on this item when the list changes around it.
	ID string
	// Cells has a span for each column.
	Cells Line
	// Letter chooses the item in a list with Letters. If it is empty, the first does.
	Letter game.Key
	// About is a second line for the item. Only a web page has room for it.
	About string
}

// letterAt returns the letter that chooses an item, and its column in the first cell.
func (item Item) letterAt() (letter game.Key, column int) {
	label := strings.ToLower(item.Cells[0].Text)
	first, _ := utf8.DecodeRuneInString(label)
	letter = cmp.Or(item.Letter, game.Key(first))
	before, _, _ := strings.Cut(label, string(letter))
	return letter, game.Width(before)
}

// Row returns an item whose first cell is plain and whose others are faint.
func Row(id string, cells ...string) Item {
	item, style := Item{ID: id}, Plain
	for _, cell := range cells {
		item.Cells, style = append(item.Cells, Span{cell, style}), Faint
	}
	return item
}

// List is a menu or a table, chosen from by the arrows, the mouse or a letter. Its
// columns are as wide as their content, and the widest are cut short when there is no room.
type List struct {
	// Header names the columns. It is optional.
	Header []string
	// Letters makes an item's letter choose it. A letter that several items
	// share moves among them.
	Letters bool
	// Empty is shown when there are no items.
	Empty string
	// Idle hides the cursor, while the keys go elsewhere.
	Idle bool
	// At is the index of the item under the cursor.
	At int

	items  []Item
	top    int
	area   Rect
	widget display.Widget
}

// Set replaces the items.
func (l *List) Set(items []Item) {
	id := l.ID()
	l.items = items
	l.Select(id)
}

// Select moves the cursor to an item, if it is there.
func (l *List) Select(id string) {
	if i := slices.IndexFunc(l.items, func(item Item) bool { return item.ID == id }); i >= 0 && id != "" {
		l.At = i
	}
	l.moveTo(l.At)
}

// Len counts the items.
func (l *List) Len() int { return len(l.items) }

// ID returns that of the item under the cursor, or "" if the list is empty.
func (l *List) ID() string {
	if l.At < 0 || l.At >= len(l.items) {
		return ""
	}
	return l.items[l.At].ID
}

func (l *List) moveTo(index int) { l.At = max(min(index, len(l.items)-1), 0) }

// Handle moves the cursor, or chooses the item under it.
func (l *List) Handle(event display.Event) Outcome {
	switch {
	case event.Key == game.KeyEscape:
		return Cancelled
	case len(l.items) == 0:
	case l.widget.Owns(event):
		return l.chooseNamed(event.Item)
	case event.Kind == display.Press:
		return l.press(event.Shortcut())
	case event.Kind == display.Wheel:
		l.moveTo(l.At + event.Rows)
		return Handled
	case event.Kind == display.Click && l.area.Holds(event.X, event.Y):
		if index := l.top + event.Y - l.area.Y; index < len(l.items) {
			l.At = index
			return Chosen
		}
	}
	return Ignored
}

func (l *List) press(key game.Key) Outcome {
	switch key {
	case game.KeyEnter:
		return Chosen
	case game.KeyUp:
		l.At = (l.At + len(l.items) - 1) % len(l.items)
	case game.KeyDown:
		l.At = (l.At + 1) % len(l.items)
	case display.KeyPageUp:
		l.moveTo(l.At - max(l.area.H, 1))
	case display.KeyPageDown:
		l.moveTo(l.At + max(l.area.H, 1))
	case game.KeyHome:
		l.moveTo(0)
	case game.KeyEnd:
		l.moveTo(len(l.items))
	default:
		return l.letter(key)
	}
	return Handled
}

func (l *List) letter(key game.Key) Outcome {
	if !l.Letters || !display.IsCharacter(key) {
		return Ignored
	}
	var matches []int
	for step := range l.items {
		i := (l.At + 1 + step) % len(l.items)
		if letter, _ := l.items[i].letterAt(); letter == key {
			matches = append(matches, i)
		}
	}
	if len(matches) == 0 {
		return Ignored
	}
	if l.At = matches[0]; len(matches) > 1 {
		return Handled
	}
	return Chosen
}

// Draw paints as many items as fit, with the cursor among them.
func (l *List) Draw(f *Frame, r Rect) {
	if l.area = r; len(l.items) == 0 {
		f.Notice(r, l.Empty, Faint)
		return
	}
	if f.Describes() {
		l.describe(f, r)
		return
	}
	widths := l.widths(r.W - 3)
	if l.Header != nil && r.H > 1 {
		var header Rect
		header, l.area = r.CutTop(1)
		x := 2
		for i, name := range l.Header {
			x = f.In(header).Text(x, 0, Pad(name, widths[i]), game.Style{FG: game.Grey, Bold: true}) + 2
		}
	}
	l.moveTo(l.At)
	l.top = max(min(l.top, l.At, len(l.items)-l.area.H), l.At-l.area.H+1, 0)
	for y := 0; y < l.area.H && l.top+y < len(l.items); y++ {
		l.drawItem(f.In(Rect{r.X, l.area.Y + y, r.W, 1}), l.top+y, widths)
	}
	f.ScrollBar(l.area, l.top, len(l.items))
}

// Cell returns where a column of an item was last drawn. It is empty if that is out of sight.
func (l *List) Cell(index, column int) Rect {
	cell := Rect{X: l.area.X + 2, Y: l.area.Y + index - l.top, H: 1}
	if !l.area.Holds(cell.X, cell.Y) {
		return Rect{}
	}
	widths := l.widths(l.area.W - 3)
	for _, width := range widths[:column] {
		cell.X += width + 2
	}
	cell.W = widths[column]
	return cell
}

func (l *List) drawItem(c *game.Canvas, index int, widths []int) {
	selected := index == l.At && !l.Idle
	if selected {
		c.Fill(Selected)
		c.Text(0, 0, "▸", Selected)
		c.SetCursor(0, 0)
	}
	x := 2
	for i, cell := range l.items[index].Cells {
		if selected {
			cell.Style = Selected
			cell.Style.Bold = i == 0
		}
		c.Text(x, 0, game.Fit(cell.Text, widths[i]), cell.Style)
		if i == 0 && l.Letters {
			_, column := l.items[index].letterAt()
			cell.Style.Underline, cell.Style.Bold = true, true
			c.Text(x+column, 0, c.At(x+column, 0).Glyph, cell.Style)
		}
		x += widths[i] + 2
	}
}

func (l *List) widths(room int) []int {
	var widths []int
	widen := func(column int, text string) {
		if column == len(widths) {
			widths = append(widths, 0)
		}
		widths[column] = max(widths[column], min(game.Width(text), max(room, 0)))
	}
	for i, name := range l.Header {
		widen(i, name)
	}
	for _, item := range l.items {
		for i, cell := range item.Cells {
			widen(i, cell.Text)
		}
	}
	total := -2
	for _, width := range widths {
		total += width + 2
	}
	for ; total > room && len(widths) > 0 && slices.Max(widths) > 0; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}

// ScrollBar marks, in the last column, which of some rows are in sight.
func (f *Frame) ScrollBar(r Rect, top, total int) {
	if total <= r.H || r.H == 0 {
		return
	}
	length := max(r.H*r.H/total, 1)
	start := top * (r.H - length) / (total - r.H)
	for y := range r.H {
		glyph := "│"
		if y >= start && y < start+length {
			glyph = "█"
		}
		f.In(r).Text(r.W-1, y, glyph, Faint)
	}
}

// ListPanel draws the box for a list, which is lit unless it is idle, and returns the
// room inside it.
func (f *Frame) ListPanel(r Rect, title string, idle bool) Rect {
	border := game.Style{FG: game.Cyan}
	if idle {
		border = game.Style{FG: game.Grey, Dim: true}
	}
	f.Panel(r, title, border)
	return r.Inset(1, 1)
}
