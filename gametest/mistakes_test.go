package gametest_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
)

// beforeMove checks the dice game with one more thing done at the start of each move.
func beforeMove(extra func(d *dice, move string) error) func(*testing.T) {
	return changed(func(g *diceGame) {
		move := g.Rules.Move
		g.Rules.Move = func(d *dice, step game.Step, seat game.Seat, m string) error {
			if err := extra(d, m); err != nil {
				return err
			}
			return move(d, step, seat, m)
		}
	})
}

// beforeRoll is beforeMove for the moves that will be accepted.
func beforeRoll(extra func(d *dice)) func(*testing.T) {
	return beforeMove(func(d *dice, move string) error {
		if move == "r" {
			extra(d)
		}
		return nil
	})
}

func changed(change func(g *diceGame)) func(*testing.T) {
	return func(t *testing.T) {
		g := newDice()
		change(&g)
		gametest.Check(t, g, gametest.Trial[dice, string, dice]{})
	}
}

func viewing(view func(d *dice, seat game.Seat) dice) func(*testing.T) {
	return changed(func(g *diceGame) {
		g.Rules.SameView = true
		g.Rules.View = func(d *dice, _ game.Table, seat game.Seat) dice { return view(d, seat) }
	})
}

func typed[M, V any](t *testing.T) { gametest.Open(t, bare[M, V]()) }

// bare returns a game that has nothing but its types.
func bare[M, V any]() game.Game[int, M, V, int] {
	return game.Game[int, M, V, int]{
		Name: "typed", Seating: game.Seating{Least: 1, Most: 1},
		Rules: game.Rules[int, M, V]{
			Move: func(*int, game.Step, game.Seat, M) error { return nil },
			View: func(*int, game.Table, game.Seat) (v V) { return v },
		},
		Screen: game.Screen[int, M, V]{Draw: func(*game.World[int, V], *game.Canvas) {}},
	}
}

type partly struct{ Shown, secret int }

type partlyGame = game.Game[int, int, partly, int]

// newPartly returns a game whose only move is 7, which is also its view's secret.
func newPartly() partlyGame {
	g := bare[int, partly]()
	g.Rules.View = func(*int, game.Table, game.Seat) partly { return partly{1, 7} }
	g.Rules.Move = func(_ *int, _ game.Step, _ game.Seat, move int) error {
		if move != 7 {
			return errors.New("not that")
		}
		return nil
	}
	return g
}

func partlyHidden(change func(g *partlyGame)) func(*testing.T) {
	return func(t *testing.T) {
		g := newPartly()
		change(&g)
		gametest.Check(t, g, gametest.Trial[int, int, partly]{Moves: []int{7}, Seeds: 2})
	}
}

var trueNote = strings.ReplaceAll(`### Message table
| From | To | Message |
| --- | --- | --- |
| Ann | universe | '{"type":"join","game":"typed"}' |
| universe | Ann | '{"type":"view","view":{"Shown":1}}' |
| Ann | universe | '{"type":"move","move":7}' |
|universe|ann|'{"type":"view", "event":2}'|
`, "'", "`")

func noted(note string) func(*testing.T) {
	return func(t *testing.T) { gametest.CheckDesign(t, newPartly(), note) }
}

func impatient(test func(*testing.T)) func(*testing.T) {
	return func(t *testing.T) {
		*gametest.Patience = 300 * time.Millisecond
		test(t)
	}
}

func spin() {
	for n := 1; n != 0; {
		n |= n << 1
	}
}

type hidden struct{ x, y int } //nolint:unused // that nothing can use them is the mistake

var rollsAtAllTables int

