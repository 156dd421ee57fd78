// Package abi is the interface between a packed game and the program that runs it, the host.
// It is compiled into both. Files are kept for years, so it is a stored format: docs/packed.md
// describes it, and testdata/format-1.txt lists each name that may never change.
package abi

import (
	"bytes"
	"encoding/json"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/runner"
)

// Format is the version of this interface. A new field needs no new version, since both sides
// ignore the fields that they do not know.
const Format = 1

// Request is what the host sends: one line of JSON, and then any view for the screen. Outside the
// JSON, the view is read once and not twice.
type Request struct {
	runner.Request
	// Describe asks for the game's Info.
	Describe bool `json:",omitzero"`
	// SameFiles stands for a screen's Context.Files, which may be large, if they have not changed.
	SameFiles bool `json:",omitzero"`
	// Locate asks for a stack trace with a frame for each of some places in the code. The host
	// uses it to say where another instance was when it was stopped.
	Locate []Site `json:",omitzero"`
}

// Site is a place in WebAssembly code: a function, and one of its blocks.
type Site struct{ Function, Block uint32 }

// Reply is what the game answers: one line of JSON, and then the cells of any canvas.
type Reply struct {
	runner.Reply
	Info *Info `json:",omitzero"`
}

// Info is an [anygame.Info] with no functions in it.
type Info struct {
	anygame.Info
	Settings, Preferences []Setting
	// HasTick is false if ticks need not be sent to the screen.
	HasTick bool
}

// Setting is a [game.Setting] that only says which functions it has.
type Setting struct {
	game.Setting
	DefaultFrom, File bool
}

// Encode appends a request or a reply to a buffer, as a line of JSON.
func Encode[T Request | Reply](buffer *bytes.Buffer, message *T) error {
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false) // The rules must get the very bytes of a move.
	return encoder.Encode(message)
}
