package table

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/engine"
)

// Move is a key, which travels as a bare string like "enter" or "2", or else an
// [Order], which travels as an object.
type Move struct {
	Key game.Key
	Order
}

// Order is a move that is about the table and not the board.
type Order struct {
	Do Action `json:"do"`
	// Player is the colour of the player concerned, if that is not the sender.
	Player   string `json:"player,omitempty"`
	Colour   string `json:"colour,omitempty"`
	Name     string `json:"name,omitempty"`
	Strategy string `json:"strategy,omitempty"`
	// Room and Seat make it a move of the common waiting room too. A universe that knows
	// those carries it out itself, and the rules never see it.
	Room string     `json:"waitingRoom,omitempty"`
	Seat *game.Seat `json:"seat,omitempty"`
}

// Action is what an [Order] does.
type Action string

// The actions. The last two are for a game that has started, and the rest come before.
const (
	PickColour  Action = "colour"
	AddComputer Action = "add-computer"
	AddPerson   Action = "add-person"
	Rename      Action = "rename"
	Remove      Action = "remove"
	Begin       Action = "start"
	GoOn        Action = "go-on"
	TakeOver    Action = "take-over"
)

// Roll is the move that throws the die.
var Roll = Move{Key: game.KeyEnter}

// Pick returns the move that chooses a pawn.
func Pick(pawn engine.Pawn) Move { return Move{Key: game.Key(strconv.Itoa(pawn.Number()))} }

// Do returns the move for an action that needs no details.
func Do(action Action) Move { return Move{Order: Order{Do: action}} }

// PawnOf returns the pawn that a key stands for, if any.
func PawnOf(key game.Key) (engine.Pawn, bool) {
	if len(key) != 1 || key[0] < '1' || key[0] >= '1'+engine.PawnsEach {
		return 0, false
	}
	return engine.Pawn(key[0] - '1'), true
}

// MarshalJSON implements [json.Marshaler].
func (m Move) MarshalJSON() ([]byte, error) {
	if m.Do == "" {
		return json.Marshal(m.Key)
	}
	return json.Marshal(m.Order)
}

// UnmarshalJSON implements [json.Unmarshaler]. It also takes a pawn as a number.
func (m *Move) UnmarshalJSON(raw []byte) error {
	*m = Move{}
	var err error
	switch {
	case string(raw) == `"enter"`: // the commonest move needs no parsing
		*m = Roll
	case len(raw) == 1:
		m.Key = game.Key(raw)
	case len(raw) > 0 && raw[0] == '{':
		err = json.Unmarshal(raw, &m.Order)
	default:
		err = json.Unmarshal(raw, &m.Key)
	}
	if err != nil {
		return fmt.Errorf(`%.60s is not a move in Ludo; send "enter" to roll, or a pawn's number`, raw)
	}
	return nil
}
