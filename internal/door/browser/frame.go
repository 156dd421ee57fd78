package browser

import (
	"reflect"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/display"
)

// frame tells the page what to show. It holds only what has changed, because thirty phones
// share one Wi-Fi. Most fields are those of [display.Document].
type frame struct {
	Type     string             `json:"type"`
	Cells    *cellChange        `json:"cells,omitzero"`
	Pictures *pictureChange     `json:"pictures,omitzero"`
	Log      **logChange        `json:"log,omitzero"`
	Colours  *colours           `json:"colours,omitzero"`
	Bar      *display.Bar       `json:"bar,omitzero"`
	Banner   *display.Span      `json:"banner,omitzero"`
	Parts    *[]display.Part    `json:"parts,omitzero"`
	Dialog   **display.Part     `json:"dialog,omitzero"`
	Game     **display.GameView `json:"game,omitzero"`
	Words    *string            `json:"words,omitzero"`
	Pad      *[]display.Button  `json:"pad,omitzero"`
	Actions  *[]display.Button  `json:"actions,omitzero"`
	Motion   *bool              `json:"motion,omitzero"`
	Title    *string            `json:"title,omitzero"`
	Bell     bool               `json:"bell,omitzero"`
}

// colours are a theme's, for the page's own style sheet.
type colours struct {
	Paper  display.RGB `json:"paper"`
	Ink    display.RGB `json:"ink"`
	Faint  display.RGB `json:"faint"`
	Accent display.RGB `json:"accent"`
	Light  bool        `json:"light"`
}

func coloursOf(theme game.Theme) colours {
	in := func(colour game.Colour) display.Look {
		return display.Resolve(theme, game.Cell{Style: game.Style{FG: colour}})
	}
	return colours{in(game.Default).BG, in(game.Default).FG, in(game.Grey).FG, in(game.Cyan).FG, theme == game.Light}
}

// logChange lists a log's entries in order, and holds those that the page does not have.
type logChange struct {
	Widget int64          `json:"widget"`
	Order  []string       `json:"order"`
	Items  []display.Item `json:"items,omitzero"`
}

// shownState is what a page has been sent. The zero value is for a new connection.
type shownState struct {
	frame    display.Frame
	pictures pictureState
}

// difference returns the frame that takes the page to the next one, and notes that it is shown.
func (s *shownState) difference(next display.Frame) frame {
	shown, first := s.frame, s.frame.Document == nil
	if first {
		shown.Document = new(display.Document)
	}
	was, now := shown.Document, next.Document
	f := frame{
		Type: "frame", Cells: changedCells(shown, next), Pictures: s.pictures.change(next.Canvas.Pictures()),
		Colours: changed(first, coloursOf(shown.Theme), coloursOf(next.Theme)),
		Bar:     changed(first, was.Bar, now.Bar), Banner: changed(first, was.Banner, now.Banner),
		Parts: changed(first, was.Parts, now.Parts), Dialog: changed(first, was.Dialog, now.Dialog),
		Game: changed(first, was.Game, now.Game), Words: changed(first, was.Words, now.Words),
		Pad: changed(first, was.Pad, now.Pad), Actions: changed(first, was.Actions, now.Actions),
		Motion: changed(first, shown.Motion, next.Motion), Title: changed(first, shown.Title, next.Title),
		Bell: next.Bells > shown.Bells,
	}
	if changed(first, was.Log, now.Log) != nil {
		f.Log = new(changedLog(was.Log, now.Log))
	}
	s.frame = next
	return f
}

// changed returns a value if the page needs it, and otherwise nil.
func changed[T any](always bool, was, now T) *T {
	if always || !reflect.DeepEqual(was, now) {
		return &now
	}
	return nil
}

func changedLog(was, now *display.Part) *logChange {
	if now == nil {
		return nil
	}
	had := map[string]display.Item{}
	if was != nil && was.Widget == now.Widget {
		for _, item := range was.Items {
			had[item.ID] = item
		}
	}
	change := &logChange{Widget: now.Widget, Order: []string{}}
	for _, item := range now.Items {
		if change.Order = append(change.Order, item.ID); !reflect.DeepEqual(had[item.ID], item) {
			change.Items = append(change.Items, item)
		}
	}
	return change
}
