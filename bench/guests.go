package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

const keyGap = time.Second / 4

var (
	// These are the canvases that a page asks for, at 390x844 and at 1280x720 pixels.
	phone     = [2]int{48, 36}
	laptop    = [2]int{97, 33}
	projector = [2]int{240, 80}
	arrows    = []game.Key{game.KeyUp, game.KeyLeft, game.KeyDown, game.KeyRight}
)

// guests measures what people in browsers cost, as players and as watchers.
func (b *bench) guests() error {
	b.print("\nOne dungeon of %d heroes, each pressing 4 keys a second\n", classSize)
	programs, err := b.playingClass("programs", (*crowd).addProgram)
	if err != nil {
		return err
	}
	// Two in three are on phones.
	devices, seated := [][2]int{phone, phone, laptop}, 0
	guests, err := b.playingClass("guests", func(c *crowd, name string) error {
		seated++
		p, err := c.addPage(hello{Name: name, Table: "class"}, devices[seated%len(devices)])
		if err == nil {
			c.everyKey(p.press)
		}
		return err
	})
	if err != nil {
		return err
	}
	b.figure("guests_cpu_ratio", "Guests cost this many times as much", guests/programs)
	for _, watchers := range []int{0, 20, 119} { // an address may have 120 guests, and one is timed
		if err := b.watchingCrowd(watchers); err != nil {
			return err
		}
	}
	return nil
}

// playingClass seats a class in one dungeon, and returns the universe's share of a core.
func (b *bench) playingClass(who string, add func(c *crowd, name string) error) (float64, error) {
	defer b.cleanUp()
	c, err := b.startCrowd("class", partySettings(classSize))
	for i := 0; i < classSize && err == nil; i++ {
		err = add(c, fmt.Sprint("Hero ", i))
	}
	if err != nil {
		return 0, err
	}
	time.Sleep(b.span / 2)
	cpu, bytes, frames, started := c.server.cpu(), c.bytes.Load(), c.frames.Load(), time.Now()
	time.Sleep(b.span)
	took := time.Since(started).Seconds()
	percent := 100 * (c.server.cpu() - cpu).Seconds() / took
	b.figure(who+"_cpu_percent", "As "+who+": share of a core (%)", percent)
	b.figure(who+"_kb_per_second", "  received, each and per second (KB)", float64(c.bytes.Load()-bytes)/took/classSize/1000)
	if frames := c.frames.Load() - frames; frames > 0 {
		// On a busy machine the budget allows fewer frames, and the guests then seem cheap.
		b.figure(who+"_frames_per_second", "  frames, each and per second", float64(frames)/took/classSize)
	}
	return percent, b.keyToFrame(c, who)
}

// watchingCrowd has guests with huge windows watch the busiest dungeon there can be, while
// others play Ludo.
func (b *bench) watchingCrowd(watchers int) error {
	defer b.cleanUp()
	settings := partySettings(128)
	settings["computers"] = "127"
	c, err := b.startCrowd("show", settings)
	for i := 0; i < watchers && err == nil; i++ {
		_, err = c.addPage(hello{Name: fmt.Sprint("Watcher ", i), Table: "show", Watch: true}, projector)
	}
	if err != nil {
		return err
	}
	others, err := b.seat(c.server, 1, true)
	if err != nil {
		return err
	}
	time.Sleep(b.span + time.Second) // a guest who has just arrived is served sooner
	name, cpu, frames, started := fmt.Sprint("watchers_", watchers), c.server.cpu(), c.frames.Load(), time.Now()
	b.print("\n%d guests at 240x80 watching a dungeon of 127 computers\n", watchers)
	if err := b.keyToFrame(c, name); err != nil {
		return err
	}
	took := time.Since(started).Seconds()
	b.figure(name+"_cpu_percent", "Share of a core (%)", 100*(c.server.cpu()-cpu).Seconds()/took)
	b.figure(name+"_frames_per_second", "Frames, for all watchers and per second", float64(c.frames.Load()-frames)/took)
	played, err := others.play(0, b.span)
	b.figure(name+"_moves_per_second", "Moves a second at a Ludo table, flat out", played.movesPerSecond)
	return err
}

