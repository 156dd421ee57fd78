package table

import (
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
)

// View is what everybody sees: Ludo has no secrets. It is sent after every move, so
// whatever has its usual value is left out.
type View struct {
	// Turn is a colour, and is empty before the start and after the end.
	Turn string `json:"turn"`
	// Die is the last roll.
	Die int `json:"die"`
	// Movable has the pawns' numbers while a choice is due.
	Movable []int `json:"movable"`
	// Players are in the order that they joined.
	Players []Player `json:"players"`
	// Standing has colours, winner first.
	Standing []string     `json:"standing"`
	Rules    engine.Rules `json:"rules,omitzero"`

	// Plays counts all that there have been, and Recent has the last few, oldest first.
	Plays  int    `json:"plays"`
	Recent []Play `json:"recent"`
	// Deadline is when the turn's clock runs out, and Clock how long it runs in all.
	Deadline game.Time `json:"deadline,omitempty"`
	Clock    game.Time `json:"clock,omitempty"`
	// Waiting is true while a continued game waits for people to come back.
	Waiting bool `json:"waiting,omitempty"`
	// Room is there until the game starts.
	Room *Room `json:"room,omitempty"`
}

// Room is the waiting room.
type Room struct {
	// Size is the number of players with which the game starts by itself.
	Size int `json:"size"`
	// Host is the seat that may add players and start.
	Host game.Seat `json:"host"`
	// Strategy is that of a computer which is given none.
	Strategy string `json:"strategy"`
}

// Player is one colour's player.
type Player struct {
	Colour string                           `json:"colour"`
	Name   string                           `json:"name"`
	Seat   game.Seat                        `json:"seat"`
	Pawns  [engine.PawnsEach]board.Position `json:"pawns"`
	// Strategy is set for a computer.
	Strategy string `json:"strategy,omitempty"`
	// Guest is true of a person at the keyboard of the seat's owner.
	Guest bool `json:"guest,omitempty"`
	// Absence says why the computer stands in for a person.
	Absence Absence `json:"absence,omitempty"`
	// Rolls and Captures are filled in at the end.
	Rolls    int `json:"rolls,omitempty"`
	Captures int `json:"captures,omitempty"`
}

func view(s *State, table game.Table, _ game.Seat) View {
	v := View{
		Die: s.game.Die, Movable: s.game.Due.Numbers(), Players: make([]Player, len(s.players)),
		Standing: make([]string, len(s.game.Standing())), Rules: s.rules,
		Plays: s.plays, Recent: s.recent[len(s.recent)-min(s.plays, len(s.recent)):],
	}
	for i, c := range s.game.Standing() {
		v.Standing[i] = c.String()
	}
	for i := range s.players {
		p := &s.players[i]
		v.Players[i] = Player{
			Colour: p.colour.String(), Name: p.name(table), Seat: p.seat, Pawns: s.game.Pawns[p.colour],
			Strategy: p.strategy, Guest: p.guest != "", Absence: s.absence(table, p.seat),
		}
		if s.game.Over() {
			v.Players[i].Rolls, v.Players[i].Captures = p.rolls, p.captures
		}
	}
	switch {
	case !table.Begun():
		v.Room = &Room{Size: s.size, Host: table.Host(), Strategy: s.strategy}
	case !s.game.Over():
		v.Turn, v.Waiting = s.game.Turn.String(), s.waiting
		if v.Deadline = table.Deadline(s.current().seat); v.Deadline > 0 {
			v.Clock = s.clock
		}
	}
	return v
}

// Side returns the player's colour.
func (p Player) Side() board.Colour { return ColourOf(p.Colour) }

// ColourOf reads a colour in a view. Only a faulty universe sends an unknown one, which
// is taken for red so that a world can carry on.
func ColourOf(name string) board.Colour {
	c, _ := board.ParseColour(name)
	return c
}

// Player returns the player of a colour, or false if it is free.
func (v *View) Player(c board.Colour) (Player, bool) {
	at := slices.IndexFunc(v.Players, func(p Player) bool { return p.Colour == c.String() })
	if at < 0 {
		return Player{}, false
	}
	return v.Players[at], true
}

// Current returns the player whose turn it is, or false if it is nobody's.
func (v *View) Current() (Player, bool) {
	if v.Turn == "" {
		return Player{}, false
	}
	return v.Player(ColourOf(v.Turn))
}

// Layout returns the pawns and their rules.
func (v *View) Layout() engine.Layout {
	layout := engine.Layout{Rules: v.Rules}
	for _, p := range v.Players {
		layout.Pawns[p.Side()] = p.Pawns
	}
	return layout
}

// Due returns the pawns that [View.Movable] lists.
func (v *View) Due() engine.PawnSet {
	var due engine.PawnSet
	for pawn := range engine.Pawn(engine.PawnsEach) {
		if slices.Contains(v.Movable, pawn.Number()) {
			due = due.With(pawn)
		}
	}
	return due
}

// Play is a roll or a choice, for a world to animate. To keep views small it is a
// number of three digits: the colour from 1 to 4, the die, and the [Outcome].
type Play int16

// Outcome is the number of the pawn that moved, or else why none did.
type Outcome int

// The outcomes in which no pawn moves.
const (
	NoMove Outcome = 0
	// ChoiceDue is followed by a second [Play] of the same roll, with the choice.
	ChoiceDue Outcome = 5
	ThirdSix  Outcome = 6
)

func playOf(c board.Colour, die int, outcome Outcome) Play {
	return Play(100*(int(c)+1) + 10*die + int(outcome))
}

// Colour returns who played.
func (p Play) Colour() board.Colour { return board.Colour(p/100-1) % 4 }

// Die returns what was rolled.
func (p Play) Die() int { return int(p / 10 % 10) }

// Outcome returns what came of the roll.
func (p Play) Outcome() Outcome { return Outcome(p % 10) }

// Pawn returns the pawn that moved, if one did.
func (p Play) Pawn() (engine.Pawn, bool) {
	return engine.Pawn(p.Outcome() - 1), p.Outcome() > NoMove && p.Outcome() < ChoiceDue
}
