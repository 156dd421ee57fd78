package main

import (
	"encoding/json"
	"math/rand/v2"
	"slices"

	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/dungeon/internal/rules"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/settings"
)

const (
	// Every hero acts once a round, at the default pace.
	roundTime = game.Second / 8
	// mostRounds is the number of rounds on one level after which a run is given up.
	mostRounds = 2000
)

// tally adds up runs.
type tally struct {
	won, unfinished, deaths int
	// levels counts the goals reached, and actions what all the heroes did to reach them.
	levels, actions int
	lostOn          []int
}

// play adds one run. It asks the rules for views itself, as JSON would take most of the time.
func (t *tally) play(set []string, party int, choose strategy, r *rand.Rand) error {
	m, state, err := open(set, party)
	if err != nil {
		return err
	}
	level, rounds, actions, reached := 1, 0, 0, false
	fallen := make([]bool, party)
	for now := game.Time(0); m.Result() == nil && rounds < mostRounds; now, rounds = now+roundTime, rounds+1 {
		if due, ok := m.Due(); ok && due <= now {
			if _, err := m.Apply(&match.Event{Kind: match.Wake, Time: now}); err != nil {
				return err
			}
		}
		for seat := game.Seat(0); int(seat) < party && m.Result() == nil; seat++ {
			view := state.View(m, seat)
			if view.Level != level {
				level, rounds, actions, reached = view.Level, 0, 0, false
			}
			if task := view.Goal.Task; !reached && (task == wire.TakeStairs || task == wire.KillGuardian) {
				reached, t.levels, t.actions = true, t.levels+1, t.actions+actions
			}
			if view.You.Health == 0 && !fallen[seat] {
				t.deaths++
			}
			fallen[seat] = view.You.Health == 0
			if move, ok := choose(view, seat, r); ok {
				actions++
				if err := apply(m, now, seat, move); err != nil {
					return err
				}
			}
		}
	}
	t.finish(m.Result(), level, actions, reached)
	return nil
}

func (t *tally) finish(result *game.Result, level, actions int, reached bool) {
	switch {
	case result == nil:
		t.unfinished++
	case result.Scores[0].Won:
		t.won++
		if !reached { // on the open grid, the goal is the end
			t.levels, t.actions = t.levels+1, t.actions+actions
		}
	default:
		t.deaths++
		t.lostOn = append(t.lostOn, slices.Repeat([]int{0}, max(0, level-len(t.lostOn)))...)
		t.lostOn[level-1]++
	}
}

func open(set []string, party int) (*match.Match, *rules.State, error) {
	var state *rules.State
	watched := dungeon.Game
	watched.Rules.Start = func(s *rules.State, step game.Step) error {
		state = s
		return s.Start(step)
	}
	g := anygame.Of(watched)
	given, err := settings.Parse(set)
	if err != nil {
		return nil, nil, err
	}
	header, err := match.NewHeader(&g.Info, given)
	if err != nil {
		return nil, nil, err
	}
	m, err := match.New(g, header)
	for seat := 0; err == nil && seat < party; seat++ {
		_, err = m.Apply(&match.Event{Kind: match.Join, Seat: game.Seat(seat), Name: "Hero"})
	}
	return m, state, err
}

func apply(m *match.Match, now game.Time, seat game.Seat, move wire.Move) error {
	raw, err := json.Marshal(move)
	if err == nil {
		_, err = m.Apply(&match.Event{Kind: match.Move, Time: now, Seat: seat, Move: raw})
	}
	return err
}
