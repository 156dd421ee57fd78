package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

const (
	// The pause before connecting again doubles from the first to the longest.
	firstPause   = 100 * time.Millisecond
	longestPause = 2 * time.Second
	// handshakeTimeout is how long a connection may wait for its welcome.
	handshakeTimeout = 15 * time.Second
	// flushTimeout is how long closing waits for the last messages to be sent.
	flushTimeout = time.Second
	// outboxSize is how many messages may wait for a slow connection.
	outboxSize = 256
)

var errNoAnswer = errors.New("the universe did not answer in time; check the address, or try `world doctor`")

// Arrival is a message, or the error that ended a connection.
type Arrival struct {
	from    *attempt
	message protocol.Message
	err     error
}

// attempt is one connection of a [Client], from dialling to closing. Its two goroutines
// only read and write. The client's owner decides what each message means.
type attempt struct {
	cancel    context.CancelFunc
	outbox    chan []byte
	handshake *time.Timer
	// conn is set before the first message arrives, and the owner may use it only after that.
	conn link.Conn
}

func (c *Client) connect() {
	ctx, cancel := context.WithCancel(context.Background())
	// A timeout cancels only this inner context, so that the owner is still told of it.
	timed, timeOut := context.WithCancelCause(ctx)
	wait, dial := pause(c.failures), c.config.Dial
	a := &attempt{cancel: cancel, outbox: make(chan []byte, outboxSize)}
	a.handshake = time.AfterFunc(wait+handshakeTimeout, func() { timeOut(errNoAnswer) })
	a.send(protocol.Identify{})
	c.attempt = a
	c.running.Go(func() {
		err := a.readLoop(timed, wait, dial, c.arrivals)
		if errors.Is(context.Cause(timed), errNoAnswer) {
			err = errNoAnswer
		}
		select {
		case c.arrivals <- Arrival{from: a, err: err}:
		case <-ctx.Done():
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

// readLoop waits, dials, starts the write loop, and reads until the connection ends.
func (a *attempt) readLoop(ctx context.Context, wait time.Duration, dial link.Dialer, arrivals chan<- Arrival) error {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
		return ctx.Err()
	}
	conn, err := dial(ctx)
	if err != nil {
		return err
	}
	a.conn = conn
	ctx, cancel := context.WithCancel(ctx)
	var writer sync.WaitGroup
	writer.Go(func() { a.writeLoop(ctx, conn) })
	defer writer.Wait()
	defer cancel()
	for {
		message, err := Conn{conn}.Receive()
		if err != nil {
			return err
		}
		select {
		case arrivals <- Arrival{from: a, message: message}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// writeLoop sends what is in the outbox. When the context ends it sends the rest, and
// then closes the connection.
func (a *attempt) writeLoop(ctx context.Context, conn link.Conn) {
	defer conn.Close(link.Goodbye)
	finished := make(chan struct{})
	defer close(finished)
	defer context.AfterFunc(ctx, func() {
		select {
		case <-finished:
		case <-time.After(flushTimeout):
			conn.Close(link.Goodbye)
		}
	})()
	for ctx.Err() == nil || len(a.outbox) > 0 {
		select {
		case frame := <-a.outbox:
			if conn.Write(frame) != nil {
				return
			}
		case <-ctx.Done():
		}
	}
}

// send queues a message without ever waiting, and reports whether there was room.
func (a *attempt) send(m protocol.Message) bool {
	frame, err := protocol.Encode(m)
	if err != nil {
		return false
	}
	select {
	case a.outbox <- frame:
		return true
	default:
		return false
	}
}

func (a *attempt) close() {
	a.handshake.Stop()
	a.cancel()
}
