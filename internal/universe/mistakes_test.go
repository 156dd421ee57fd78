package universe_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// This file has mistakes that a game's author can make.

func computerThatPlays(move string, asked *int) func(*counterDeclaration) {
	return func(g *counterDeclaration) {
		g.Computer = func(counter, game.Seat, *rand.Rand) (string, bool) {
			*asked++
			return move, true
		}
	}
}

func TestAComputerWhoseMoveBreaksTheViewIsNotTriedForEver(t *testing.T) {
	for move, want := range map[string]string{"poison": "counter_test.go:", "panic": "counter_test.go:", "cheat": "changed the state"} {
		t.Run(move, func(t *testing.T) {
			asked := 0
			run(t, func(r *rig) {
				ann := r.register("Ann")
				name := ann.Join(counterWith("computers", "1")).Table
				reason := universetest.Expect[protocol.Left](ann).Reason
				equal(r, "saying what went wrong in "+reason, strings.Contains(reason, want), true)
				equal(r, "the times that the computer was asked", asked, 2)
				equal(r, "the status", r.stored(name).Status, protocol.Broken)
			}, offering(func(g *counterDeclaration) {
				g.Rules.Draft = "a student's"
				computerThatPlays(move, &asked)(g)
			}))
		})
	}
}

func TestARefusedComputerIsAskedAgainAndThenTheTableSaysSo(t *testing.T) {
	asked := 0
	run(t, func(r *rig) {
		ann := r.register("Ann")
		ann.Join(counterWith("computers", "1"))
		universetest.Await(ann, func(m protocol.Mail) bool {
			return strings.Contains(m.Text, "cannot move for Computer 1") && strings.Contains(m.Text, "no such move")
		})
		time.Sleep(time.Hour)
		equal(r, "the times that the computer was asked", asked, match.ComputerTries)
	}, offering(computerThatPlays("nonsense", &asked)))
}

func TestAChangeBeforeARefusalIsUndone(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		for n := range int64(3) { // it does not count as a failure of the table
			reason := r.refusal(ann, move("cheat", n+1), protocol.BadMove).Reason
			equal(r, "telling the author in "+reason, strings.HasPrefix(reason, "no cheating") && strings.Contains(reason, "undone"), true)
		}
		equal(r, "the count", r.read(ann.Play(`"add"`, 4)).Count, 1)
		r.restart()
		ann = r.again(ann)
		ann.Join(protocol.Join{Table: "t"})
		equal(r, "the count after a restart", r.latest(ann).Count, 1)
	}, offering(func(g *counterDeclaration) { g.Rules.Draft = "a student's" }))
}
