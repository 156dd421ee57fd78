package match

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/settings"
)

// Format is the newest version of the record format, and the one that is written.
const Format = 1

// Record is all that ever happened at a table. It never holds a token, a code or a
// password, and does not say who owns a seat.
type Record struct {
	Header Header
	Events []Event
}

// Header is what a table was opened with.
type Header struct {
	Format int    `json:"format"`
	Game   string `json:"game"`
	// Rules is the rules' version, and Draft a digest of their draft.
	Rules int    `json:"rules"`
	Draft string `json:"draft,omitempty"`
	// Digest names the version of a packed game.
	Digest string `json:"digest,omitempty"`
	// Seed is 32 bytes in hex. It is secret until the game is over.
	Seed     string        `json:"seed"`
	Settings game.Settings `json:"settings"`
	// Rolls are used before any random roll, in tests and imported games.
	Rolls []int `json:"rolls,omitempty"`
	// Draws counts the random numbers that Start drew.
	Draws int `json:"draws,omitempty"`
	// File is a packed game's compressed file. Only a record that has left its universe has
	// it, so that it can be replayed anywhere.
	File []byte `json:"file,omitempty"`
}

// NewHeader checks the given settings and returns the header of a new table.
func NewHeader(g *anygame.Info, given map[string]string) (Header, error) {
	resolved, err := settings.Resolve(g.Settings, given)
	if err != nil {
		return Header{}, err
	}
	phrase := resolved[settings.Seed]
	if phrase == "" {
		phrase = rand.Text()
	}
	seed := sha256.Sum256([]byte(phrase))
	return Header{
		Format: Format, Game: g.Name, Rules: g.Version, Draft: g.Draft, Digest: g.Digest,
		Seed: hex.EncodeToString(seed[:]), Settings: resolved,
	}, nil
}

// Kind is what sort of thing happened.
type Kind string

// The kinds of event. A Join of a seat that was given up is a rejoin.
const (
	Join   Kind = "join"
	Move   Kind = "move"
	Away   Kind = "away"
	Back   Kind = "back"
	Leave  Kind = "leave"
	Wake   Kind = "wake"
	Rename Kind = "rename"
	// Timeout is a turn clock that ran out, in a game with a [game.Rules.Timeout].
	Timeout Kind = "timeout"
)

// Event is one thing that happened at a table.
type Event struct {
	Kind Kind      `json:"event"`
	Time game.Time `json:"time"`
	// Seat means nothing in a Wake.
	Seat game.Seat `json:"seat"`
	// Name is the player's, in a Join or a Rename.
	Name string          `json:"name,omitempty"`
	Move json.RawMessage `json:"move,omitempty"`
	// N is the number that the world gave its move, if any.
	N int64 `json:"n,omitempty"`
	// Computer marks a computer's Join, and a Move that the computer chose.
	Computer bool `json:"computer,omitempty"`
	// AddedBy marks the Join of a computer that a host asked for. N is then the host's.
	AddedBy *game.Seat `json:"addedBy,omitempty"`
	// TakesOver marks the Rename in which a person takes a computer's seat.
	TakesOver bool `json:"takesOver,omitempty"`

	// Draws and Result are filled in when the event is applied, and checked in a replay.
	Draws  int          `json:"draws,omitempty"`
	Result *game.Result `json:"result,omitempty"`
}
