package simulation

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/internal/network/link/lag"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/universetest"
)

var seeds = flag.Int("seeds", 200, "how many seeds TestSimulation runs")

// TestSimulation plays each game through a storm of faults, in fake time. A seed fixes
// the faults and the players' choices; -run 'TestSimulation/seed=17$' runs one again.
// The bubble also fails a seed that leaves any goroutine behind.
func TestSimulation(t *testing.T) {
	var moves atomic.Int64
	t.Cleanup(func() { t.Logf("%d moves were checked", moves.Load()) })
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprintf("seed=%d", seed), func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) { moves.Add(int64(simulate(t, seed))) })
		})
	}
}

// machine is a universe's host, whose disk can be slow or fail.
type machine struct {
	t        *testing.T
	dir      string
	store    *store.Store
	universe *universe.Universe
	starts   int
	failing  atomic.Bool
	delay    atomic.Int64
}

func (m *machine) start() {
	var err error
	if m.store, err = store.OpenUnsynced(m.dir); err != nil {
		m.t.Fatal(err)
	}
	m.starts++
	m.universe = universetest.Start(m.t, universe.Config{Games: games, Store: m.store, MaxRate: universe.DefaultMaxRate, BeforeCommit: func() error {
		time.Sleep(time.Duration(m.delay.Load()))
		if m.failing.Load() {
			return errors.New("the disk is full")
		}
		return nil
	}})
}

// crash stops the universe, losing whatever it has not committed.
func (m *machine) crash() {
	m.failing.Store(true)
	m.universe.Close()
	m.failing.Store(false)
	if err := m.store.Close(); err != nil {
		m.t.Fatal(err)
	}
}

func simulate(t *testing.T, seed uint64) (moves int) {
	r := rand.New(rand.NewPCG(seed, 0))
	host := &machine{t: t, dir: t.TempDir()}
	host.start()
	net := &network{r: rand.New(rand.NewPCG(seed, 1)), universe: host.universe}

	wanted := tables[seed%uint64(len(tables))]
	if wanted.Table == abandoned {
		fillWithAbsentees(t, host.universe, wanted)
	}

	ctx, stopListening := context.WithCancel(t.Context())
	stopMoving := make(chan struct{})
	var playing sync.WaitGroup
	var players []*player
	for i := range uint64(4) {
		join := wanted
		join.Watch = i == 3
		p := newPlayer(fmt.Sprint("P", i), net.dial, join, seed*4+i, 1500*time.Millisecond)
		players = append(players, p)
		playing.Go(func() { p.play(ctx, t, stopMoving) })
	}

	eve, started := &pest{dial: net.dial, r: rand.New(rand.NewPCG(seed, 2))}, time.Now()
	if seed%7 == 0 {
		playing.Go(func() { eve.run(ctx, stopMoving) })
	}

	net.stormy.Store(true)
	for range 12 {
		time.Sleep(time.Duration(r.IntN(3000)) * time.Millisecond)
		strike(r, host, net)
		if seed%5 == 0 {
			addLag(r, host.universe)
		}
	}
	host.universe.Lags.Clear()
	net.stormy.Store(false)
	host.delay.Store(0)
	time.Sleep(20 * time.Second) // everybody finds their way back, and plays on

	// With the tables paused, the worlds have something still to agree on.
	close(stopMoving)
	pestered := time.Since(started)
	if err := host.universe.EndClass(true); err != nil {
		t.Error(err)
	}
	time.Sleep(30 * time.Second)
	stopListening()
	playing.Wait()
	defer func() {
		for _, p := range players {
			p.Close()
		}
		host.crash()
		net.running.Wait()
	}()

	eve.check(t, host.starts, pestered)
	audit := check(t, host.store, players)
	for _, p := range players {
		if !p.Seated() {
			t.Fatalf("ADRIFT: %s is not back at a table (%v)", p.name, p.Err())
		}
		if at := p.Table(); at.View.Event != audit.events[at.Name] {
			t.Fatalf("BEHIND: %s has event %d of %s, which has %d", p.name, at.View.Event, at.Name, audit.events[at.Name])
		}
	}
	if audit.moves == 0 {
		t.Fatal("STALLED: nobody made a move")
	}
	return audit.moves
}

// addLag does what the teacher does in the lesson on time, to one player or to everybody.
func addLag(r *rand.Rand, u *universe.Universe) {
	upTo := func(most time.Duration) time.Duration { return time.Duration(r.Int64N(int64(most))) }
	players := u.Lags.Players()
	u.Lags.Set(players[r.IntN(len(players))].ID, lag.Conditions{
		Delay: upTo(time.Second), Jitter: upTo(time.Second), CutUntil: time.Now().Add(upTo(8*time.Second) - 4*time.Second),
	})
}

// strike causes one fault.
func strike(r *rand.Rand, host *machine, net *network) {
	cable, inUse := net.pick()
	switch fault := r.IntN(10); {
	case fault < 3 && inUse:
		cable.drop()
	case fault < 5 && inUse:
		net.leaveHalfOpen(cable)
	case fault < 7:
		host.failing.Store(true)
		time.Sleep(time.Duration(r.IntN(1500)) * time.Millisecond)
		host.failing.Store(false)
	case fault < 9:
		host.delay.Store(r.Int64N(int64(300 * time.Millisecond)))
	default:
		net.attach(nil)
		host.crash()
		time.Sleep(time.Duration(r.IntN(2000)) * time.Millisecond)
		host.start()
		net.attach(host.universe)
	}
}
