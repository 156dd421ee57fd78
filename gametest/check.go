package gametest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
)

// Trial describes the random games that [Check] plays. The zero value will do.
type Trial[S, M, V any] struct {
	// Settings are written as on the command line, like "players=2".
	Settings []string
	// Seeds is the number of games (20), People how many try to join each (2), and
	// Steps the most things that happen in each (200).
	Seeds, People, Steps int
	// Moves are tried at random, beside the computer's moves and the screen's answers
	// to the keys in the instructions. Include some that the rules should refuse.
	Moves []M
	// Always is called after each step, to check what should always be true.
	Always func(t *testing.T, table *Table[S, M, V])
}

// Check plays random games in which people move in and out of turn, drop out, come
// back and give up. It fails if the rules or the screen panic, if a refused move or a
// view changes the state, or if a record does not replay to the same state. It also fails
// if play never begins, a handler is missing or never returns, or JSON loses a field.
func Check[S, M, V, L any](t *testing.T, g game.Game[S, M, V, L], trial Trial[S, M, V]) {
	t.Helper()
	checkExported[M](t, "move")
	checkMoveFields[M](t)
	var seen observed
	if tick := g.Screen.Tick; tick != nil {
		g.Screen.Tick = func(w *game.World[L, V]) (M, bool) {
			before := anygame.Fingerprint(&w.Local)
			move, ok := tick(w)
			seen.tickActed = seen.tickActed || len(w.Held) > 0 && (ok || anygame.Fingerprint(&w.Local) != before)
			return move, ok
		}
	}
	var keys []game.Key
	for _, control := range g.Instructions.Controls {
		keys = append(keys, control.Keys...)
	}
	for seed := range cmp.Or(trial.Seeds, 20) {
		passed := t.Run(fmt.Sprintf("seed=%d", seed), func(t *testing.T) {
			run := randomGame[S, M, V]{
				Table: Open(t, g, append([]string{fmt.Sprintf("seed=%d", seed)}, trial.Settings...)...),
				moves: trial.Moves, keys: keys, r: rand.New(rand.NewPCG(uint64(seed), 2)),
			}
			run.seat(cmp.Or(trial.People, 2))
			for step := 0; step < cmp.Or(trial.Steps, 200) && run.Result() == nil; step++ {
				run.step()
				if g.Rules.Wake == nil && run.match.HasAlarm() {
					t.Fatal(alarmWithoutWake)
				}
				if trial.Always != nil {
					trial.Always(t, run.Table)
				}
			}
			run.look(run.World(game.Spectator), game.Spectator)
			seen.ran, seen.begun = true, seen.begun || run.Begun()
			seen.moved = seen.moved || slices.ContainsFunc(run.record.Events, func(e match.Event) bool { return e.Kind == match.Move })
		})
		if !passed {
			return // one explanation is enough
		}
	}
	if !seen.ran { // go test -run left them all out
		return
	}
	if !seen.begun {
		table := Open(t, g, trial.Settings...)
		switch fill(table); {
		case table.Begun():
			t.Log("no random game began, so little was checked: give the Trial more People")
			return
		case seen.moved && table.match.HasRoom() && g.Rules.Join == nil && g.Rules.Begin == nil:
			t.Log(neverBegins) // This game waits for nobody, so it can be played all the same.
		default:
			t.Fatal(neverBegins)
		}
	}
	if len(keys) > 0 && g.Screen.Key == nil && !seen.tickActed {
		t.Fatal(controlsWithoutKey)
	}
}

// observed is what happened in at least one random game.
type observed struct {
	ran, begun, moved bool
	// tickActed is true if Screen.Tick did something while a key was held.
	tickActed bool
}

// fill seats as many people as are let in, and has them wait a minute for play to begin.
func fill[S, M, V any](table *Table[S, M, V]) {
	const crowd = 100
	for i := 0; i < crowd && !table.Begun(); i++ {
		if _, err := table.TryJoin(fmt.Sprintf("Player %d", i+1)); err != nil {
			break
		}
	}
	for table.Now() < 60*game.Second && !table.Begun() {
		table.Wait(game.Second)
	}
}

