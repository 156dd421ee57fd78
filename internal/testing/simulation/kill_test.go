package simulation

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe/store"
)

var kills = flag.Int("kills", 4, "how often TestKillNine kills the universe")

// TestKillNine kills the real binary at random moments, while every game is played
// flat out, and then holds its database to all that the worlds saw.
func TestKillNine(t *testing.T) {
	server := testenv.StartUniverse(t, "--max-rate", "0")
	var address atomic.Pointer[string]
	address.Store(&server.Address)
	var frames atomic.Int64
	heard := make(chan struct{}, 1)
	dial := func(ctx context.Context) (link.Conn, error) {
		at, err := link.ParseAddress(*address.Load())
		if err != nil {
			return nil, err
		}
		conn, err := at.Dial(ctx)
		return &countedConn{conn, &frames, heard}, err
	}

	ctx, stop := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	var players []*player
	for i := range uint64(3 * len(tables)) {
		p := newPlayer(fmt.Sprint("P", i), dial, tables[i/3], i, 10*time.Millisecond)
		players = append(players, p)
		playing.Go(func() {
			p.play(ctx, t, make(chan struct{}))
			p.Close()
		})
	}
	defer playing.Wait()
	defer stop()

	r := rand.New(rand.NewPCG(9, 9))
	for kill := 1; ; kill++ {
		// The moment is counted in messages, so the universe is busy however slow the machine.
		for moment := frames.Load() + 100 + r.Int64N(600); frames.Load() < moment; {
			select {
			case <-heard:
			case <-time.After(time.Minute):
				t.Fatalf("play did not go on after kill %d", kill-1)
			}
		}
		server.Kill()
		if kill == *kills {
			break
		}
		server = server.Restart()
		address.Store(&server.Address)
	}
	stop()
	playing.Wait()

	s, err := store.Open(server.Data)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	moves := check(t, s, players).moves
	if t.Logf("%d moves were checked across %d kills", moves, *kills); moves == 0 {
		t.Fatal("nobody made a move")
	}
}

type countedConn struct {
	link.Conn
	frames *atomic.Int64
	heard  chan struct{}
}

func (c *countedConn) Read() ([]byte, error) {
	frame, err := c.Conn.Read()
	c.frames.Add(1)
	select {
	case c.heard <- struct{}{}:
	default:
	}
	return frame, err
}
