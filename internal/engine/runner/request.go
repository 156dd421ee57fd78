package runner

import (
	"encoding/json"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
)

// Request is one call of a game's code. Apart from the last two, exactly one field is set.
type Request struct {
	// These start and play the instance's match. See the methods of [Match].
	Open, Reopen *match.Header
	Apply        *match.Event
	Replay       []match.Event
	Advance      *game.Time
	Views        []game.Seat
	State        bool `json:",omitzero"`

	// Screen is for the instance's screen.
	Screen *ScreenRequest

	// These keep nothing in the instance.
	Computer  *ComputerRequest
	Progress  json.RawMessage
	Import    []byte
	Default   *DefaultRequest
	CheckFile *FileRequest

	// ThenViews goes with Apply. It asks for these seats' views if the event is accepted.
	ThenViews []game.Seat `json:",omitzero"`
	// Seed is the computer player's randomness, for Advance and Computer.
	Seed uint64
}

// ScreenRequest calls one of a screen's handlers. Apart from Context, one field is set.
type ScreenRequest struct {
	Context game.Context

	Update, Mail   json.RawMessage
	Key            *game.Key
	Click          *Point
	Tick, Controls bool
	// Draw is the size of the canvas.
	Draw *Point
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
	Refusal match.Refusal
	Fault   *Fault

	// Status is the match after any request that may have changed it.
	Status   *match.Status
	Header   *match.Header
	Outcomes []Outcome
	Views    []json.RawMessage

	Move json.RawMessage
	// Canvas is good until the instance's next call.
	Canvas      *game.Canvas
	Controls    []game.Control
	Typing      bool
	Preferences game.Settings

	Gauges []game.Gauge
	// Saved is nil if the file is not one that the game can import.
	Saved *game.Saved[json.RawMessage]
	Text  string
}

// Outcome is an event that was put to the rules, and what it sends out besides new views.
type Outcome struct {
	// Event is complete, ready for the record.
	Event match.Event
	match.Effects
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
