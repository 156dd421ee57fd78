package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
)

// Table is one line of the lobby.
type Table struct {
	Table string `json:"table"`
	Game  string `json:"game"`
	// Digest names the version of a packed game.
	Digest string `json:"digest,omitempty"`
	// Players are the names of those who hold a seat, computers too.
	Players []string `json:"players"`
	Status  Status   `json:"status"`
	// Room is true if a newcomer may sit down.
	Room bool `json:"room"`
	// Present counts the seated people who are there now, and Watching the spectators.
	Present  int `json:"present"`
	Watching int `json:"watching"`
	// Settings are those that differ from the defaults, including a chosen seed.
	Settings Settings `json:"settings,omitempty"`
	// Seat is the player's own seat there, if any.
	Seat *game.Seat `json:"seat,omitempty"`
	// Unclaimed are the seats of an imported game that have no owner yet.
	Unclaimed []Unclaimed `json:"unclaimed,omitempty"`
	// Updated is when the table was last active, in Unix seconds.
	Updated int64 `json:"updated"`
	// MorePlayers counts those left out of Players, to keep the line short.
	MorePlayers int `json:"morePlayers,omitempty"`
	// Private tables are listed only for those who have a seat there.
	Private bool `json:"private,omitempty"`
}

// Unclaimed is a seat that anybody may take with [Join.Seat].
type Unclaimed struct {
	Seat game.Seat `json:"seat"`
	Name string    `json:"name"`
}

// HighScore is one player's figures for one game. Seeded and imported games earn none.
type HighScore struct {
	Game   string `json:"game"`
	Name   string `json:"name"`
	Best   int    `json:"best"`
	Wins   int    `json:"wins"`
	Played int    `json:"played"`
}

// Status is how far a table has got.
type Status string

// The statuses. Only the teacher pauses a table.
const (
	Waiting Status = "waiting"
	Playing Status = "playing"
	Paused  Status = "paused"
	Over    Status = "over"
	Broken  Status = "broken"
	// Idle is only in the lobby. It is an unfinished table that everybody has left.
	Idle Status = "idle"
)

// Settings are a table's settings by name. On the wire a value may be a string, a
// number or a boolean.
type Settings map[string]string

// UnmarshalJSON reads each value as its text.
func (s *Settings) UnmarshalJSON(data []byte) error {
	var values map[string]any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if decoder.Decode(&values) != nil {
		return errors.New(`"settings" must be an object`)
	}
	*s = make(Settings, len(values))
	for name, value := range values {
		switch value := value.(type) {
		case string:
			(*s)[name] = value
		case bool:
			(*s)[name] = strconv.FormatBool(value)
		case json.Number:
			// A whole number keeps all its digits, and 10.0 becomes one.
			(*s)[name] = value.String()
			if float, err := value.Float64(); err == nil && strings.ContainsAny(value.String(), ".eE") {
				(*s)[name] = strconv.FormatFloat(float, 'f', -1, 64)
			}
		default:
			return fmt.Errorf("the setting %q must be a string, a number or a boolean", name)
		}
	}
	return nil
}