type randomGame[S, M, V any] struct {
	*Table[S, M, V]
	moves  []M
	keys   []game.Key
	r      *rand.Rand
	worlds []*World
}

func (g *randomGame[S, M, V]) seat(people int) {
	for i := range people {
		if seat, err := g.TryJoin(fmt.Sprintf("Player %d", i+1)); err == nil {
			g.worlds = append(g.worlds, g.World(seat))
			g.look(g.worlds[len(g.worlds)-1], seat)
		}
		if i == 0 {
			g.JoinComputers()
		}
	}
	if len(g.worlds) == 0 {
		g.t.Fatal("nobody was allowed to join")
	}
}

// step lets one person do something. Refusals are expected: apply checks them.
func (g *randomGame[S, M, V]) step() {
	world := g.worlds[g.r.IntN(len(g.worlds))]
	seat := world.Context().Seat
	info, chance := g.match.Seat(seat), g.r.IntN(200)
	_, dismissed := g.Dismissed(seat)
	switch {
	case info.Gone && !dismissed && g.game.CanRejoin && chance < 50:
		_ = g.apply(match.Event{Kind: match.Join, Seat: seat, Name: info.Name})
	case info.Gone || chance < 20:
		g.Wait(game.Time(g.r.IntN(3000)))
	case !info.Present:
		g.Back(seat)
	case chance == 20:
		g.Leave(seat)
	case chance < 25:
		g.Away(seat)
	case chance < 35:
		g.look(world, seat)
	case chance < 40:
		_ = world.Click(g.r.IntN(usualWidth), g.r.IntN(usualHeight))
	default:
		g.move(world, seat)
	}
}

func (g *randomGame[S, M, V]) move(world *World, seat game.Seat) {
	var ways []func()
	if g.game.UsesWaitingRoom() && !g.Begun() {
		ways = append(ways, func() {
			if controls := world.controls(); len(controls) > 0 { // The host starts, or adds a computer.
				_ = world.Press(controls[g.r.IntN(len(controls))].Keys...)
			}
		})
	}
	if len(g.moves) > 0 {
		ways = append(ways, func() { _ = g.TryMove(seat, g.moves[g.r.IntN(len(g.moves))]) })
	}
	if len(g.keys) > 0 {
		ways = append(ways, func() {
			key := g.keys[g.r.IntN(len(g.keys))]
			world.Context().Held[key.Lower()] = true
			_ = world.Press(key)
		})
	}
	if g.game.Computer != nil {
		ways = append(ways, func() {
			var err error
			view, move := g.rawView(seat), json.RawMessage(nil)
			g.failOnPanic(callInTime(g.t, func() { move, err = g.game.Computer(view, seat, g.r) }))
			g.must(err, "the computer player failed")
			g.mustSuitComputer(world.play(move), seat, move)
		})
	}
	if len(ways) == 0 {
		g.t.Fatal("there are no moves to try: give the Trial some Moves, or the game some Controls or a Computer")
	}
	ways[g.r.IntN(len(ways))]()
	world.Wait(game.Time(g.r.IntN(150)))
	clear(world.Context().Held)
}

// look draws a seat's screen at several sizes, and checks the promises about views.
func (g *randomGame[S, M, V]) look(world *World, seat game.Seat) {
	before := anygame.Fingerprint(g.state)
	view := string(g.rawView(seat))
	switch {
	case anygame.Fingerprint(g.state) != before:
		g.t.Fatal(changedByView)
	case view != string(g.rawView(seat)):
		g.t.Fatal(viewVaries)
	case g.game.SameView && view != string(g.rawView(game.Spectator)):
		g.t.Fatalf("the rules promise SameView, but seat %d sees something that spectators do not", seat)
	}
	world.Draw(160, 42)
	world.Draw(usualWidth, usualHeight)
	g.checkHidden(seat)
}
