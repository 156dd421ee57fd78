package main

import (
	"encoding/json"
	"fmt"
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
	runs, won, unfinished, deaths, livesSpent int
	time                                      game.Time
	lostOn                                    []int
}

// play adds one run, whose number is its seed. It asks the rules for views itself, as JSON would
// take most of the time.
func (t *tally) play(line trial, set []string) error {
	m, state, err := open(slices.Concat(set, []string{"map=" + line.layout, fmt.Sprint("seed=", t.runs)}), line.party)
	if err != nil {
		return err
	}
	for _, h := range state.Heroes {
		if line.gift != "" {
			h.Gifts = append(h.Gifts, line.gift)
		}
	}
	r := rand.New(rand.NewPCG(uint64(t.runs), 0))
	level, rounds := 1, 0
	for now := game.Time(0); m.Result() == nil && rounds < mostRounds && err == nil; now, rounds = now+roundTime, rounds+1 {
		if state.Level.Number != level {
			level, rounds = state.Level.Number, 0
		}
		err = t.playRound(m, state, now, line.strategy, r)
	}
	t.finish(m.Result(), state.View(m, game.Spectator))
	t.time += m.Now()
	return err
}

func (t *tally) playRound(m *match.Match, state *rules.State, now game.Time, choose strategy, r *rand.Rand) error {
	if due, ok := m.Due(); ok && due <= now {
		if _, err := m.Apply(&match.Event{Kind: match.Wake, Time: now}); err != nil {
			return err
		}
	}
	for _, h := range state.Heroes {
		if m.Result() != nil || h.Fallen() {
			continue
		}
		if move, ok := choose(state.View(m, h.Seat), h.Seat, r); ok {
			if err := apply(m, now, h.Seat, move); err != nil {
				return err
			}
		}
		if h.Fallen() {
			t.deaths++
		}
	}
	return nil
}

func (t *tally) finish(result *game.Result, last wire.View) {
	t.runs++
	t.livesSpent += last.Lives.Of - last.Lives.Left
	switch {
	case result == nil:
		t.unfinished++
	case result.Scores[0].Won:
		t.won++
	default:
		t.lostOn = append(t.lostOn, slices.Repeat([]int{0}, max(0, last.Level-len(t.lostOn)))...)
		t.lostOn[last.Level-1]++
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
