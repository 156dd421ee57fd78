// Package guest runs worlds inside the universe's process, for people who have nothing
// installed, and limits how many. It does not know how they are connected.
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

	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/world"
)

// Limits are how many guests may be connected at once, through all doors together.
type Limits struct{ InAll, PerAddress int }

// UsualLimits leave room for three classes behind one router or reverse proxy, and for
// everybody else even if that one address takes all that it may.
var UsualLimits = Limits{InAll: 300, PerAddress: 120}

// The largest window that a guest's world fills, which bounds the work of drawing it.
const (
	MostColumns = 240
	MostRows    = 80
)

// Hall is where the doors lead.
type Hall struct {
	Universe *universe.Universe

	limits Limits
	log    *slog.Logger

	mu     sync.Mutex
	inAll  int
	byHost map[string]int
}

// NewHall returns a hall with nobody in it.
func NewHall(u *universe.Universe, limits Limits, log *slog.Logger) *Hall {
	return &Hall{Universe: u, limits: limits, log: log, byHost: map[string]int{}}
}

// Admit runs visit for a guest from an address, or says why there is no room. A panic
// ends only that visit.
func (h *Hall) Admit(address string, visit func()) error {
	host, _, _ := net.SplitHostPort(address) // addresses of other kinds share one allowance
	if err := h.enter(host); err != nil {
		return err
	}
	defer h.leave(host)
	h.Guard(visit)
	return nil
}

// Guard runs part of a visit. A door wraps each goroutine that it starts in it.
func (h *Hall) Guard(part func()) {
	defer func() {
		if value := recover(); value != nil {
			h.log.Error("dropping a guest after a panic", "panic", value, "stack", string(debug.Stack()))
		}
	}()
	part()
}

// Play runs a guest's world until they quit or the context ends. It returns a line to
// show them afterwards.
func (h *Hall) Play(ctx context.Context, peer universe.Peer, g world.Guest) (farewell string, err error) {
	g.Games, g.Dial = h.Universe.Games(), h.Universe.Dialer(peer)
	return world.RunGuest(ctx, g)
}

// Guests returns how many are connected.
func (h *Hall) Guests() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.inAll
}

func (h *Hall) enter(host string) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.inAll >= h.limits.InAll:
		return fmt.Errorf("the universe has its limit of %d guests; try again later, or use the program world", h.limits.InAll)
	case h.byHost[host] >= h.limits.PerAddress:
		return fmt.Errorf("your address has its limit of %d guests; close some tabs or windows", h.limits.PerAddress)
	}
	h.inAll++
	h.byHost[host]++
	return nil
}

func (h *Hall) leave(host string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.inAll--
	if h.byHost[host]--; h.byHost[host] == 0 {
		delete(h.byHost, host)
	}
}
