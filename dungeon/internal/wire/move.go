// Package wire is what the dungeon's rules and its worlds say to each other: the move
// and the view. It knows neither the rules' state nor the screen.
package wire

import (
	"encoding/json"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/game"
)

// The keys that are moves, besides those that step.
const (
	Strike  game.Key = "e"
	Explore game.Key = "x"
	Descend game.Key = ">"
	Heal    game.Key = "h"
	Mark    game.Key = "m"
	// Travel takes one step towards [Move.To].
	Travel game.Key = "g"

	// The tools are not on z or q, which walk on a French keyboard.
	FirstTool  game.Key = "c"
	SecondTool game.Key = "v"
	FirstGift  game.Key = "1"
	SecondGift game.Key = "2"
	ThirdGift  game.Key = "3"
)

// ToolKeys use [You.Tools], and GiftKeys pick from [You.Offer], in order.
var (
	ToolKeys = []game.Key{FirstTool, SecondTool}
	GiftKeys = []game.Key{FirstGift, SecondGift, ThirdGift}
)

// Move is a key. Plain ones travel as a bare string, like "left".
type Move struct {
	Key game.Key `json:"key"`
	// To is the tile to travel to, to mark, or to aim a tool at.
	To *terrain.Point `json:"to,omitempty"`
	// Repeat is true if the player did not choose this step: a key is held down, or a
	// journey goes on. The rules ignore such a step once there is danger. They see the
	// danger before the world does, so steps that were already sent do no harm.
	Repeat bool `json:"repeat,omitempty"`
}

// fullMove is a Move without its methods, for the JSON object.
type fullMove Move

// MarshalJSON writes just the key if the move has no other field.
func (m Move) MarshalJSON() ([]byte, error) {
	if m.To == nil && !m.Repeat {
		return json.Marshal(m.Key)
	}
	return json.Marshal(fullMove(m))
}

// UnmarshalJSON reads a bare key or an object.
func (m *Move) UnmarshalJSON(data []byte) error {
	*m = Move{}
	if len(data) > 0 && data[0] == '"' {
		return json.Unmarshal(data, &m.Key)
	}
	return json.Unmarshal(data, (*fullMove)(m))
}

// Direction returns the way that a lower-case key steps, if it does.
func Direction(key game.Key) (terrain.Point, bool) {
	switch key {
	case "w", game.KeyUp:
		return terrain.North, true
	case "d", game.KeyRight:
		return terrain.East, true
	case "s", game.KeyDown:
		return terrain.South, true
	case "a", game.KeyLeft:
		return terrain.West, true
	}
	return terrain.Point{}, false
}

// StepKeys has the key for each of [terrain.Directions].
var StepKeys = [4]game.Key{game.KeyUp, game.KeyRight, game.KeyDown, game.KeyLeft}
