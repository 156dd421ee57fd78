// Package protocol defines the messages between a world and a universe.
//
// Each is one JSON object with a "type", sent as one WebSocket text frame at /ws.
// A client needs only [Register], [Join], [Move] and [View]. Unknown fields are
// ignored, and a world must tolerate unknown types, codes and statuses.
//
// This package knows no particular game: moves, views and mail data are raw JSON.
package protocol

import (
	"encoding/json"

	"github.com/universe/universe/game"
)

// Version is the protocol's version, sent in [Register].
const Version = 1

// Message is a value of one of this package's message types.
type Message interface {
	// Type is the message's "type" on the wire.
	Type() string
}

// Identify asks a universe who it is. It may be sent before [Register], so that a
// world can choose which token to send.
type Identify struct{}

// Register is a world's first message. A known token, or a name with its return
// code, is the same player again. An unknown token is a new player.
type Register struct {
	Protocol int    `json:"protocol"`
	Name     string `json:"name"`
	Token    string `json:"token,omitempty"`
	Code     string `json:"code,omitempty"`
	Password string `json:"password,omitempty"`
	// Patches lets the universe send a [Patch] in place of a whole view.
	Patches bool `json:"patches,omitempty"`
	// Packed says that the world can show any [Packed] game, so the teacher may send it to one.
	Packed bool `json:"packed,omitempty"`
	// History asks for a [History] whenever the world comes to a table or the lobby.
	History bool `json:"history,omitempty"`
	// ExactName has a new player refused with [NameTaken], where they would be given a number.
	ExactName bool `json:"exact,omitempty"`
	// Bot says that a new player is a program, whose high scores are listed apart.
	Bot bool `json:"bot,omitempty"`
	// Standings asks for a tournament's [Standings] as data, and not as text.
	Standings bool `json:"standings,omitempty"`
	// Lag asks for [Lag] as data, and promises that the world's timer obeys it.
	Lag bool `json:"lag,omitempty"`
}

// List asks for [Tables], and for updates whenever the world is in the lobby.
type List struct{}

// Join sits down at a table, returns to one's seat, or watches.
//
// With a Game alone it finds a public table with the same settings, or opens one.
// With a Table it goes there, and opens it if need be when a Game is given too.
type Join struct {
	Game     string   `json:"game,omitempty"`
	Table    string   `json:"table,omitempty"`
	Settings Settings `json:"settings,omitempty"`
	// Seat takes that seat if it is the player's own or has no owner. It never opens
	// a table or makes a seat.
	Seat *game.Seat `json:"seat,omitempty"`
	// Again leads from a finished Table to its one successor.
	Again bool `json:"again,omitempty"`
	Watch bool `json:"watch,omitempty"`
	// Private opens a table that the lobby does not list. With no Table, its name is a short code.
	Private bool `json:"private,omitempty"`
}

// Move is what a world sends on a key event.
type Move struct {
	Move json.RawMessage `json:"move"`
	// N numbers a seat's moves, rising. A move whose N is not above the highest so
	// far is a repeat: it changes nothing, and gets the current view.
	N *int64 `json:"n,omitempty"`
	// Table, if given, has the move refused should the teacher have just moved the
	// world somewhere else.
	Table string `json:"table,omitempty"`
}

// Say is chat for the world's table, or for the lobby.
type Say struct {
	Text string `json:"text"`
}

// Leave goes back to the lobby. The seat is kept unless Resign is true.
type Leave struct {
	Resign bool `json:"resign,omitempty"`
}

// Fetch asks for the [Record] of a finished game.
type Fetch struct {
	Table string `json:"table"`
}

// Identity answers [Identify].
type Identity struct {
	// Universe is a lasting id, and Title a name for people.
	Universe string   `json:"universe"`
	Title    string   `json:"title"`
	Protocol int      `json:"protocol"`
	Release  string   `json:"release"`
	Games    []string `json:"games"`
	// Packed describes those of the Games that are packed.
	Packed []Packed `json:"packed,omitempty"`
	// Password is true if [Register] needs one.
	Password bool `json:"password"`
}

