package simulation

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/relay"
	"github.com/universe/universe/war"
)

var games = runner.List{runner.Compiled(dungeon.Game), runner.Compiled(ludo.Game), runner.Compiled(war.Game), runner.Compiled(relay.Game)}

// tables are what three people and a spectator ask for.
var tables = []protocol.Join{
	{Game: "dungeon"},
	{Game: "dungeon", Settings: protocol.Settings{"map": "grid"}},
	{Game: "ludo", Table: "ludo", Settings: protocol.Settings{"computers": "1", "rules": "short", "turn-seconds": "5"}},
	{Game: "war", Settings: protocol.Settings{"players": "3"}},
	{Game: "relay"},
	{Game: "dungeon", Table: abandoned, Settings: protocol.Settings{"seats": "3"}},
}

// abandoned is a table that starts full of people who left long ago.
const abandoned = "full"

// player is a real client that plays as the game's computer would, and keeps evidence.
type player struct {
	*client.Client
	name string
	join protocol.Join
	r    *rand.Rand
	// pace is the longest that it thinks before a move.
	pace time.Duration
	evidence
}

func newPlayer(name string, dial link.Dialer, join protocol.Join, seed uint64, pace time.Duration) *player {
	return &player{
		Client: client.Start(client.Config{Dial: dial, Name: name}), name: name, join: join,
		r: rand.New(rand.NewPCG(seed, 7)), pace: pace, evidence: evidence{sent: map[sentMove]bool{}},
	}
}

// play plays while moving is open, and listens until the context ends.
func (p *player) play(ctx context.Context, t *testing.T, moving <-chan struct{}) {
	think := time.NewTimer(0)
	defer think.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-moving:
			moving = nil
		case arrival := <-p.Arrivals():
			message := p.Receive(arrival)
			p.note(p.Table(), message)
		case <-think.C:
			think.Reset(time.Duration(1 + p.r.Int64N(int64(p.pace))))
			p.act(t, moving != nil)
		}
	}
}

func (p *player) act(t *testing.T, mayMove bool) {
	table := p.Table()
	switch {
	case p.Status() == client.Stopped: // War dismisses a player who has no cards
		p.Restart()
		p.Join(p.join)
	case p.Joining():
	case table == nil:
		p.Join(p.join)
	case !p.Seated() || !mayMove:
	case table.View.Result != nil:
		p.Join(protocol.Join{Table: table.Name, Again: true, Watch: p.join.Watch})
	case table.Seat != game.Spectator:
		move, err := p.choose(table)
		if err != nil {
			t.Error(err)
		}
		// It does not wait for answers, so some moves are stale, and are rightly refused.
		if move != nil {
			p.sent[sentMove{table.Name, table.Seat, p.Move(move), string(move)}] = true
		}
	}
}

func (p *player) choose(table *client.Table) (json.RawMessage, error) {
	g, err := games.Find(table.Game)
	if err != nil {
		return nil, err
	}
	if !g.HasComputer {
		return fmt.Appendf(nil, `[%q,%d]`, p.name, p.r.Uint32()), nil
	}
	return g.Computer(table.View.View, table.Seat, p.r.Uint64())
}
