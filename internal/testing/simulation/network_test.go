package simulation

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
)

// network connects worlds to whichever universe is running, through faulty cables.
type network struct {
	// stormy is true while faults happen.
	stormy  atomic.Bool
	running sync.WaitGroup

	mu       sync.Mutex
	r        *rand.Rand
	universe *universe.Universe // nil while it is down
	cables   []*cable
}

// cable joins a world's connection to the universe's.
type cable struct {
	toWorld, toUniverse link.Conn
	// silent is true once the cable carries nothing, though neither end knows it yet.
	silent atomic.Bool
}

func (n *network) dial(ctx context.Context) (link.Conn, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.universe == nil {
		return nil, errors.New("connection refused")
	}
	toUniverse, err := n.universe.Dialer(universe.Peer{Door: "cable"})(ctx)
	if err != nil {
		return nil, err
	}
	world, toWorld := link.Pipe()
	c := &cable{toWorld: toWorld, toUniverse: toUniverse}
	n.cables = append(n.cables, c)
	up, down := rand.New(rand.NewPCG(n.r.Uint64(), 1)), rand.New(rand.NewPCG(n.r.Uint64(), 2))
	n.running.Go(func() { n.carry(c, toWorld, toUniverse, up) })
	n.running.Go(func() { n.carry(c, toUniverse, toWorld, down) })
	return world, nil
}

// carry passes frames one way, in order as TCP does, but late and with moves repeated.
func (n *network) carry(c *cable, from, to link.Conn, r *rand.Rand) {
	for {
		frame, err := from.Read()
		if err != nil {
			if !c.silent.Load() {
				to.Close(link.Goodbye)
			}
			return
		}
		frames := [][]byte{frame}
		if n.stormy.Load() && r.IntN(8) == 0 {
			time.Sleep(time.Duration(r.IntN(400)) * time.Millisecond)
		}
		if n.stormy.Load() && r.IntN(4) == 0 && bytes.HasPrefix(frame, []byte(`{"type":"move"`)) {
			frames = append(frames, frame)
		}
		if !c.silent.Load() {
			_ = to.Write(frames...) // if that end has closed, the other direction sees it
		}
	}
}

// pick takes one of the newer cables, which are the ones likely to be in use.
func (n *network) pick() (*cable, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.cables) == 0 {
		return nil, false
	}
	return n.cables[len(n.cables)-1-n.r.IntN(min(len(n.cables), 4))], true
}

// drop closes both ends, losing whatever is on its way.
func (c *cable) drop() {
	c.silent.Store(true)
	c.toWorld.Close(link.Goodbye)
	c.toUniverse.Close(link.Goodbye)
}

// leaveHalfOpen makes a cable fall silent. Each end notices when its pings would have
// timed out, so the world is back while the universe still holds its old connection.
func (n *network) leaveHalfOpen(c *cable) {
	c.silent.Store(true)
	n.running.Go(func() {
		time.Sleep(6 * time.Second)
		c.toWorld.Close(link.Goodbye)
		time.Sleep(14 * time.Second)
		c.toUniverse.Close(link.Goodbye)
	})
}

// attach drops every cable, and leads new ones to a universe, or to none.
func (n *network) attach(u *universe.Universe) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, c := range n.cables {
		c.drop()
	}
	n.universe, n.cables = u, nil
}