// Welcome accepts a [Register]. A name in use is given a number.
type Welcome struct {
	Name  string `json:"name"`
	Token string `json:"token"`
	// Code is the return code, which with the name brings the player back anywhere.
	Code     string   `json:"code"`
	Universe string   `json:"universe"`
	Title    string   `json:"title"`
	Games    []string `json:"games"`
	// Packed describes those of the Games that are packed.
	Packed []Packed `json:"packed,omitempty"`
}

// Tables is the lobby: the player's own tables, and the most recently active others.
type Tables struct {
	Tables []Table `json:"tables"`
	// More counts the active tables that were left out.
	More int `json:"more,omitempty"`
	// Scores has each game's best players, and the player's own figures.
	Scores []HighScore `json:"scores,omitempty"`
	// BotScores has the same for players who registered as bots.
	BotScores []HighScore `json:"botScores,omitempty"`
	// Packed has the packed games on offer now, which replace those in [Welcome].
	Packed []Packed `json:"packed,omitempty"`
}

// Joined says where the world now is. A [View] follows. It comes unasked when the
// teacher moves people, and when two waiting rooms are merged.
type Joined struct {
	Table string    `json:"table"`
	Game  string    `json:"game"`
	Seat  game.Seat `json:"seat"`
	// Private is true at a table that the lobby does not list.
	Private bool `json:"private,omitempty"`
	// Digest names the version of a packed game that the table plays.
	Digest string `json:"digest,omitempty"`
	// Rules is the version of the table's rules, if it is above 1, and Draft is a digest of
	// rules that are still being written. By them a world can tell that its own game differs.
	Rules int    `json:"rules,omitempty"`
	Draft string `json:"draft,omitempty"`
	// N is the seat's highest accepted [Move.N]; the world counts on from it.
	N int64 `json:"n"`
}

// Loading says that a [Join] will take a moment, while a long record is replayed.
type Loading struct {
	Table string `json:"table"`
}

// View is all that the seat may know. Views are skipped only for newer ones.
type View struct {
	// Event counts the table's accepted events.
	Event int64 `json:"event"`
	// N is the seat's highest accepted [Move.N].
	N int64 `json:"n"`
	// Time is the game time when the view was made.
	Time   game.Time `json:"time"`
	Status Status    `json:"status"`
	// A message has either View or, if the world asked for them, a Patch to the text
	// of the previous view. The first after [Joined] is always whole.
	View   json.RawMessage `json:"view,omitempty"`
	Patch  Patch           `json:"patch,omitempty"`
	Result *game.Result    `json:"result,omitempty"`
}

// Mail is news for the log, or game data.
type Mail struct {
	Text string          `json:"text,omitempty"`
	Data json.RawMessage `json:"data,omitempty"`
	// Notice marks text about the table and its people that does not come from the game's rules.
	Notice bool `json:"notice,omitempty"`
}

// Said is chat.
type Said struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Teacher marks an announcement from the console, which no player can imitate.
	Teacher bool `json:"teacher,omitempty"`
}

// History is the latest chat and news of the place that the world has come to, oldest first.
// It replaces any that the world has of that place.
type History struct {
	// Lines with no Name are news from the rules.
	Lines []Said `json:"lines"`
}

// Left says that the world is back in the lobby: because it sent [Leave], or for
// the Reason given.
type Left struct {
	Table  string `json:"table"`
	Reason string `json:"reason,omitempty"`
}

// Renamed says that the teacher has changed the player's name.
type Renamed struct {
	Name string `json:"name"`
}

// Record answers [Fetch] with a record as JSON Lines.
type Record struct {
	Table string `json:"table"`
	Text  string `json:"text"`
}

// Refused says that a message changed nothing.
type Refused struct {
	Code Code `json:"code"`
	// Reason tells a person what to do.
	Reason string `json:"reason"`
	// Request is the type of the message that is refused, like "join". It is empty if what
	// was sent had none.
	Request string `json:"request,omitempty"`
	// N is the refused move's number, if it had one.
	N *int64 `json:"n,omitempty"`
}

// Error returns the reason, so that a refusal can be passed around as an error.
func (r Refused) Error() string { return r.Reason }

// Done is final: the universe closes the connection, and the world must not
// reconnect by itself.
type Done struct {
	Code   Code   `json:"code"`
	Reason string `json:"reason"`
}
