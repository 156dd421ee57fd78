package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/universe/universe/bench/internal/relay"
)

// load is tables of four who play Ludo, each over a connection of their own. They read
// their views by searching the text, so that the load costs less than the server.
type load struct {
	server  *server
	players []*player
	// gap is the time between a table's moves: 0 is flat out, and less is not at all.
	gap   atomic.Int64
	moves atomic.Int64

	mu        sync.Mutex
	latencies []time.Duration
	err       error
}

type player struct {
	load *load
	conn *websocket.Conn
	// phase spreads the tables' paced moves evenly over time.
	phase float64

	mu   sync.Mutex
	seat []byte
	// colour is empty until the first view after joined.
	colour string
	// due is the move to make, if it is this player's turn.
	due  string
	n    int
	sent time.Time // zero unless move n is unanswered
	over bool
}

// seat connects the players of some tables, who then wait. The relay is told the table
// in the URL, and the universe in messages.
func (b *bench) seat(s *server, tables int, speaksProtocol bool) (*load, error) {
	l := &load{server: s, players: make([]*player, len(relay.Colours)*tables)}
	l.gap.Store(-1)
	b.later(func() {
		l.fail(errFinished)
		for _, p := range l.players {
			if p != nil {
				_ = p.conn.Close()
			}
		}
	})
	var seating sync.WaitGroup
	atOnce := make(chan struct{}, 32)
	for table := range tables {
		atOnce <- struct{}{}
		seating.Go(func() {
			defer func() { <-atOnce }()
			for seat := range relay.Colours {
				l.fail(l.connect(table, len(relay.Colours)*table+seat, speaksProtocol))
			}
		})
	}
	seating.Wait()
	return l, l.failure()
}

var (
	errFinished = errors.New("the load has finished")
	errNoMoves  = errors.New("no move was answered")
)

func (l *load) fail(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.err = cmp.Or(l.err, err)
}

func (l *load) failure() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.err
}

func (l *load) connect(table, index int, speaksProtocol bool) error {
	dialer := websocket.Dialer{HandshakeTimeout: time.Minute, ReadBufferSize: 2048, WriteBufferSize: 256}
	conn, response, err := dialer.Dial(fmt.Sprintf("ws://%s/ws?table=%d", l.server.address, table), nil)
	if err != nil {
		return err
	}
	response.Body.Close()
	p := &player{load: l, conn: conn, phase: float64(table) * float64(len(relay.Colours)) / float64(len(l.players))}
	l.players[index] = p
	if speaksProtocol {
		p.send(fmt.Appendf(nil, `{"type":"register","protocol":1,"name":"Player %d"}`, index))
		// With no autoroll and no clock, every event is a move that a player sent.
		p.send(fmt.Appendf(nil, `{"type":"join","game":"ludo","table":"t%d","settings":{"autoroll":false,"turn-seconds":0}}`, table))
	}
	var frame bytes.Buffer
	for p.seat == nil && err == nil {
		err = p.read(&frame)
	}
	go func() {
		for err := error(nil); err == nil; l.fail(err) {
			err = p.read(&frame)
		}
	}()
	return err
}

func (p *player) send(frame []byte) {
	if err := p.conn.WriteMessage(websocket.TextMessage, frame); err != nil {
		p.load.fail(err)
	}
}

func (p *player) read(buffer *bytes.Buffer) error {
	_, r, err := p.conn.NextReader()
	if err == nil {
		buffer.Reset()
		_, err = buffer.ReadFrom(r)
	}
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch frame := buffer.Bytes(); string(between(frame, `"type":"`, `"`)) {
	case "joined":
		p.seat, p.n, p.over = fmt.Appendf(nil, `"seat":%s,`, between(frame, `"seat":`, `,`)), 0, false
		p.colour = string(between(frame, `"colour":"`, `"`)) // only the relay says it here
	case "view":
		p.see(frame)
	case "refused", "done":
		return fmt.Errorf("the server said %s", frame)
	}
	return nil
}

// between returns the text after a label, up to any of some characters.
func between(frame []byte, label, ends string) []byte {
	_, rest, _ := bytes.Cut(frame, []byte(label))
	return rest[:max(0, bytes.IndexAny(rest, ends))]
}

func (p *player) see(view []byte) {
	if p.colour == "" {
		upToSeat, _, _ := bytes.Cut(view, p.seat)
		p.colour = string(between(upToSeat[bytes.LastIndexByte(upToSeat, '{'):], `"colour":"`, `"`))
	}
	if !p.sent.IsZero() {
		if n, _ := strconv.Atoi(string(between(view, `"n":`, `,`))); n < p.n {
			return
		}
		p.load.answered(time.Since(p.sent))
		p.sent = time.Time{}
	}
	switch turn := between(view, `"turn":"`, `"`); {
	case len(turn) == 0 && !p.over && bytes.Contains(view, []byte(`"result":`)):
		p.over = true
		p.send([]byte(`{"type":"join","again":true}`))
	case string(turn) == p.colour && p.due == "":
		p.due = "enter"
		if movable := between(view, `"movable":[`, `]`); len(movable) > 0 {
			p.due = string(movable[2*rand.IntN(len(movable)/2+1)])
		}
		p.moveInTime()
	}
}

// moveInTime makes the due move at once, or on the table's next beat.
func (p *player) moveInTime() {
	switch gap := time.Duration(p.load.gap.Load()); {
	case gap < 0 || p.due == "":
	case gap == 0:
		p.move()
	default:
		sinceBeat := (time.Duration(time.Now().UnixNano()) + time.Duration(p.phase*float64(gap))) % gap
		time.AfterFunc(gap-sinceBeat, func() {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.move()
		})
	}
}

func (p *player) move() {
	if p.due == "" {
		return
	}
	p.n++
	frame := fmt.Appendf(nil, `{"type":"move","move":%q,"n":%d}`, p.due, p.n)
	p.due, p.sent = "", time.Now()
	p.send(frame)
}

func (l *load) answered(latency time.Duration) {
	l.moves.Add(1)
	if l.gap.Load() > 0 {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.latencies = append(l.latencies, latency)
	}
}

// sample is what a load did in one span of time.
type sample struct {
	movesPerSecond float64
	// cpuPerMove is in microseconds.
	cpuPerMove float64
	latencies  []time.Duration
}

// play plays with a gap between each table's moves, and measures once that has settled.
func (l *load) play(gap, span time.Duration) (sample, error) {
	l.gap.Store(int64(gap))
	for _, p := range l.players {
		p.mu.Lock()
		p.moveInTime()
		p.mu.Unlock()
	}
	time.Sleep(span / 5)
	l.mu.Lock()
	l.latencies = nil
	l.mu.Unlock()
	started, cpu, moves := time.Now(), l.server.cpu(), l.moves.Load()
	time.Sleep(span)
	took := time.Since(started)
	cpu, moves = l.server.cpu()-cpu, l.moves.Load()-moves
	l.gap.Store(-1)
	time.Sleep(gap + 100*time.Millisecond) // the last moves must not disturb what is measured next

	l.mu.Lock()
	defer l.mu.Unlock()
	if moves == 0 {
		return sample{}, cmp.Or(l.err, errNoMoves)
	}
	return sample{float64(moves) / took.Seconds(), float64(cpu.Microseconds()) / float64(moves), l.latencies}, l.err
}
