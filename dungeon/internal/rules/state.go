// Package rules is the universe's half of the dungeon. It handles a table's events: arrivals,
// moves, alarms, deaths and the stairs. It knows no screen and no strategy.
//
// Nothing happens until a hero acts. A monster hunts one hero, acts only when that hero
// acts, and harms nobody else. So no player ever waits for another. Start reading at
// [State.Move], and then package turn.
package rules

import (
	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Rules are the universe's half of the dungeon.
var Rules = game.Rules[State, wire.Move, wire.View]{
	Start: (*State).Start, Join: (*State).Join, Move: (*State).Move, Presence: (*State).Presence,
	Leave: (*State).Leave, Rejoin: (*State).Rejoin, Wake: (*State).Wake, View: (*State).View,
	ViewRate: 20, Version: 2,
}

// State is one run through the dungeon.
type State struct {
	board.Board
	mode        mode
	pace, seats int
	over        bool
}

// A mode is the part of the rules that says how heroes share a dungeon. There are two, [apart]
// and [together], and all the other rules serve both. See [State.readSettings].
type mode interface {
	// layOut makes a level for the heroes who are present, and puts them on it.
	layOut(s *State, step game.Step, number int)
	// admit puts a newcomer on the level, which may grow for them.
	admit(s *State, step game.Step, h *board.Hero)
	// fall is called when a hero dies, and comeBack when nobody has revived them in time.
	fall(s *State, step game.Step, h *board.Hero)
	comeBack(s *State, step game.Step, h *board.Hero)
	// revive raises a fallen friend if a hero's action can, and reports whether it did.
	revive(s *State, step game.Step, h, friend *board.Hero) bool
	raiseGuardian(s *State, step game.Step)
	// offerGifts is called whenever a hero may have earned one.
	offerGifts(s *State, step game.Step, h *board.Hero)
	// addToView adds what only this mode has.
	addToView(s *State, table game.Table, v *wire.View)
}

// Start reads the settings and lays out the first level.
func (s *State) Start(step game.Step) error {
	if err := s.readSettings(step.Settings(), step.Version()); err != nil {
		return err
	}
	s.mode.layOut(s, step, 1)
	return nil
}

// finish ends the run. The team wins or loses together.
func (s *State) finish(step game.Step, won bool, text string) {
	scores := make([]game.Score, len(s.Heroes))
	for i, h := range s.Heroes {
		scores[i] = game.Score{Seat: h.Seat, Score: h.Score, Won: won && !h.Gone}
	}
	s.over = true
	step.Finish(text, scores...)
}
