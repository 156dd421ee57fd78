package display

import (
	"sync/atomic"

	"github.com/universe/universe/game"
)

// Document is what the widgets of a frame say about themselves, for a display that has widgets
// of its own. The frame's canvas then holds only the game. The JSON names are the web page's.
type Document struct {
	Bar    Bar
	Banner Span
	Parts  []Part
	// Dialog lies over the rest. It is nil if there is none.
	Dialog *Part
	// Log has an item for each of its latest entries. Its Widget is zero if there is no chat.
	Log *Part
	// Game is nil unless a game's screen is shown. Words is its position, for a screen reader.
	Game  *GameView
	Words string
	// Pad has the buttons that play the game, and Actions has the page's other buttons.
	Pad, Actions []Button
}

// Bar is the top of a page.
type Bar struct {
	Heading string `json:"heading"`
	Detail  string `json:"detail"`
	Status  string `json:"status"`
	HasHelp bool   `json:"help"`
	// Warning has a row of its own, so unlike a banner it hides nothing.
	Warning string `json:"warning"`
}

// GameView describes a game's screen.
type GameView struct {
	Name string `json:"name"`
	// Buttons are all that the instructions list, so that each can have a place of its own.
	Buttons []Button `json:"buttons"`
	// Typing is true while the game reads text.
	Typing bool `json:"typing"`
	// TakesKeys is false once the game is over, so that the buttons for what comes next are put elsewhere.
	TakesKeys bool `json:"-"`
}

// Button stands for a key.
type Button struct {
	Key  game.Key `json:"key"`
	Does string   `json:"does"`
	// Shared is true if other keys have the same Does, so that the key must be shown too.
	Shared bool `json:"shared,omitzero"`
}

// AllArrows is the key of a [Button] that stands for the four arrows together.
const AllArrows game.Key = "arrows"

// Part is one widget, or some text. Its kind says which fields are set.
type Part struct {
	Kind PartKind `json:"kind"`
	// Widget is what an [Event] for this part must name. It is zero if it takes none.
	Widget int64    `json:"widget,omitzero"`
	Title  string   `json:"title,omitzero"`
	Lines  [][]Span `json:"lines,omitzero"`
	AtEnd  bool     `json:"atEnd,omitzero"`
	Header []string `json:"header,omitzero"`
	Items  []Item   `json:"items,omitzero"`
	Inputs []Input  `json:"inputs,omitzero"`
	Parts  []Part   `json:"parts,omitzero"`
	// Buttons are a dialog's or a form's own.
	Buttons []Button `json:"buttons,omitzero"`
}

// PartKind is what sort of thing a part is.
type PartKind string

// The kinds of part.
const (
	// TextPart and NoticePart have Lines. A notice is centred.
	TextPart   PartKind = "text"
	NoticePart PartKind = "notice"
	// PagerPart has many Lines, and starts at their end if AtEnd is true.
	PagerPart PartKind = "pager"
	// PanelPart has a Title and Parts.
	PanelPart PartKind = "panel"
	// ListPart has Items to choose from, and TablePart has Items to read. Both may have a Header.
	ListPart  PartKind = "list"
	TablePart PartKind = "table"
	// FieldPart and SliderPart have one of Inputs.
	FieldPart  PartKind = "field"
	SliderPart PartKind = "slider"
	// FormPart has Inputs, a Title for its button, and Lines that say what is wrong.
	FormPart PartKind = "form"
)

// Span is text in one look. Without an ink or a paper, the page's own is used.
type Span struct {
	Text  string `json:"text"`
	Ink   *RGB   `json:"ink,omitzero"`
	Paper *RGB   `json:"paper,omitzero"`
	Bold  bool   `json:"bold,omitzero"`
}

// Item is one row of a list, a table or a log.
type Item struct {
	ID    string `json:"id"`
	Cells []Span `json:"cells"`
	About string `json:"about,omitzero"`
	// Current marks the row under the cursor.
	Current bool `json:"current,omitzero"`
}

// Input is one value that can be edited.
type Input struct {
	Name        string `json:"name"`
	Value       string `json:"value"`
	Help        string `json:"help,omitzero"`
	Problem     string `json:"problem,omitzero"`
	Placeholder string `json:"placeholder,omitzero"`
	// Choices are pairs of a value and its label. If there are none, the value is typed.
	Choices [][2]string `json:"choices,omitzero"`
	// Limit is the longest text, or a slider's largest value.
	Limit    int  `json:"limit,omitzero"`
	Secret   bool `json:"secret,omitzero"`
	Numeric  bool `json:"numeric,omitzero"`
	Advanced bool `json:"advanced,omitzero"`
}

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
func (w *Widget) Owns(event Event) bool { return w.id != 0 && event.Widget == w.id }

// SpanOf returns some text as a theme shows it.
func SpanOf(theme game.Theme, text string, style game.Style) Span {
	style.Dim = false // faded text would be too hard to read
	look := Resolve(theme, game.Cell{Style: style})
	span := Span{Text: text, Bold: look.Bold}
	filled := style.BG != game.Default || style.Reverse
	if filled {
		span.Paper = new(look.BG)
	}
	if filled || style.FG != game.Default {
		span.Ink = new(look.FG)
	}
	return span
}
