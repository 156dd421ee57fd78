// Package table is Ludo as the universe runs it: the waiting room, whose seat may move,
// clocks and stand-ins, and the view. How pawns move is left to the engine, and it
// knows nothing of the screen.
package table

import (
	"errors"
	"fmt"

	"github.com/universe/universe/game"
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
	players
	game engine.Game

	plays  int
	recent [8]Play // the newest is last

	// waiting is true from when everybody has left until the game goes on.
	waiting bool
	// ready is when a computer may make the move that is due.
	ready game.Time
	// finishingTurn is true if the computer has rolled for a person, and is to choose as well.
	finishingTurn bool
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