// keyToFrame times one more guest, who changes their colour in a waiting room of Ludo. That is
// a move like any other, and nothing else changes the picture, so the next frame is the answer.
func (b *bench) keyToFrame(c *crowd, name string) error {
	p, err := c.addPage(hello{Name: "Timer", Game: "ludo", Table: "alone"}, laptop)
	if err != nil {
		return err
	}
	var latencies []time.Duration
	time.Sleep(2 * time.Second)
	for started := time.Now(); time.Since(started) < b.span; {
		time.Sleep(keyGap)
		select {
		case <-p.framed:
		default:
		}
		pressed := time.Now()
		p.press(game.KeyRight)
		select {
		case <-p.framed:
			latencies = append(latencies, time.Since(pressed))
		case <-time.After(time.Minute):
			return errors.New("a guest's key was not answered")
		}
	}
	b.figure(name+"_key_p50_ms", "  a guest's key to its frame, p50 (ms)", milliseconds(percentile(latencies, 0.5)))
	b.figure(name+"_key_worst_ms", "  and the worst (ms)", milliseconds(percentile(latencies, 1)))
	return nil
}

// crowd is the programs and the pages that are connected to one universe.
type crowd struct {
	server  *server
	ctx     context.Context
	running sync.WaitGroup
	// frames leaves out those of the guest who is timed.
	bytes, frames atomic.Int64
}

// startCrowd starts a universe that has one dungeon, which a program watches.
func (b *bench) startCrowd(table string, settings protocol.Settings) (*crowd, error) {
	s, err := b.startUniverse("", "--max-rate", "0")
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	c := &crowd{server: s, ctx: ctx}
	b.later(func() {
		stop()
		c.running.Wait()
	})
	return c, c.connect("Owner", protocol.Join{Game: dungeonGame.Name, Table: table, Settings: settings, Watch: true}, new(atomic.Int64), nil)
}

func (c *crowd) addProgram(name string) error {
	keys := make(chan game.Key, 1)
	c.everyKey(func(key game.Key) {
		select {
		case keys <- key:
		default:
		}
	})
	return c.connect(name, protocol.Join{Table: "class"}, &c.bytes, keys)
}

// connect joins a program to a table, where it plays some keys. It returns at the first view.
func (c *crowd) connect(name string, join protocol.Join, bytes *atomic.Int64, keys <-chan game.Key) error {
	world := client.Start(client.Config{Name: name, Dial: func(ctx context.Context) (link.Conn, error) {
		conn, err := c.server.dial(ctx)
		return meteredConn{conn, bytes}, err
	}})
	world.Join(join)
	for !world.Seated() {
		if refusal, ok := world.Receive(<-world.Arrivals()).(protocol.Refused); ok {
			world.Close()
			return refusal
		}
	}
	c.running.Go(func() {
		defer world.Close()
		for {
			select {
			case <-c.ctx.Done():
				return
			case arrival := <-world.Arrivals():
				world.Receive(arrival)
			case key := <-keys:
				world.Move(fmt.Appendf(nil, "%q", key))
			}
		}
	})
	return nil
}

// everyKey presses an arrow at random, four times a second.
func (c *crowd) everyKey(press func(game.Key)) {
	c.running.Go(func() {
		time.Sleep(rand.N(keyGap))
		for beat := time.Tick(keyGap); c.ctx.Err() == nil; <-beat {
			press(arrows[rand.IntN(len(arrows))])
		}
	})
}

// page does what the browser's page does, without drawing.
type page struct {
	conn *websocket.Conn
	// framed hears that a frame has come.
	framed chan struct{}
}

// hello is a page's first message.
type hello struct {
	Type, Name, Game, Table string
	Watch                   bool
	Wide, Narrow            [2]int
}

func (c *crowd) addPage(h hello, size [2]int) (*page, error) {
	conn, response, err := new(websocket.Dialer).DialContext(c.ctx, "ws://"+c.server.address+"/screen", nil)
	if err != nil {
		return nil, err
	}
	response.Body.Close()
	context.AfterFunc(c.ctx, func() { _ = conn.Close() })
	h.Type, h.Wide, h.Narrow = "hello", size, size
	p := &page{conn: conn, framed: make(chan struct{}, 1)}
	c.running.Go(func() {
		for _, message, err := conn.ReadMessage(); err == nil; _, message, err = conn.ReadMessage() {
			c.bytes.Add(int64(len(message)))
			if string(between(message, `"type":"`, `"`)) != "frame" {
				continue
			}
			if h.Game == "" {
				c.frames.Add(1)
			}
			if len(p.framed) == 0 {
				p.framed <- struct{}{}
			}
		}
	})
	return p, conn.WriteJSON(h)
}

// press sends a key and its release. If the page has been dropped, the figures show it.
func (p *page) press(key game.Key) {
	_ = p.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"type":"key","key":%q,"releases":true}`, key))
	_ = p.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"type":"release","key":%q}`, key))
}
