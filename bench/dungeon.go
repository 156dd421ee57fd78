package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

var dungeonGame = runner.Compiled(dungeon.Game)

// heroPace is the dungeon's usual limit on a hero in company.
const heroPace = time.Second / 8

// partySettings keep every hero alive and the game going for as long as it is measured.
func partySettings(heroes int) protocol.Settings {
	return protocol.Settings{"seats": strconv.Itoa(max(heroes, 64)), "health": "1000000", "seed": "bench"}
}

// party is our own world's client many times over, playing one dungeon.
type party struct {
	bytes, views, actions atomic.Int64

	mu        sync.Mutex
	latencies []time.Duration
}

// dungeon measures one table of active heroes.
func (b *bench) dungeon() error {
	for _, heroes := range []int{30, 100} {
		s, err := b.startUniverse("")
		if err != nil {
			return err
		}
		m, err := b.playDungeon(s, heroes)
		if err != nil {
			return err
		}
		name := fmt.Sprint("dungeon_", heroes)
		b.print("\nOne dungeon of %d heroes, each sending 8 actions a second\n", heroes)
		b.figure(name+"_cpu_percent", "Share of a core (%)", m.cpuPercent)
		b.figure(name+"_actions_per_second", "Actions answered, per hero and second", m.actions)
		b.figure(name+"_p99_ms", "p99 until played, the pace's wait included (ms)", m.p99)
		b.figure(name+"_views_per_second", "Views, per world and second", m.views)
		b.figure(name+"_kb_per_second", "Received, per world and second (KB)", m.bytes/1000)
		b.cleanUp()
	}
	return nil
}

// partyFigures are for each hero and second, where that makes sense.
type partyFigures struct{ cpuPercent, actions, p99, views, bytes float64 }

func (b *bench) playDungeon(s *server, heroes int) (partyFigures, error) {
	ctx, stop := context.WithCancel(context.Background())
	var playing, seated sync.WaitGroup
	defer playing.Wait()
	defer stop()
	p := new(party)
	for i := range heroes {
		seated.Add(1)
		playing.Go(func() { p.play(ctx, s, i, heroes, sync.OnceFunc(seated.Done)) })
	}
	seated.Wait()
	time.Sleep(b.span) // they spread out, and see more of the map

	p.mu.Lock()
	p.latencies = nil
	p.mu.Unlock()
	started, cpu := time.Now(), s.cpu()
	for _, counter := range []*atomic.Int64{&p.bytes, &p.views, &p.actions} {
		counter.Store(0)
	}
	time.Sleep(2 * b.span)
	took := time.Since(started).Seconds()
	each := func(counter *atomic.Int64) float64 { return float64(counter.Load()) / took / float64(heroes) }
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.latencies) == 0 {
		return partyFigures{}, fmt.Errorf("none of %d heroes was answered", heroes)
	}
	return partyFigures{
		cpuPercent: 100 * (s.cpu() - cpu).Seconds() / took, p99: milliseconds(percentile(p.latencies, 0.99)),
		actions: each(&p.actions), views: each(&p.views), bytes: each(&p.bytes),
	}, nil
}

// play is one hero, who does as the game's computer would, and strikes if it would wait.
func (p *party) play(ctx context.Context, s *server, number, heroes int, seated func()) {
	defer seated()
	c := client.Start(client.Config{Name: fmt.Sprint("Hero ", number), Dial: func(ctx context.Context) (link.Conn, error) {
		conn, err := s.dial(ctx)
		return meteredConn{conn, &p.bytes}, err
	}})
	defer c.Close()
	c.Join(protocol.Join{Game: dungeonGame.Name, Settings: partySettings(heroes)})
	r := rand.New(rand.NewPCG(uint64(number), 0))
	time.Sleep(time.Duration(r.Int64N(int64(heroPace))))
	beat := time.NewTicker(heroPace)
	defer beat.Stop()
	sent := map[int64]time.Time{}
	for c.Status() != client.Stopped && (c.Joining() || c.Table() != nil) {
		select {
		case <-ctx.Done():
			return
		case arrival := <-c.Arrivals():
			if view, ok := c.Receive(arrival).(protocol.View); ok {
				seated()
				p.see(view, sent)
			}
		case <-beat.C:
			if c.Seated() {
				move, _ := dungeonGame.Computer(c.Table().View.View, c.Table().Seat, r.Uint64())
				if move == nil {
					move = json.RawMessage(`"e"`)
				}
				sent[c.Move(move)] = time.Now()
			}
		}
	}
}

func (p *party) see(view protocol.View, sent map[int64]time.Time) {
	p.views.Add(1)
	p.mu.Lock()
	defer p.mu.Unlock()
	if at, ok := sent[view.N]; ok {
		delete(sent, view.N)
		p.actions.Add(1)
		p.latencies = append(p.latencies, time.Since(at))
	}
}

// meteredConn counts the bytes of the messages that it reads.
type meteredConn struct {
	link.Conn
	bytes *atomic.Int64
}

func (m meteredConn) Read() ([]byte, error) {
	frame, err := m.Conn.Read()
	m.bytes.Add(int64(len(frame)))
	return frame, err
}
