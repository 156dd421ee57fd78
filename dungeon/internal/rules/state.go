// Package rules is the universe's half of the dungeon. One set of rules serves both
// maps. It knows no screen and no strategy.
//
// Nothing happens until a hero acts. A monster hunts one hero, acts only when that hero
// acts, and harms nobody else. So no player ever waits for another. Start reading at
// [State.Move], and then turn.go.
package rules

import (
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Rules are the universe's half of the dungeon.
var Rules = game.Rules[State, wire.Move, wire.View]{
	Start: (*State).Start, Join: (*State).Join, Move: (*State).Move, Presence: (*State).Presence,
	Leave: (*State).Leave, Rejoin: (*State).Rejoin, Wake: (*State).Wake, View: (*State).View,
	ViewRate: 20,
}

// State is one run through the dungeon.
type State struct {
	options
	level  level
	heroes []*hero // by seat
	// flashes are the recent effects to show on the map, oldest first.
	flashes    []flash
	flashCount int
	over       bool

	eye    terrain.Eye    `gametest:"-"`
	search terrain.Search `gametest:"-"`
}

type hero struct {
	seat          game.Seat
	at            terrain.Point
	sight         terrain.Sight
	health, score int
	gear          catalogue.Gear
	potions       int
	kills         int
	// purse is the part of the score that came from loot, which a thief can take.
	purse int

	// away is true if the player is idle or disconnected, or has given up the seat.
	away, connected, gone bool
	// idleSince is when the player last pressed a key. Time spent alone or fallen does not count as
	// idle.
	idleSince game.Time
	// returns is when a fallen hero comes back, and cause is what killed them.
	returns game.Time
	cause   string
	// revivedOn is the last level on which a friend revived this hero.
	revivedOn int

	// ready is the earliest time for the hero's next action. pending is an action that came too soon.
	ready   game.Time
	pending *wire.Move
	// nextMarkNews is when a mark may next be written in everybody's log.
	nextMarkNews game.Time
	journey
}

func (h *hero) fallen() bool { return h.health <= 0 }

// active reports whether the hero is in the dungeon, as far as monsters are concerned.
func (h *hero) active() bool { return !h.away && !h.fallen() }

// Start reads the settings and lays out the first level.
func (s *State) Start(step game.Step) (err error) {
	if s.options, err = readOptions(step.Settings()); err != nil {
		return err
	}
	s.level = newLevel(s.plan, 1, 1, step.Rand())
	return nil
}

// count returns the number of heroes that pass a test.
func (s *State) count(is func(*hero) bool) int {
	n := 0
	for _, h := range s.heroes {
		if is(h) {
			n++
		}
	}
	return n
}

func (s *State) seated() int { return s.count(func(h *hero) bool { return !h.gone }) }

func (s *State) present() int { return s.count(func(h *hero) bool { return !h.away }) }

func (s *State) connected() int { return s.count(func(h *hero) bool { return h.connected }) }

// finish ends the run. The team wins or loses together.
func (s *State) finish(step game.Step, won bool, text string) {
	scores := make([]game.Score, len(s.heroes))
	for i, h := range s.heroes {
		scores[i] = game.Score{Seat: h.seat, Score: h.score, Won: won && !h.gone}
	}
	s.over = true
	step.Finish(text, scores...)
}
