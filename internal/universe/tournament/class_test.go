package tournament_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/tournament"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

type bids struct{ Bids [2]int }

// auction is won by the higher of two bids. A bid below zero makes its rules panic.
var auction = game.Game[bids, int, bids, struct{}]{
	Name: "auction", Title: "Auction", Seating: game.Seating{Least: 2, Most: 2},
	Rules: game.Rules[bids, int, bids]{
		Begin: func(*bids, game.Step) {},
		Move: func(b *bids, step game.Step, seat game.Seat, bid int) error {
			if bid < 0 {
				panic("on purpose")
			}
			if b.Bids[seat] = bid; !slices.Contains(b.Bids[:], 0) {
				step.Finish("Sold.", game.Score{Seat: 0, Score: b.Bids[0]}, game.Score{Seat: 1, Score: b.Bids[1]})
			}
			return nil
		},
		View: func(b *bids, _ game.Table, _ game.Seat) bids { return *b },
	},
	Screen:   game.Screen[struct{}, int, bids]{Draw: func(*game.World[struct{}, bids], *game.Canvas) {}},
	Computer: func(b bids, seat game.Seat, _ *rand.Rand) (int, bool) { return 1, b.Bids[seat] == 0 },
}

// class is a universe that can be restarted, with players who come back by themselves.
type class struct {
	*testing.T
	config   universe.Config
	universe atomic.Pointer[universe.Universe]
	// diskFails, if set, is asked before each commit.
	diskFails atomic.Pointer[func() bool]
}

func inClass(t *testing.T, test func(c *class)) {
	synctest.Test(t, func(t *testing.T) {
		c := &class{T: t}
		c.config = universe.Config{
			Games: runner.List{runner.Compiled(auction)}, Store: universetest.Store(t, t.TempDir()), MaxRate: universe.DefaultMaxRate,
			BeforeCommit: func() error {
				if fails := c.diskFails.Load(); fails != nil && (*fails)() {
					return errors.New("the disk is full")
				}
				return nil
			},
		}
		c.universe.Store(universetest.Start(t, c.config))
		test(c)
	})
}

func (c *class) u() *universe.Universe { return c.universe.Load() }

func (c *class) restart() {
	c.u().Close()
	c.diskFails.Store(nil)
	c.universe.Store(universetest.Start(c.T, c.config))
}

// player makes the same bid in every game, a second after sitting down. With 0 they never move.
type player struct {
	bid  atomic.Int64
	quit func()
	// you is what the standings last told them.
	you atomic.Value
}

func (c *class) enter(name string, bid int64) *player {
	ctx, quit := context.WithCancel(c.Context())
	p := &player{quit: quit}
	p.bid.Store(bid)
	w := client.Start(client.Config{Name: name, Bot: true, Standings: true, Dial: func(ctx context.Context) (link.Conn, error) {
		return c.u().Dialer(universe.Peer{})(ctx)
	}})
	go func() {
		defer w.Close()
		w.List()
		for tick := time.Tick(time.Second); ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case arrival := <-w.Arrivals():
				if m, ok := w.Receive(arrival).(protocol.Standings); ok {
					p.you.Store(m.You)
				}
			case <-tick:
				if w.Seated() && w.Table().View.N == 0 && w.Table().View.Status == protocol.Playing && p.bid.Load() != 0 {
					w.Move([]byte(strconv.FormatInt(p.bid.Load(), 10)))
				}
			}
		}
	}()
	synctest.Wait()
	return p
}

// enterAll enters P1, P2 and so on, of whom each beats those before.
func (c *class) enterAll(count int64) (all []*player) {
	for i := range count {
		all = append(all, c.enter(fmt.Sprint("P", i+1), i+1))
	}
	return all
}

func (c *class) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *class) start(rounds int, runOn bool) {
	c.Helper()
	c.must(c.u().Tournament.Start(tournament.Options{Game: "auction", Rounds: rounds, RunOn: runOn, Entry: tournament.Everyone, Patience: 20 * time.Second}))
}

// pass lets some of the bubble's time go by.
func pass(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

func (c *class) await(done func(*tournament.State) bool) *tournament.State {
	c.Helper()
	for range 600 {
		if pass(time.Second); done(c.u().Tournament.State()) {
			return c.u().Tournament.State()
		}
	}
	c.Fatalf("stuck at %+v", c.u().Tournament.State())
	return nil
}

func isOver(s *tournament.State) bool    { return s.Over }
func isResting(s *tournament.State) bool { return !s.Playing }

// expect waits for a state, and compares its names and points.
func (c *class) expect(done func(*tournament.State) bool, want string) {
	c.Helper()
	var got []string
	for _, e := range c.await(done).Entrants {
		got = append(got, fmt.Sprintf("%s=%g", e.Name, e.Points))
	}
	if strings.Join(got, " ") != want {
		c.Fatalf("got %v, want %s", got, want)
	}
}

func (c *class) expectPlaces(want string) {
	c.Helper()
	var got string
	c.must(c.config.Store.Read(c.Context(), func(db *store.Snapshot) error {
		db.Each(store.SQL(`SELECT coalesce(group_concat(name || ':' || place || '/' || entrants, ' ' ORDER BY place, name), '')
			FROM places JOIN players ON id = player`), []any{&got}, nil)
		return nil
	}))
	if got != want {
		c.Fatalf("the places are %q, want %q", got, want)
	}
}

func (p *player) expectToHear(c *class, want string) {
	c.Helper()
	pass(time.Second)
	if got, _ := p.you.Load().(string); !strings.Contains(got, want) {
		c.Fatalf("told %q, want %q", got, want)
	}
}
