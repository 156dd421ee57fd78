package anygame

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/universe/universe/game"
)

// WaitingRoom is what every world sees of a table that has not begun. It travels as the
// field "waitingRoom" of the game's own view, which older worlds can therefore still read.
type WaitingRoom struct {
	// Players are in the order that they came.
	Players []WaitingPlayer `json:"players"`
	// Least, Most and HostStarts are as [Info.SeatingFor] returns them.
	Least      int  `json:"least"`
	Most       int  `json:"most"`
	HostStarts bool `json:"hostStarts,omitempty"`
	// Host is [game.Spectator] while no person is present.
	Host game.Seat `json:"host"`
	// View is the game's own view, if that is not an object and so cannot take a field.
	View json.RawMessage `json:"view,omitempty"`
}

// WaitingPlayer is one player in a [WaitingRoom].
type WaitingPlayer struct {
	Seat     game.Seat `json:"seat"`
	Name     string    `json:"name"`
	Computer bool      `json:"computer,omitempty"`
	Away     bool      `json:"away,omitempty"`
}

// RoomMove is a move that the host makes in a [WaitingRoom]. The game's rules never see it.
type RoomMove struct {
	Action RoomAction `json:"waitingRoom"`
	// Seat is whom to remove.
	Seat *game.Seat `json:"seat,omitempty"`
}

// RoomAction is what a [RoomMove] does.
type RoomAction string

// The actions. The last two need a universe, which also takes them in a game's own waiting room.
const (
	StartGame    RoomAction = "start"
	AddComputer  RoomAction = "add-computer"
	RemovePlayer RoomAction = "remove"
	// StillHere is for anybody who has been idle, and so counts as away.
	StillHere RoomAction = "here"
)

const roomField = "waitingRoom"

// AddTo returns a game's view with the waiting room in it.
func (r WaitingRoom) AddTo(view json.RawMessage) (json.RawMessage, error) {
	if view[0] != '{' {
		r.View, view = view, json.RawMessage("{}")
	}
	room, err := json.Marshal(map[string]WaitingRoom{roomField: r})
	if err != nil || string(view) == "{}" {
		return room, err
	}
	return slices.Concat(view[:len(view)-1], []byte(","), room[1:]), nil
}

// SplitView undoes [WaitingRoom.AddTo]. The room is nil if the view has none.
func (i *Info) SplitView(view json.RawMessage) (own json.RawMessage, room *WaitingRoom) {
	if !i.UsesWaitingRoom() || !bytes.Contains(view, []byte(roomField)) {
		return view, nil
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(view, &fields) != nil || json.Unmarshal(fields[roomField], &room) != nil || room == nil {
		return view, nil
	}
	if room.View != nil {
		return room.View, room
	}
	delete(fields, roomField)
	own, _ = json.Marshal(fields) // which were JSON a moment ago
	return own, room
}
