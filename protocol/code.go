package protocol

// Code says why, for programs. People are shown the reason that comes with it.
type Code string

// The codes of [Refused].
const (
	BadMessage   Code = "bad-message"  // not JSON, an unknown type, or a field of the wrong kind
	BadProtocol  Code = "bad-protocol" // another version of the protocol
	BadName      Code = "bad-name"     // a player's or a table's name cannot be used
	NameTaken    Code = "name-taken"   // only with [Register.ExactName]
	BadPassword  Code = "bad-password" // the password is missing or wrong
	BadCode      Code = "bad-code"     // no player has that name and return code
	BadSettings  Code = "bad-settings" // a setting is unknown, out of range or impossible
	BadMove      Code = "bad-move"     // the rules refused the move
	Unregistered Code = "unregistered" // register first
	Closed       Code = "closed"       // the teacher has closed registration
	NoGame       Code = "no-game"      // the universe has no such game
	NoTable      Code = "no-table"     // there is no such table
	NoSeat       Code = "no-seat"      // the seat is somebody else's, or the world has none
	NoRoom       Code = "no-room"      // the table takes no newcomers
	NotOver      Code = "not-over"     // only a finished game has a public record or a successor
	TableOver    Code = "over"         // the game has ended
	TablePaused  Code = "paused"       // the teacher has paused the table
	TableBroken  Code = "broken"       // the game's rules failed
	Muted        Code = "muted"        // the teacher has muted the player
	TooFast      Code = "too-fast"     // too many messages or guesses; wait and try again
	OverLimit    Code = "limit"        // some other limit was reached
	NotSaved     Code = "not-saved"    // the universe could not write to its disk
)

// The codes of [Done].
const (
	Dismissed Code = "dismissed" // the rules took the seat away
	Replaced  Code = "replaced"  // the player has connected from somewhere else
	Removed   Code = "removed"   // the teacher removed the player; also refuses their token
)
