package world_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
)

// raceView is the whole of the tests' game, in which the first to take enough steps wins.
// The real games would change these tests' screens whenever they were improved.
type raceView struct {
	Names []string
	Steps []int
	Goal  int
}

type raceWorld = game.World[struct{}, raceView]

var race = game.Game[raceView, game.Key, raceView, struct{}]{
	Name: "race", Title: "Race", Summary: "Step to the goal before the others.",
	Instructions: game.Instructions{
		Objective: "Be the first to reach the goal.", Scoring: "A point a step.",
		Legend:   []game.Symbol{{Glyph: "●", Style: game.Style{FG: game.Green}, Meaning: "a step that was taken"}},
		Controls: []game.Control{{Keys: []game.Key{game.KeySpace}, Does: "step"}},
	},
	Settings: []game.Setting{{Name: "goal", Default: "3", Min: 1, Max: 900, Help: "The steps that win."}},
	Preferences: []game.Setting{
		{Name: "mark", Default: "dots", Choices: []string{"dots", "crosses"}, Help: "How steps are drawn."},
		{Name: "banner", Help: "A file with a cheer.", File: func(content []byte) error {
			if len(content) > 20 {
				return errors.New("a cheer has at most 20 letters")
			}
			return nil
		}},
	},
	Rules: game.Rules[raceView, game.Key, raceView]{
		Start: func(s *raceView, step game.Step) error {
			if s.Goal = step.Settings().Int("goal"); s.Goal == 13 {
				return errors.New("13 is unlucky; choose 12 or 14")
			}
			step.Begin()
			return nil
		},
		Join: func(s *raceView, step game.Step, seat game.Seat) error {
			s.Names, s.Steps = append(s.Names, step.Name(seat)), append(s.Steps, 0)
			return nil
		},
		Move: moveInRace,
		View: func(s *raceView, _ game.Table, _ game.Seat) raceView { return *s },
	},
	Screen:   game.Screen[struct{}, game.Key, raceView]{Draw: drawRace, Key: raceKey, Narrow: true},
	Computer: func(raceView, game.Seat, *rand.Rand) (game.Key, bool) { return game.KeySpace, true },
}

func moveInRace(s *raceView, step game.Step, seat game.Seat, key game.Key) error {
	if key != game.KeySpace && key != "!" {
		return errors.New("press Space")
	}
	step.Announce("%s steps.", step.Name(seat))
	if s.Steps[seat]++; s.Steps[seat] == s.Goal || key == "!" {
		var scores []game.Score
		for i, steps := range s.Steps {
			scores = append(scores, game.Score{Seat: game.Seat(i), Score: steps, Won: game.Seat(i) == seat})
		}
		step.Finish(step.Name(seat)+" wins.", scores...)
	}
	if key == "!" {
		step.Dismiss(seat, "you took a short cut")
	}
	return nil
}

func raceKey(w *raceWorld, key game.Key) (game.Key, bool) {
	switch key {
	case "p":
		panic("a student's bug")
	case "m":
		w.Preferences["mark"] = "crosses"
		return "", false
	}
	return key, true
}

func drawRace(w *raceWorld, c *game.Canvas) {
	width, height := c.Size()
	inside := c.Box(game.Style{})
	inside.Text(1, 0, fmt.Sprintf("canvas %dx%d, goal %d, seat %d %s", width, height, w.View.Goal, w.Seat, w.Files["banner"]), game.Style{})
	mark := map[string]string{"dots": "●", "crosses": "x"}[w.Preferences["mark"]]
	for i, name := range w.View.Names {
		inside.Text(1, i+2, fmt.Sprintf("%s has %d %s", name, w.View.Steps[i], strings.Repeat(mark, min(w.View.Steps[i], 9))), game.Style{FG: game.Green})
	}
}

// duel needs two players, and secret is a game that only the universe has.
var duel, secret = func() (duel, secret *runner.Game) {
	g := race
	g.Name, g.Title, g.Summary, g.Seats, g.Preferences, g.Screen.Narrow = "duel", "Duel", "A race for two.", 2, nil, false
	duel = runner.Compiled(g)
	g.Name, g.Title = "secret", "Secret"
	return duel, runner.Compiled(g)
}()

var games = runner.List{runner.Compiled(race), duel}
