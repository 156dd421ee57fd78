package rules

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

const (
	markLife   = 30 * game.Second
	mostMarks  = 8
	shoutPause = 5 * game.Second
)

type mark struct {
	wire.Spot
	until game.Time
}

// mark shows a tile to the team, and replaces this hero's earlier mark. It takes no turn.
func (s *State) mark(step game.Step, h *hero, at *terrain.Point) {
	if at == nil {
		at = &h.at
	}
	marks := slices.DeleteFunc(s.level.marks, func(m mark) bool { return m.Seat == h.seat })
	marks = append(marks, mark{wire.Spot{Seat: h.seat, Point: *at}, step.Now() + markLife})
	s.level.marks = marks[max(0, len(marks)-mostMarks):]
	if step.Now() >= h.nextMarkNews {
		h.nextMarkNews = step.Now() + shoutPause
		step.Announce("%s marks a spot. Press g to go there.", step.Name(h.seat))
	}
}
