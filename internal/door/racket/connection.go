package racket

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/universe/universe/internal/door/racket/datum"
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/protocol"
)

// The limits of a connection, by [cost].
const (
	// A world that sends more than worldRate a second, after worldBurst, is read more slowly.
	worldRate, worldBurst = 256 << 10, 4 << 20
	// mostWaiting is how much the server may send that its world has not been given. The server is
	// always read at once, as it has one thread for all its worlds.
	mostWaiting = 16 << 20
	// window is how much may be on its way through the universe in each direction: one datum of
	// the largest size, or 1,024 small ones. That is far from the limit of an outbox.
	window = datum.LargestVerbatim + 1<<10
)

func share(d conversation.Datum) int64 { return int64(max(cost(d), window/1024)) }

// retryPause is how often data are offered to a table that is paused, or whose disk is full.
const retryPause = 100 * time.Millisecond

// connection joins one world to the server. Each of these functions has a goroutine:
//
//	world → readWorld  → link → toServer    → writeServer → server
//	world ← writeWorld ← link ← passToWorld ← toWorld     ← readServer
//
// The link is an ordinary session's, so the console sees it and can slow it down. A datum is
// committed to the table's record before it is passed on. A close travels like a datum, and so
// comes after the last of them.
type connection struct {
	proxy *proxy
	log   *slog.Logger

	world, server net.Conn
	fromWorld     datum.Verbatim
	link          link.Conn
	seat          *session.Proxy

	toServer, toWorld         *queue
	serverWindow, worldWindow *semaphore.Weighted

	// stop ends all the goroutines, whatever they still hold.
	stop    context.CancelFunc
	running sync.WaitGroup
}

func newConnection(p *proxy, world net.Conn) *connection {
	return &connection{
		proxy: p, log: p.Log.With("address", world.RemoteAddr().String()), world: world, fromWorld: datum.NewVerbatim(world),
		toServer: newQueue(), toWorld: newQueue(), serverWindow: semaphore.NewWeighted(window), worldWindow: semaphore.NewWeighted(window),
	}
}

// run passes data on, starting with the world's first, until the world is to be disconnected.
func (c *connection) run(ctx context.Context, first string) {
	ctx, c.stop = context.WithCancel(ctx)
	defer c.stop()
	context.AfterFunc(ctx, func() { c.link.Close(link.Goodbye) })
	c.running.Go(func() { c.readWorld(ctx, first) })
	c.running.Go(func() { c.writeServer(ctx) })
	c.running.Go(func() { c.passToWorld(ctx) })
	c.writeWorld()
}

func (c *connection) close() {
	closeGently(c.world)
	c.running.Wait()
}

func (c *connection) readWorld(ctx context.Context, first string) {
	limiter := rate.NewLimiter(worldRate, worldBurst)
	for d := (conversation.Datum{From: conversation.World, Text: first}); ; d = c.read(c.fromWorld, conversation.World) {
		if limiter.WaitN(ctx, cost(d)) != nil || c.serverWindow.Acquire(ctx, share(d)) != nil {
			return
		}
		frame, _ := protocol.Encode(d) // this type always can be
		err := c.link.Write(frame)
		for errors.Is(err, os.ErrDeadlineExceeded) { // the teacher has cut the link
			err = c.link.Write(frame)
		}
		if err != nil || d.Closed {
			return
		}
	}
}

func (c *connection) writeServer(ctx context.Context) {
	for {
		batch := c.toServer.take(ctx)
		if !c.record(ctx, batch) {
			return
		}
		// A Racket server serves nobody between accepting a connection and reading its
		// registration. So the door connects only now that it has that ready.
		if c.server == nil && !c.connect(ctx) {
			return
		}
		for _, d := range batch {
			if d.Closed {
				// The server answers by closing its own side.
				if tcp, ok := c.server.(*net.TCPConn); !ok || tcp.CloseWrite() != nil || pause(ctx, timeout) {
					c.stop()
				}
				return
			}
			c.write(c.server, d)
			c.serverWindow.Release(share(d))
		}
	}
}

func (c *connection) connect(ctx context.Context) bool {
	var err error
	if c.server, err = c.proxy.dial(ctx); err != nil {
		if ctx.Err() == nil {
			c.log.Warn("cannot reach the Racket server; start it, and then run the world again", "server", c.proxy.Server, "error", err)
		}
		c.toWorld.put(conversation.Datum{From: conversation.Server, Closed: true})
		return false
	}
	c.running.Go(c.readServer)
	c.running.Go(func() {
		<-ctx.Done()
		closeGently(c.server)
	})
	return true
}

func (c *connection) readServer() {
	for fromServer := datum.NewVerbatim(c.server); ; {
		d := c.read(fromServer, conversation.Server)
		if c.toWorld.put(d) > mostWaiting {
			c.log.Warn("disconnected a Racket world, as too much from its server was waiting for it", "MiB", mostWaiting>>20)
			c.stop()
			return
		}
		if d.Closed {
			return
		}
	}
}

func (c *connection) passToWorld(ctx context.Context) {
	for batch := c.toWorld.take(ctx); c.record(ctx, batch); batch = c.toWorld.take(ctx) {
		for _, d := range batch {
			if c.worldWindow.Acquire(ctx, share(d)) != nil {
				return
			}
			c.seat.Send(d)
		}
	}
}

// writeWorld returns when the server has closed, or the teacher has closed the table or removed
// the player. The world gets nothing of what the universe itself says.
func (c *connection) writeWorld() {
	for {
		var message struct {
			Type string
			conversation.Datum
		}
		frame, err := c.link.Read()
		if err != nil || json.Unmarshal(frame, &message) != nil || message.Closed || message.Type == (protocol.Left{}).Type() {
			return
		}
		if message.From == conversation.Server {
			c.write(c.world, message.Datum)
			c.worldWindow.Release(share(message.Datum))
		}
	}
}

// record commits a batch, and waits for as long as the table is paused or cannot save. If it
// reports false, the connection is ending.
func (c *connection) record(ctx context.Context, batch []conversation.Datum) bool {
	for ctx.Err() == nil {
		err := c.seat.Record(batch)
		switch refused, _ := errors.AsType[protocol.Refused](err); {
		case err == nil:
			return true
		case refused.Code == protocol.TablePaused || refused.Code == protocol.NotSaved:
			pause(ctx, retryPause)
		default:
			c.log.Info("disconnected a Racket world", "reason", err)
			c.stop()
		}
	}
	return false
}

// read returns one side's next datum. Text that is no datum counts as a close: passed on, it
// could stop the server for everybody.
func (c *connection) read(from datum.Verbatim, side conversation.Side) conversation.Datum {
	text, err := from.Read()
	c.report("the Racket "+string(side), err)
	return conversation.Datum{From: side, Text: text, Closed: err != nil}
}

// report logs why reading failed, unless the connection simply ended.
func (c *connection) report(who string, err error) {
	if refused, ok := errors.AsType[protocol.Refused](asRefusal(err)); ok {
		c.log.Warn("closed the connection to "+who, "reason", refused.Reason)
	}
}

// write needs no result. If a connection fails then its reader hears of it, after the last
// data that it sent.
func (c *connection) write(to net.Conn, d conversation.Datum) {
	_ = to.SetWriteDeadline(time.Now().Add(timeout))
	if _, err := io.WriteString(to, d.Text); errors.Is(err, os.ErrDeadlineExceeded) {
		c.log.Warn("closed a Racket connection that was not being read", "to", to.RemoteAddr().String())
		_ = to.Close()
	}
}
