package ui

import (
	"slices"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/buttons"
	"github.com/universe/universe/internal/screen/display"
)

// In a web page, a widget's Draw describes it in the frame's document, and paints nothing. A page
// of ours runs the same code as in a terminal. Its rectangles then only say which panel a widget is in.

// placedPart is a part of a document that is being made.
type placedPart struct {
	display.Part
	area Rect
	// loose is for text that a page draws by itself, with no widget.
	loose *game.Canvas
}

// Describes reports whether widgets must describe themselves instead of painting.
func (f *Frame) Describes() bool { return f.Document != nil }

// Describe adds a part to the document.
func (f *Frame) Describe(r Rect, part display.Part) {
	f.parts = append(f.parts, placedPart{Part: part, area: r})
}

// Spans returns a line as a document has it.
func (f *Frame) Spans(line Line) []display.Span {
	spans := make([]display.Span, len(line))
	for i, span := range line {
		spans[i] = display.SpanOf(f.Theme, span.Text, span.Style)
	}
	return spans
}

// SpanLines leaves out blank lines, since a web page spaces its own text.
func (f *Frame) SpanLines(lines []Line) (spans [][]display.Span) {
	for _, line := range lines {
		if strings.TrimSpace(line.String()) != "" {
			spans = append(spans, f.Spans(line))
		}
	}
	return spans
}

func (f *Frame) describeText(r Rect, kind display.PartKind, lines []Line) {
	if spans := f.SpanLines(lines); spans != nil {
		f.Describe(r, display.Part{Kind: kind, Lines: spans})
	}
}

func paragraphs(text string, style game.Style) (lines []Line) {
	for paragraph := range strings.Lines(text) {
		lines = append(lines, Styled(strings.TrimSpace(paragraph), style))
	}
	return lines
}

// looseCanvas returns a canvas whose text will be a part of the document.
func (f *Frame) looseCanvas(r Rect) *game.Canvas {
	if last := len(f.parts) - 1; last < 0 || f.parts[last].loose == nil || f.parts[last].area != r {
		f.parts = append(f.parts, placedPart{Part: display.Part{Kind: display.TextPart}, area: r, loose: game.NewCanvas(r.W, r.H)})
	}
	return f.parts[len(f.parts)-1].loose
}

// takeParts returns the parts that have been described, each inside its panel.
func (f *Frame) takeParts() (parts []display.Part) {
	var panel Rect
	for _, p := range f.parts {
		if p.loose != nil {
			p.Lines = f.SpanLines(paragraphs(p.loose.String(), Plain))
		}
		switch last := len(parts) - 1; {
		case p.loose != nil && p.Lines == nil:
		case p.Kind != display.PanelPart && panel.Holds(p.area.X, p.area.Y):
			parts[last].Parts = append(parts[last].Parts, p.Part)
		case p.Kind == display.PanelPart:
			parts, panel = append(parts, p.Part), p.area
		default:
			parts, panel = append(parts, p.Part), Rect{}
		}
	}
	f.parts = nil
	return parts
}

// finishDocument is called after all the pages have drawn.
func (f *Frame) finishDocument() {
	f.Document.Parts = f.takeParts()
	if f.Traits.Touch {
		buttons.Reword(f.Document)
	}
}

func (l *List) describe(f *Frame, r Rect) {
	part := display.Part{Kind: display.ListPart, Widget: l.widget.ID(), Header: l.Header}
	for i, item := range l.items {
		part.Items = append(part.Items, display.Item{ID: item.name(), Cells: f.Spans(item.Cells), About: item.About, Current: i == l.At && !l.Idle})
	}
	f.Describe(r, part)
}

// name is how a document refers to an item.
func (item Item) name() string {
	if item.ID != "" {
		return item.ID
	}
	return item.Cells.String()
}

// chooseNamed puts the cursor on the item that a web page has chosen.
func (l *List) chooseNamed(name string) Outcome {
	at := slices.IndexFunc(l.items, func(item Item) bool { return item.name() == name })
	if at < 0 {
		return Ignored
	}
	l.At = at
	return Chosen
}

// DescribeTable adds rows that can only be read.
func (f *Frame) DescribeTable(r Rect, header []string, rows []Line) {
	part := display.Part{Kind: display.TablePart, Header: header}
	for _, row := range rows {
		part.Items = append(part.Items, display.Item{Cells: f.Spans(row)})
	}
	f.Describe(r, part)
}

func (d *Field) describe(f *Frame, r Rect) {
	f.Describe(r, display.Part{Kind: display.FieldPart, Widget: d.widget.ID(), Inputs: []display.Input{
		{Value: d.Typed(), Placeholder: d.Placeholder, Limit: d.Limit, Secret: d.Secret},
	}})
}

// edit takes all the text of a web page's field.
func (d *Field) edit(event display.Event) Outcome {
	d.Set("")
	if d.Insert(event.Text); event.Done {
		return Chosen
	}
	return Handled
}

func (d *Dialog) describe(f *Frame) {
	below := f.parts
	f.parts = nil
	f.describeText(Rect{}, display.TextPart, append(paragraphs(d.Text, Plain), Styled(d.Problem, Warning)))
	var controls []game.Control
	switch {
	case d.Stop != nil:
	case d.Field != nil:
		d.Field.Draw(f, Rect{})
		if d.OnTab != nil {
			controls = append(controls, Hint(game.KeyTab, d.TabDoes))
		}
	case d.Choices.Len() > 0:
		d.Choices.Draw(f, Rect{})
	default:
		controls = append(controls, Hint(game.KeyEnter, "OK"))
	}
	f.Document.Dialog = &display.Part{Kind: display.PanelPart, Widget: d.widget.ID(), Title: d.Title, Parts: f.takeParts(), Buttons: buttons.Of(controls)}
	f.parts = below
}
