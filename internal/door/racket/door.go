// Package racket is the door for unmodified worlds of Racket's 2htdp/universe.
//
// Such a world sends and receives bare data over TCP. For each of them the door is an
// ordinary client of the protocol: it registers, joins one game's public table, and
// turns data into moves and mail into data. It knows no game, and nothing of the
// universe but its messages.
//
// The door can instead stand between those worlds and their own server: see [ServeProxy].
package racket

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

// Config says where Racket worlds are seated.
type Config struct {
	// Game and Settings choose the public table.
	Game     string
	Settings protocol.Settings
	// Verbatim is for a game that passes moves on without reading them. Every Racket value
	// is then kept exactly. Other games get the nearest plain JSON: "left" for the symbol left.
	Verbatim bool
	// Password is the universe's. Racket worlds cannot send one, so the door sends it
	// for all of them.
	Password string
	// Dialer returns the way to the universe for a world at an address.
	Dialer func(address string) link.Dialer
	Log    *slog.Logger
}

// The door's own limits. The universe's apply as well.
const (
	maxWorlds = 1024
	// timeout is how long a world may take to register, to finish a datum that it has
	// begun, or to read one.
	timeout = 10 * time.Second
)

// Serve lets worlds in until the context ends or the listener is closed. It returns
// when all of them have given up their seats, so close the universe after that.
func Serve(ctx context.Context, listener net.Listener, config Config) {
	accept(ctx, listener, config.Log, refuseAsFull, func(ctx context.Context, conn net.Conn) { serveWorld(ctx, conn, config) })
}

// accept serves each connection on a goroutine of its own, and refuses those over the limit.
func accept(ctx context.Context, listener net.Listener, log *slog.Logger, refuse func(net.Conn), serve func(context.Context, net.Conn)) {
	var worlds sync.WaitGroup
	defer worlds.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = listener.Close() })

	slots := make(chan struct{}, maxWorlds)
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			// Usually the process has run out of files, which is temporary.
			log.Warn("cannot accept a Racket world", "error", err)
			time.Sleep(time.Second)
			continue
		}
		select {
		case slots <- struct{}{}:
			worlds.Go(func() {
				defer func() { <-slots }()
				serve(ctx, conn)
			})
		default:
			refuse(conn)
		}
	}
}

// refuseAsFull refuses a world without starting a goroutine. The write cannot block,
// because these few bytes always fit in a new connection's buffer.
func refuseAsFull(conn net.Conn) {
	full := protocol.Refused{Code: protocol.OverLimit, Reason: "There are too many Racket worlds here. Try again later."}
	_ = newSocket(conn).write(okay, refusal(full), done)
	_ = conn.Close()
}
