package universe_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/examples/tictactoe"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// crowded imitates a packed game's instance, which ends if it is called while memory is full.
type crowded struct {
	handler runner.Handler
	full    *atomic.Bool
	ended   bool
}

func (c *crowded) Close() {}

func (c *crowded) Call(request runner.Request) (reply runner.Reply) {
	if c.ended = c.ended || c.full.Load(); c.ended {
		return runner.Reply{Fault: &runner.Fault{Kind: runner.Busy, Message: "no memory"}}
	}
	c.handler.Handle(&request, &reply)
	return reply
}

func TestATableWaitsForMemoryAndIsNotSetAside(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var full atomic.Bool
		code := anygame.Of(tictactoe.Game)
		g := runner.New(code.Info, func() runner.Instance { return &crowded{handler: runner.Handler{Game: code}, full: &full} })
		u := universetest.Start(t, universe.Config{Games: runner.List{g}, Store: universetest.Store(t, t.TempDir())})
		ann, bob := universetest.Register(t, u, "Ann"), universetest.Register(t, u, "Bob")
		ann.Join(protocol.Join{Game: g.Name, Table: "t"})
		bob.Join(protocol.Join{Table: "t"})
		ann.Play("4", 1)

		full.Store(true)
		for n := range int64(3) {
			bob.Move("1", n+1)
			refused := universetest.Await(bob, func(protocol.Refused) bool { return true })
			if refused.Code != protocol.NotSaved || !strings.Contains(refused.Reason, "no memory") {
				t.Fatalf("the refusal is %+v", refused)
			}
			time.Sleep(5 * time.Second)
		}

		full.Store(false)
		time.Sleep(5 * time.Second)
		bob.Play("1", 4) // It is Bob's turn only if Ann's move was kept.
		ann.Play("8", 2)
	})
}
