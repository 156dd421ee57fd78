// Package guest runs worlds inside the universe's process, for people who have nothing
// installed, and limits how many there are and how much work they make. It does not know how they are connected.
//
// A guest's world is given a display and a way to this one universe, and nothing else:
// no files, no other address, and none of the teacher's powers.
package guest

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"runtime/debug"
	"sync"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/world"
)

// Limits are how many guests may be connected at once, through all doors together.
type Limits struct{ InAll, PerAddress int }

// UsualLimits allow three classes to share one router or reverse proxy. Even then,
// slots are left for other addresses.
var UsualLimits = Limits{InAll: 300, PerAddress: 120}

// The largest window that a guest's world fills, which bounds the work of drawing it.
const (
	MostColumns = 240
	MostRows    = 80
)

// Pool counts the guests of the browser and SSH doors, and runs their worlds.
type Pool struct {
	Universe *universe.Universe
	Log      *slog.Logger

	limits Limits
	faults runner.FaultLog
	budget budget

	mu     sync.Mutex
	inAll  int
	byHost map[string]int
}

// NewPool returns a pool with nobody in it.
func NewPool(u *universe.Universe, limits Limits, log *slog.Logger) *Pool {
	return &Pool{
		Universe: u, Log: log, limits: limits, faults: runner.FaultLog{Log: log}, byHost: map[string]int{},
		budget: budget{spare: spare{used: processorTime}},
	}
}

// Admit takes a slot for a guest from an address and runs serve, or says why there is no
// room. A panic disconnects only that guest.
func (p *Pool) Admit(address string, serve func()) error {
	host, _, _ := net.SplitHostPort(address) // addresses of other kinds share one count
	if err := p.enter(host); err != nil {
		return err
	}
	defer p.leave(host)
	p.Guard(serve)
	return nil
}

// Guard runs a function, and logs its panic. A door uses it for each goroutine of a guest.
func (p *Pool) Guard(part func()) {
	defer func() {
		if value := recover(); value != nil {
			p.Log.Error("dropping a guest after a panic", "panic", value, "stack", string(debug.Stack()))
		}
	}()
	part()
}

// Play runs a guest's world until they quit or the context ends. It returns a line to
// show them afterwards.
func (p *Pool) Play(ctx context.Context, peer universe.Peer, g world.Guest) (farewell string, err error) {
	g.Games, g.Dial = p.faults.Wrap(p.Universe.Games()), p.Universe.Dialer(peer)
	g.Record, g.RoundTrip = p.Universe.Record, peer.RoundTrip
	share := p.budget.join()
	defer p.budget.leave(share)
	share.limit(&g)
	return world.RunGuest(ctx, g)
}

// Guests returns how many are connected.
func (p *Pool) Guests() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.inAll
}

func (p *Pool) enter(host string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.inAll >= p.limits.InAll:
		return fmt.Errorf("the universe has its limit of %d guests; try again later, or use the program world", p.limits.InAll)
	case p.byHost[host] >= p.limits.PerAddress:
		return fmt.Errorf("your address has its limit of %d guests; close some tabs or windows", p.limits.PerAddress)
	}
	p.inAll++
	p.byHost[host]++
	return nil
}

func (p *Pool) leave(host string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inAll--
	if p.byHost[host]--; p.byHost[host] == 0 {
		delete(p.byHost, host)
	}
}
