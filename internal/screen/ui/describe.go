package ui

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// In a web page, a widget's Draw describes it in the frame's document, and paints nothing. A page
// of ours runs the same code as in a terminal. Its rectangles then only say which panel a widget is in.

// Widget tells the events that a web page meant for one widget from all others. So a second
// tap cannot land on whatever has taken its place. The zero value is ready to use.
type Widget struct{ id int64 }

var widgets atomic.Int64

// ID returns the widget's number in documents.
func (w *Widget) ID() int64 {
	if w.id == 0 {
		w.id = widgets.Add(1)
	}
	return w.id
}

// Owns reports whether an event names this widget.
func (w *Widget) Owns(event display.Event) bool { return w.id != 0 && event.Widget == w.id }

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
		span.Style.Dim = false // faded text would be too hard to read
		look := display.Resolve(f.Theme, game.Cell{Style: span.Style})
		spans[i] = display.Span{Text: span.Text, Bold: look.Bold}
		filled := span.Style.BG != game.Default || span.Style.Reverse
		if filled {
			spans[i].Paper = new(look.BG)
		}
		if filled || span.Style.FG != game.Default {
			spans[i].Ink = new(look.FG)
		}
	}
	return spans
}

// spanLines leaves out blank lines, since a web page spaces its own text.
func (f *Frame) spanLines(lines []Line) (spans [][]display.Span) {
	for _, line := range lines {
		if strings.TrimSpace(line.String()) != "" {
			spans = append(spans, f.Spans(line))
		}
	}
	return spans
}

func (f *Frame) describeText(r Rect, kind display.PartKind, lines []Line) {
	if spans := f.spanLines(lines); spans != nil {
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
			p.Lines = f.spanLines(paragraphs(p.loose.String(), Plain))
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
	f.rewordAll()
}

// Buttons returns a button for each key of some controls.
func Buttons(controls []game.Control) (buttons []display.Button) {
	for _, control := range controls {
		if slices.Contains(control.Keys, game.KeyLeft) && slices.Contains(control.Keys, game.KeyUp) {
			buttons = append(buttons, display.Button{Key: display.AllArrows, Does: control.Does})
			continue
		}
		for _, key := range control.Keys {
			buttons = append(buttons, display.Button{Key: key, Does: control.Does, Shared: len(control.Keys) > 1})
		}
	}
	return buttons
}

// describeHints sorts a page's controls into the document. The web page has its own buttons for
// going back, help and chat, and its own ways to move about a list or a form.
func (f *Frame) describeHints(controls []game.Control) {
	d := f.Document
	d.Pad, d.Actions, d.Bar.HasHelp = nil, nil, d.Game != nil
	for _, button := range Buttons(controls) {
		switch key := button.Key; {
		case key == "?":
			d.Bar.HasHelp = true
		case key == game.KeyTab, key == game.KeyEscape && (d.Game == nil || !d.Game.Typing):
		case f.playing:
			d.Pad = append(d.Pad, button)
		case display.IsCharacter(key):
			d.Actions = append(d.Actions, button)
		}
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
	case d.stop != nil:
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
	f.Document.Dialog = &display.Part{Kind: display.PanelPart, Widget: d.widget.ID(), Title: d.Title, Parts: f.takeParts(), Buttons: Buttons(controls)}
	f.parts = below
}

// describe gives the game the frame's whole canvas, at the size that the web page has room for.
func (s *GameScreen) describe(f *Frame) {
	size := f.traits.Wide
	if s.game.Narrow {
		size = f.traits.Narrow
	}
	if s.area = (Rect{W: size.X, H: size.Y}); !s.fits(s.area) {
		s.area.W, s.area.H = max(size.X, GameWidth), max(size.Y, GameHeight)
	}
	s.Context.Width, s.Context.Height = s.area.W, s.area.H
	s.Context.Touch, s.Context.Pictures = f.traits.Touch, s.game.Digest == ""
	f.Canvas, f.Motion = s.nextCanvas(), s.game.Hover
	f.playing = s.Context.Result == nil || s.Context.Reviewing
	s.run(func() (err error) { f.Document.Words, err = s.screen.DrawAndDescribe(f.Canvas); return err })
	if s.screen == nil {
		f.Canvas.Fill(Plain)
	}
	if result := s.Context.Result; result != nil {
		f.Document.Words = "The game is over. " + result.Text
	}
	view := &display.GameView{Name: s.game.Name, Typing: s.Context.Typing}
	if s.Context.Reviewing {
		view.Name += " review"
	} else if s.Context.Seat != game.Spectator {
		view.Buttons = s.buttons
	}
	f.Document.Game = view
	f.Notice(Rect{}, s.failed, Warning)
}

// nextCanvas takes turns between two canvases, as the loop compares each frame with the one
// before. A new one for each frame would keep the garbage collector busy.
func (s *GameScreen) nextCanvas() *game.Canvas {
	s.canvases[0], s.canvases[1] = display.Reuse(s.canvases[1], s.area.W, s.area.H), s.canvases[0]
	return s.canvases[0]
}
