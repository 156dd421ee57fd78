package gametest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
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
// view changes the state, or if a record does not replay to the same state.
func Check[S, M, V, L any](t *testing.T, g game.Game[S, M, V, L], trial Trial[S, M, V]) {
	t.Helper()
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
				if trial.Always != nil {
					trial.Always(t, run.Table)
				}
			}
			run.look(run.World(game.Spectator), game.Spectator)
		})
		if !passed {
			return // one explanation is enough
		}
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
		_ = world.Click(g.r.IntN(80), g.r.IntN(18))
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
		ways = append(ways, func() { _ = world.Press(g.keys[g.r.IntN(len(g.keys))]) })
	}
	if g.game.Computer != nil {
		ways = append(ways, func() {
			move, err := g.game.Computer(g.rawView(seat), seat, g.r)
			g.must(err, "the computer player failed")
			g.mustSuitComputer(world.play(move), move)
		})
	}
	if len(ways) == 0 {
		g.t.Fatal("there are no moves to try: give the Trial some Moves, or the game some Controls or a Computer")
	}
	ways[g.r.IntN(len(ways))]()
	world.Wait(game.Time(g.r.IntN(150)))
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
	world.Draw(80, 18)
}
