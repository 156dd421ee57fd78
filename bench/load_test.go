package main

import (
	"errors"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/universe/universe/bench/internal/relay"
	"github.com/universe/universe/internal/testing/testenv"
)

// The benchmark is worth something only if its players really play both servers: a move
// that is refused ends a load with an error.
func TestTheSamePlayersDriveBothServers(t *testing.T) {
	web := httptest.NewServer(relay.New())
	defer web.Close()
	for address, speaksProtocol := range map[string]bool{
		web.Listener.Addr().String(): false, testenv.StartUniverse(t, "--max-rate", "0").Address: true,
	} {
		b := new(bench)
		t.Cleanup(b.cleanUp)
		l, err := b.seat(&server{address: address}, 2, speaksProtocol)
		// This many moves take a table of Ludo through a rematch.
		for deadline := time.Now().Add(2 * time.Minute); err == nil && l.moves.Load() < 2000; {
			if _, err = l.play(0, 200*time.Millisecond); errors.Is(err, errNoMoves) && time.Now().Before(deadline) {
				err = nil
			}
		}
		if err != nil {
			t.Errorf("speaking the protocol (%v), after %d moves: %v", speaksProtocol, l.moves.Load(), err)
		}
	}
}

func TestPercentile(t *testing.T) {
	values := make([]float64, 200)
	for i := range values {
		values[i] = float64(200 - i)
	}
	if p50, p99 := percentile(values, 0.5), percentile(values, 0.99); p50 != 100 || p99 != 198 {
		t.Errorf("of 1 to 200, p50 is %v and p99 is %v", p50, p99)
	}
}
