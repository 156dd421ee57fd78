// Package table is Ludo as the universe runs it: the waiting room, whose seat may move,
// clocks and stand-ins, and the view. How pawns move is left to the engine, and it
// knows nothing of the screen.
package table

import (
	"errors"
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
)

// Rules are the universe's half of Ludo.
var Rules = game.Rules[State, Move, View]{
	Start: start, Join: join, Begin: begin, Move: move, Presence: presence, Leave: leave, Rejoin: rejoin,
	View: view, SameView: true,
}

// State is one table.
type State struct {
	options
	players []player // in the order that they joined
	game    engine.Game

	plays  int
	recent [8]Play // the newest is last

	// waiting is true from when everybody has left until the game goes on.
	waiting bool
	// ready is when a computer may make the move that is due.
	ready game.Time
	// finishingTurn is true if the computer has rolled for a person, and is to choose as well.
	finishingTurn bool
}

// player is a colour and who plays it. People at one keyboard share a seat: its owner
// comes first, and the others are guests.
type player struct {
	colour board.Colour
	seat   game.Seat
	// guest is a guest's name, and strategy a computer's.
	guest, strategy string
	rolls, captures int

	// These apply to the whole seat, and only the owner's are used.
	resigned bool
	timeouts int // in a row
	// replaced is true once everybody has been told that the computer moves for somebody who is not here.
	replaced bool
}

func (p *player) name(table game.Table) string {
	if p.guest != "" {
		return p.guest
	}
	return table.Name(p.seat)
}

func (p *player) ownsSeat() bool { return p.guest == "" }

func (p *player) isPerson() bool { return p.strategy == "" }

// playerOf returns the player of a colour, or nil.
func (s *State) playerOf(c board.Colour) *player {
	return s.find(func(p player) bool { return p.colour == c })
}

// owner returns a seat's own player, or nil.
func (s *State) owner(seat game.Seat) *player {
	return s.find(func(p player) bool { return p.seat == seat })
}

func (s *State) find(matches func(player) bool) *player {
	if at := slices.IndexFunc(s.players, matches); at >= 0 {
		return &s.players[at]
	}
	return nil
}

func start(s *State, step game.Step) (err error) {
	s.options, err = readOptions(step.Settings())
	return err
}

func move(s *State, step game.Step, seat game.Seat, m Move) error {
	switch {
	case s.owner(seat) == nil:
		return errors.New("you are not playing at this table")
	case !step.Begun():
		return s.applyOrder(step, seat, m.Order)
	case m.Do == "":
		return s.press(step, seat, m.Key)
	case m.Do == GoOn:
		return s.goOn(step, seat)
	case m.Do == TakeOver:
		return s.takeOver(step, seat)
	}
	return fmt.Errorf("the game has started, so %.20q is not a move now; press Enter to roll", m.Do)
}
