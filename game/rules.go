package game

import "math/rand/v2"

// Seat is a player's place at a table. Seats are numbered from 0 in the order that
// they were taken, and a number is never given to somebody else.
type Seat int

// Spectator stands for everybody who only watches.
const Spectator Seat = -1

// Time is game time, in milliseconds since the table opened, or a span of it. It
// stands still while nobody seated is present.
type Time int64

// Units of [Time].
const (
	Millisecond Time = 1
	Second           = 1000 * Millisecond
)

// Rules are the universe's half of a game: one handler for each kind of event.
// Only Move and View are required.
//
// A handler refuses an event by returning an error, whose text tells the player what
// to do instead. It must not have changed the state by then. What it asked of the
// [Step] is dropped.
type Rules[S, M, V any] struct {
	// Start sets up a new table. It may refuse the settings.
	Start func(s *S, step Step) error
	// Join seats a person or a computer.
	Join func(s *S, step Step, seat Seat) error
	// Begin runs once, when the waiting ends and play begins. It is the place to deal cards
	// to the [Table.Players].
	Begin func(s *S, step Step)
	// Move plays a seat's move.
	Move func(s *S, step Step, seat Seat, move M) error
	// Presence hears that a person's connection has dropped, or is back. It also hears of a
	// latecomer who takes over a computer's seat, for which [Table.IsComputer] is then false.
	Presence func(s *S, step Step, seat Seat, present bool)
	// Leave hears that a seat was given up, also before play has begun. Without it, leaving
	// a waiting room frees the place, and leaving a game ends it: the others win.
	Leave func(s *S, step Step, seat Seat)
	// Rejoin gives a seat back to the person who gave it up, whether or not there is
	// room. Without it, they are a newcomer.
	Rejoin func(s *S, step Step, seat Seat) error
	// Wake runs when the alarm set by [Step.SetAlarm] is due.
	Wake func(s *S, step Step)
	// Timeout runs when a seat's turn clock runs out: see [Step.SetClock]. Without it, the
	// computer moves for that seat.
	Timeout func(s *S, step Step, seat Seat)
	// View returns all that a seat may know, and changes nothing. It is also asked before
	// play has begun, and for [Spectator], who may know only what every seat may.
	View func(s *S, table Table, seat Seat) V

	// SameView promises that every seat sees exactly what spectators see, so that
	// one view can be sent to all.
	SameView bool
	// ViewRate is the most views a second that a world is sent because of what others
	// do. Set it when many seats act at once; zero sends every view.
	ViewRate int
	// SecretMoves keeps moves off the teacher's projector, as for a sealed bid.
	SecretMoves bool

	// Version numbers the rules; zero means 1. Stored games must always replay. So to
	// change released rules, raise it, and keep the old rules for a lower [Table.Version].
	Version int
	// Draft is for rules that are still being written: any text that changes when
	// they do, such as their source without its comments. Tables opened under another draft
	// are set aside, and their players get fresh ones.
	Draft string
}

// Table is what the universe knows about a table, whatever the game.
//
// Only the universe implements it, and methods may be added.
type Table interface {
	// Now is the game time of the latest event.
	Now() Time
	// Settings are those that the table was opened with.
	Settings() Settings
	// Version is the [Rules.Version] that the table was opened under.
	Version() int
	// Seats counts the seats taken so far, including any that were given up since.
	Seats() int
	// Players returns the seats that are held now, in the order that their players came.
	// The numbers have gaps if somebody has left, as from a waiting room.
	Players() []Seat
	// Host is the first of the Players who is a person and is present, or else [Spectator].
	Host() Seat
	// Begun reports whether play has begun.
	Begun() bool
	// Deadline is the game time at which a seat's turn clock runs out, or 0 if it is not
	// running. Put it in a view, and a screen can count down to it from [Context.Now].
	Deadline(seat Seat) Time
	// Name is the name of a seat's player. The teacher can change it.
	Name(seat Seat) string
	// IsComputer reports whether a seat belongs to a computer.
	IsComputer(seat Seat) bool
	// IsPresent reports whether a seat's player is here now. Computers always are,
	// until they are dismissed.
	IsPresent(seat Seat) bool
}

// Step is one event's inputs and effects. Nothing that a handler asks of it reaches
// a world before the event is safely stored.
//
// Only the universe implements it, and methods may be added.
type Step interface {
	Table

	// Rand is this event's randomness, which is the same again in a replay. Do not
	// keep it for a later event.
	Rand() *rand.Rand
	// Roll throws a die, from 1 to sides. Tests and imported games can fix the rolls.
	Roll(sides int) int
	// ByComputer reports whether the computer chose this move, perhaps for a person.
	ByComputer() bool

	// Announce writes a line in everybody's log, spectators' too. It formats as
	// fmt.Sprintf does.
	Announce(format string, args ...any)
	// Tell writes a line in one seat's log.
	Tell(seat Seat, format string, args ...any)
	// Send mails data to one seat, as JSON. Mail is lost on a seat that is away:
	// whatever must survive a reconnect belongs in the view.
	Send(seat Seat, data any)
	// Defer and Hurry are for rules with a [Rules.ViewRate] that queue a move and play it
	// later. A mover's view is usually sent at once. Call Defer when the move is queued, as
	// there is nothing to see yet. Call Hurry when it is played, to send that seat's view.
	Defer()
	Hurry(seat Seat)

	// Begin ends the waiting, and calls [Rules.Begin]. In a game with [Seating] it also
	// closes the table to newcomers, and the universe calls it when the table is full.
	Begin()
	// SetRoom says whether newcomers may sit down. A new table has room.
	SetRoom(room bool)
	// Dismiss takes a seat away. Its world is sent done, and disconnected.
	Dismiss(seat Seat, reason string)
	// Finish ends the game. The text says how it ended.
	Finish(text string, scores ...Score)
	// SetRematch changes a setting for the table at which these players play again.
	SetRematch(setting, value string)

	// SetAlarm asks for [Rules.Wake] at a game time, in place of any earlier alarm.
	SetAlarm(at Time)
	// ClearAlarm cancels the alarm.
	ClearAlarm()

	// SetClock starts a seat's turn clock again, or stops it if the span is 0. The clock also
	// stops when that seat moves. If it runs out, see [Rules.Timeout].
	SetClock(seat Seat, span Time)

	// AddComputer adds a computer's seat, without calling [Rules.Join].
	AddComputer(name string) Seat
	// AskComputer has the computer move for a seat after a delay, in place of any
	// earlier request. The seat may be a person's. The request is forgotten when that seat moves.
	AskComputer(seat Seat, delay Time)
	// CancelComputer withdraws a seat's request.
	CancelComputer(seat Seat)
}

// Result is how a game ended.
type Result struct {
	Text   string  `json:"text"`
	Scores []Score `json:"scores"`
}

// Score is one player's part of a [Result].
type Score struct {
	Seat Seat `json:"seat"`
	// Name is filled in by the universe. Set it only for somebody who shares the seat
	// with its owner; such a score does not count towards the owner's high scores.
	Name  string `json:"name"`
	Score int    `json:"score"`
	Won   bool   `json:"won"`
}
