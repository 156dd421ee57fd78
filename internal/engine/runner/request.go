package runner

import (
	"encoding/json"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
)

// A packed game gets these types as JSON, so their names are a stored format. Add fields
// freely, but never rename one or change its meaning. See the package abi.

// Request is one call of a game's code. Apart from the last two, exactly one field is set.
type Request struct {
	// These start and play the instance's match. See the methods of [Match].
	Open    *match.Header `json:",omitzero"`
	Reopen  *match.Header `json:",omitzero"`
	Apply   *match.Event  `json:",omitzero"`
	Replay  []match.Event `json:",omitzero"`
	Advance *game.Time    `json:",omitzero"`
	Views   []game.Seat   `json:",omitzero"`
	State   bool          `json:",omitzero"`

	// Screen is for the instance's screen.
	Screen *ScreenRequest `json:",omitzero"`

	// These keep nothing in the instance.
	Computer  *ComputerRequest `json:",omitzero"`
	Progress  json.RawMessage  `json:",omitzero"`
	Import    []byte           `json:",omitzero"`
	Default   *DefaultRequest  `json:",omitzero"`
	CheckFile *FileRequest     `json:",omitzero"`

	// ThenViews goes with Apply. It asks for these seats' views if the event is accepted.
	ThenViews []game.Seat `json:",omitzero"`
	// Seed is the computer player's randomness, for Advance and Computer.
	Seed uint64 `json:",omitzero"`
}

// ScreenRequest calls one of a screen's handlers. Apart from Context, one field is set.
type ScreenRequest struct {
	Context game.Context `json:",omitzero"`

	Update, Mail   json.RawMessage `json:",omitzero"`
	Key            *game.Key       `json:",omitzero"`
	Click          *Point          `json:",omitzero"`
	Tick, Controls bool            `json:",omitzero"`
	MyTurn         bool            `json:",omitzero"`
	// Draw is the size of the canvas.
	Draw *Point `json:",omitzero"`
	// Describe goes with Draw. It asks for the position in words, as the reply's Text.
	Describe bool `json:",omitzero"`
	// ThenControls goes with Draw too. It asks for the controls as they are afterwards.
	ThenControls bool `json:",omitzero"`
}

// Point is a column and a row, or a width and a height.
type Point struct{ X, Y int }

// ComputerRequest asks the computer player for a seat's move.
type ComputerRequest struct {
	View json.RawMessage
	Seat game.Seat
}

// DefaultRequest asks for a setting's default, given the settings before it.
type DefaultRequest struct {
	Setting string
	Earlier game.Settings
}

// FileRequest asks whether a file will do for a preference.
type FileRequest struct {
	Setting string
	Content []byte
}

// Reply answers a [Request]. Only the fields that the request asks for are set.
type Reply struct {
	// Refusal says why the request changed nothing, and Fault how the game's code failed.
	Refusal match.Refusal `json:",omitzero"`
	Fault   *Fault        `json:",omitzero"`

	// Status is the match after any request that may have changed it. It is good until the next call.
	Status   *match.Status     `json:",omitzero"`
	Header   *match.Header     `json:",omitzero"`
	Outcomes []Outcome         `json:",omitzero"`
	Views    []json.RawMessage `json:",omitzero"`

	Move json.RawMessage `json:",omitzero"`
	// Canvas is good until the instance's next call.
	Canvas      *game.Canvas   `json:"-"`
	Controls    []game.Control `json:",omitzero"`
	MyTurn      bool           `json:",omitzero"`
	Typing      bool           `json:",omitzero"`
	TakesEscape bool           `json:",omitzero"`
	Preferences game.Settings  `json:",omitzero"`
	// FollowsViews answers a tick. See [Screen.FollowsViews].
	FollowsViews bool `json:"-"`

	Gauges []game.Gauge `json:",omitzero"`
	// Saved is nil if the file is not one that the game can import.
	Saved *game.Saved[json.RawMessage] `json:",omitzero"`
	Text  string                       `json:",omitzero"`
}

// Outcome is an event that was put to the rules, and what it sends out besides new views.
type Outcome struct {
	// Event is complete, ready for the record.
	Event match.Event
	match.Effects
}

// CopyContext puts in the reply those parts of a context that a screen may change.
func (r *Reply) CopyContext(c *game.Context) {
	r.Typing, r.TakesEscape, r.Preferences = c.Typing, c.TakesEscape, c.Preferences
}

func (r *Reply) err() error {
	switch {
	case r.Fault != nil:
		return r.Fault
	case r.Refusal != "":
		return r.Refusal
	}
	return nil
}
