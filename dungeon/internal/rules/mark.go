package rules

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

const (
	markLife   = 30 * game.Second
	mostMarks  = 8
	shoutPause = 5 * game.Second
)

// mark shows a tile to the team, and replaces this hero's earlier mark. It takes no turn.
func (s *State) mark(step game.Step, h *board.Hero, at *terrain.Point) {
	if at == nil {
		at = &h.At
	}
	marks := slices.DeleteFunc(s.Level.Marks, func(m board.Mark) bool { return m.Seat == h.Seat })
	marks = append(marks, board.Mark{Spot: wire.Spot{Seat: h.Seat, Point: *at}, Until: step.Now() + markLife})
	s.Level.Marks = marks[max(0, len(marks)-mostMarks):]
	if step.Now() >= h.NextMarkNews {
		h.NextMarkNews = step.Now() + shoutPause
		step.Announce("%s marks a spot. Press g to go there.", step.Name(h.Seat))
	}
}