var mistakes = map[string]struct {
	make func(*testing.T)
	told string
}{
	"global randomness": {beforeRoll(func(d *dice) { d.Rings += rand.IntN(6) }), "use step.Rand() or step.Roll()"},
	"map order": {beforeRoll(func(d *dice) {
		for n := range map[int]bool{1: true, 2: true} {
			d.Rings = 3*d.Rings + n
		}
	}), "sort the keys"},
	"a package variable": {beforeRoll(func(d *dice) { rollsAtAllTables++; d.Rings = rollsAtAllTables }), "a package variable"},
	"a change before a refusal": {beforeMove(func(d *dice, _ string) error { d.Rings++; return nil }),
		`changed the state and then refused (move "x": press r to roll)`},
	"a change before a refused join": {changed(func(g *diceGame) {
		g.Rules.Join = func(d *dice, _ game.Step, _ game.Seat) error { d.Rings++; return errors.New("full") }
	}), "Make every check first"},
	"a view with no exported fields": {typed[int, hidden], "the view has no exported fields in its type gametest_test.hidden"},
	"the same, deep in a view":       {typed[int, struct{ Rows map[string][]*hidden }], "with a capital letter"},
	"a move with no exported fields": {typed[hidden, int], "the move has no exported fields"},
	"a view that writes":             {viewing(func(d *dice, _ game.Seat) dice { d.Rings++; return dice{} }), "View must only read"},
	"a view that varies":             {viewing(func(*dice, game.Seat) dice { return dice{Total: rand.Int()} }), "two different views"},
	"a broken promise of SameView":   {viewing(func(_ *dice, seat game.Seat) dice { return dice{Total: int(seat)} }), "promise SameView"},
	"a view that forgets spectators": {changed(func(g *diceGame) {
		g.Rules.View = func(_ *dice, _ game.Table, seat game.Seat) dice { return make([]dice, 2)[seat] }
	}), "index out of range [-1]"},
	"a screen that forgets spectators": {changed(func(g *diceGame) {
		g.Screen.Draw = func(w *game.World[string, dice], _ *game.Canvas) { w.Local = make([]string, 2)[w.Seat] }
	}), "This was for a spectator"},
	"a computer that cheats": {changed(func(g *diceGame) {
		g.Computer = func(dice, game.Seat, *rand.Rand) (string, bool) { return "cheat", true }
	}), `the computer's move "cheat" was refused`},
	"an alarm that never lets time pass": {changed(func(g *diceGame) {
		g.Rules.Wake = func(_ *dice, step game.Step) { step.SetAlarm(step.Now()) }
	}), "time never moves on"},
	"no Begin": {changed(func(g *diceGame) {
		g.Rules.Join = func(_ *dice, step game.Step, seat game.Seat) error { step.SetRoom(seat == 0); return nil }
	}), "call step.Begin()"},
	"a Rules.Begin that nothing leads to": {changed(func(g *diceGame) { g.Rules.Begin = func(*dice, game.Step) {} }), "Give the game a Seating"},
	"an alarm with no Wake":               {changed(func(g *diceGame) { g.Rules.Wake = nil }), "has no Rules.Wake"},
	"controls with no Key":                {changed(func(g *diceGame) { g.Screen.Key = nil }), "has no Screen.Key"},
	"controls with no Key, and a Tick that does not read them": {changed(func(g *diceGame) {
		g.Screen.Key, g.Screen.Tick = nil, func(*game.World[string, dice]) (string, bool) { return "", false }
	}), "has no Screen.Key"},
	"one unexported field in a move": {func(t *testing.T) {
		gametest.Check(t, bare[partly, int](), gametest.Trial[int, partly, int]{})
	}, "the move's field partly.secret"},
	"one unexported field that the computer reads": {partlyHidden(func(g *partlyGame) {
		g.Computer = func(v partly, _ game.Seat, _ *rand.Rand) (int, bool) { return v.secret, true }
	}), "the computer needs the view's field partly.secret"},
	"one unexported field that the screen reads": {partlyHidden(func(g *partlyGame) {
		g.Screen.Draw = func(w *game.World[int, partly], c *game.Canvas) { c.Text(w.View.secret, 0, "x", game.Style{}) }
	}), "the screen needs the view's field partly.secret"},
	"one unexported field that makes the screen panic": {partlyHidden(func(g *partlyGame) {
		g.Screen.Draw = func(w *game.World[int, partly], _ *game.Canvas) { w.Local = 1 / w.View.secret }
	}), "the view's field partly.secret"},
	"a rule that never returns": {impatient(beforeRoll(func(*dice) { spin() })), "at mistakes_test.go:"},
	"a screen that never returns": {impatient(changed(func(g *diceGame) {
		g.Screen.Draw = func(*game.World[string, dice], *game.Canvas) { spin() }
	})), "at mistakes_test.go:"},
	"a computer that never returns": {impatient(changed(func(g *diceGame) {
		g.Computer = func(dice, game.Seat, *rand.Rand) (string, bool) { select {} }
	})), "at mistakes_test.go:"},
	"a note that says garbage":   {noted("garbage"), "no message table"},
	"a note with a wrong view":   {noted(strings.Replace(trueNote, `"Shown":1`, `"Shown":2`, 1)), `line 5: the universe did not send Ann`},
	"a note with a garbage row":  {noted(trueNote + "| Ann | universe | garbage |\n"), "line 8"},
	"a note with another game":   {noted(strings.Replace(trueNote, `"typed"`, `"sticks"`, 1)), `this game is "typed"`},
	"a note with a refused move": {noted(trueNote + "| Ann | universe | `{\"type\":\"move\",\"move\":0}` |\n"), "line 8: this was refused"},
	"a note that shows no move":  {noted(strings.Join(strings.Split(trueNote, "\n")[:5], "\n")), `no row of type "move"`},
}

// Each mistake must fail a test, so it is made in a process of its own.
func TestMistakesAreCaughtAndExplained(t *testing.T) {
	if name := os.Getenv("GAMETEST_MISTAKE"); name != "" {
		mistakes[name].make(t)
		return
	}
	for name, mistake := range mistakes {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "GAMETEST_MISTAKE="+name)
		output, err := child.CombinedOutput()
		if err == nil || strings.Count(string(output), mistake.told) != 1 {
			t.Errorf("%s: want a failure that says %q once, got %v:\n%s", name, mistake.told, err, output)
		}
	}
}

func TestASoundGamePasses(t *testing.T) {
	changed(func(*diceGame) {})(t)
	type node struct {
		Next  *node
		Empty struct{}
	}
	typed[struct{}, node](t)
}

func TestAnUnexportedFieldThatNoWorldReadsIsNoMistake(t *testing.T) {
	partlyHidden(func(*partlyGame) {})(t)
}

func TestAGameMayReadHeldKeysAndHaveNoKeyHandler(t *testing.T) {
	changed(func(g *diceGame) {
		g.Screen.Key, g.Screen.Tick = nil, func(w *game.World[string, dice]) (string, bool) { return "r", w.Held["r"] }
	})(t)
}

func TestATrueNotePasses(t *testing.T) {
	noted(trueNote)(t)
	noted("\ufeff" + strings.ReplaceAll(trueNote, "\n", "\r\n"))(t)
}
