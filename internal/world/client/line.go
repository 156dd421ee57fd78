package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

const (
	// The pause before connecting again doubles from the first to the longest.
	firstPause   = 100 * time.Millisecond
	longestPause = 2 * time.Second
	// handshakeTime is how long a connection may take to be welcomed.
	handshakeTime = 15 * time.Second
	// flushTime is how long the last messages may hold up the closing.
	flushTime = time.Second
	// unsentMessages is how many may wait for a slow connection.
	unsentMessages = 256
)

var errSilent = errors.New("the universe did not answer in time; check the address, or try `world doctor`")

// Arrival is a frame, or the end of a connection.
type Arrival struct {
	line  *line
	frame []byte
	err   error
}

// line is one attempt at a connection. Its goroutines only move frames: all that they
// mean is decided by the client's owner.
type line struct {
	ctx      context.Context
	end      context.CancelFunc
	outbox   chan []byte
	deadline *time.Timer
}

func (c *Client) connect() {
	l := &line{outbox: make(chan []byte, unsentMessages)}
	l.ctx, l.end = context.WithCancel(context.Background())
	wait, dial := pause(c.failures), c.config.Dial
	// The deadline ends the attempt, but not the line: the owner must hear of it.
	attempt, giveUp := context.WithCancelCause(l.ctx)
	l.deadline = time.AfterFunc(wait+handshakeTime, func() { giveUp(errSilent) })
	l.send(protocol.Identify{})
	c.line = l
	c.running.Go(func() {
		err := l.carry(attempt, wait, dial, c.arrivals)
		if errors.Is(context.Cause(attempt), errSilent) {
			err = errSilent
		}
		select {
		case c.arrivals <- Arrival{line: l, err: err}:
		case <-l.ctx.Done():
		}
	})
}

// pause is partly random, so that a class does not come back all at the same instant.
func pause(failures int) time.Duration {
	if failures == 0 {
		return 0
	}
	full := min(firstPause<<min(failures-1, 10), longestPause)
	return full/2 + rand.N(full/2)
}

// carry connects, and passes frames both ways until the connection ends.
func (l *line) carry(ctx context.Context, wait time.Duration, dial link.Dialer, arrivals chan<- Arrival) error {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
		return ctx.Err()
	}
	conn, err := dial(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	written := make(chan struct{})
	go func() {
		defer close(written)
		l.write(ctx, conn)
	}()
	defer func() {
		cancel()
		<-written
	}()
	for {
		frame, err := conn.Read()
		if err != nil {
			return err
		}
		select {
		case arrivals <- Arrival{line: l, frame: frame}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// write sends the outbox, and closes the connection when the line or a write ends.
func (l *line) write(ctx context.Context, conn link.Conn) {
	defer conn.Close(link.Goodbye)
	finished := make(chan struct{})
	defer close(finished)
	defer context.AfterFunc(ctx, func() {
		select {
		case <-finished:
		case <-time.After(flushTime):
			conn.Close(link.Goodbye)
		}
	})()
	for ctx.Err() == nil || len(l.outbox) > 0 {
		select {
		case frame := <-l.outbox:
			if conn.Write(frame) != nil {
				return
			}
		case <-ctx.Done():
		}
	}
}

// send queues a message without ever waiting, and reports whether there was room.
func (l *line) send(m protocol.Message) bool {
	frame, err := protocol.Encode(m)
	if err != nil {
		return false
	}
	select {
	case l.outbox <- frame:
		return true
	default:
		return false
	}
}

func (l *line) hangUp() {
	l.deadline.Stop()
	l.end()
}

// identifyTime leaves time to say why within five seconds.
const identifyTime = 4500 * time.Millisecond

// Identify asks a universe who it is, over a connection of its own. A world then knows
// which token to send, and whether to ask for a password.
func Identify(ctx context.Context, dial link.Dialer) (protocol.Identity, error) {
	ctx, cancel := context.WithTimeout(ctx, identifyTime)
	defer cancel()
	conn, err := dial(ctx)
	if err != nil {
		return protocol.Identity{}, err
	}
	defer conn.Close(link.Goodbye)
	defer context.AfterFunc(ctx, func() { conn.Close(link.Goodbye) })()
	frame, err := protocol.Encode(protocol.Identify{})
	if err == nil {
		// A universe that has already hung up may have said why, so read on regardless.
		_ = conn.Write(frame)
		frame, err = conn.Read()
	}
	switch {
	case ctx.Err() != nil:
		return protocol.Identity{}, errSilent
	case err != nil:
		return protocol.Identity{}, err
	}
	switch m, _ := protocol.Decode(frame); m := m.(type) {
	case protocol.Identity:
		return m, nil
	case protocol.Refused:
		return protocol.Identity{}, m
	}
	return protocol.Identity{}, fmt.Errorf("what answered is not a universe (it said %.40q); check the port", frame)
}
