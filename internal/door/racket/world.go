package racket

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"time"

	"golang.org/x/time/rate"

	"github.com/universe/universe/internal/door/racket/datum"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/world/client"
	"github.com/universe/universe/protocol"
)

// world is one Racket world, from when it connects until it leaves. One goroutine owns it.
type world struct {
	Config
	socket socket
	// player says how to register. It has a token once the universe has welcomed the world.
	player client.Config
	conn   client.Conn
	joined protocol.Joined

	subscribed bool
	// view is the newest, kept for when the world subscribes.
	view protocol.View
	// subscriptions limits how often the world may subscribe again. big-bang has no
	// start-up event, so a world may do it on every tick. The universe never sees these.
	subscriptions *rate.Limiter

	// leaving is true once the door has sent leave, and gone once the universe has answered.
	leaving, gone bool
	// err is why the door disconnects the world. It is nil if the game simply ended.
	err error
}

// serveWorld serves one connection until it ends.
func serveWorld(ctx context.Context, conn net.Conn, config Config) {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	address := conn.RemoteAddr().String()
	w := &world{Config: config, socket: newSocket(conn), subscriptions: rate.NewLimiter(200, 1000)}
	w.player = client.Config{Dial: config.Dialer(address), Password: config.Password}
	w.Log = w.Log.With(slog.String("address", address))
	defer closeGently(conn)

	w.err = w.enter(ctx)
	if _, isRefused := errors.AsType[protocol.Refused](w.err); w.err != nil && !isRefused {
		return
	}
	// This must come first. Otherwise Racket goes offline, and does not show the refusal.
	w.tell(okay)
	if w.err == nil {
		w.play()
	}
	if refused, isRefused := errors.AsType[protocol.Refused](w.err); isRefused {
		w.Log.Warn("sent a Racket world away", "reason", refused.Reason)
		w.tell(refusal(refused))
	}
	if !errors.Is(w.err, link.ErrShuttingDown) {
		w.tell(done)
	}
}

// enter reads the world's registration and finds it a seat.
func (w *world) enter(ctx context.Context) error {
	first, err := w.socket.readWithTimeout()
	if err != nil {
		return err
	}
	if w.player.Name, err = registeredName(first); err != nil {
		return err
	}
	w.Log = w.Log.With(slog.String("name", w.player.Name))
	return w.join(ctx, protocol.Join{Game: w.Game, Settings: w.Settings})
}

// join connects to the universe, registers and takes a seat.
func (w *world) join(ctx context.Context, request protocol.Join) error {
	conn, welcome, err := client.Register(ctx, w.player)
	if err != nil {
		return err
	}
	w.conn, w.player.Name, w.player.Token = conn, welcome.Name, welcome.Token
	if w.joined, err = client.Ask[protocol.Joined](ctx, conn, request); err != nil {
		conn.Close(link.Goodbye)
	}
	return err
}

// reconnectAndResign gives up the seat when the first connection cannot, because the
// world sent too much or read too slowly. Otherwise the others would wait for ever.
func (w *world) reconnectAndResign() error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	if err := w.join(ctx, protocol.Join{Table: w.joined.Table, Seat: &w.joined.Seat}); err != nil {
		return err
	}
	defer w.conn.Close(link.Goodbye)
	_, err := client.Ask[protocol.Left](ctx, w.conn, protocol.Leave{Resign: true})
	return err
}

// play passes moves and mail between the world and the universe, and then gives up the seat.
func (w *world) play() {
	stop := make(chan struct{})
	err := w.exchange(readLoop(stop, w.socket.read), readLoop(stop, w.conn.Receive))
	close(stop)
	w.conn.Close(link.Goodbye)
	if w.err == nil {
		w.err = err
	}
	if err != nil && !errors.Is(err, link.ErrShuttingDown) {
		if err := w.reconnectAndResign(); err != nil {
			w.Log.Warn("a Racket world's seat could not be given up", "error", err)
		}
	}
}

// exchange returns nil when the universe says that the seat is gone.
func (w *world) exchange(data <-chan result[datum.Value], messages <-chan result[protocol.Message]) error {
	var leaveTimeout <-chan time.Time
	for !w.gone {
		select {
		case a := <-data:
			if a.err == nil {
				a.err = w.fromRacket(a.value)
			}
			if a.err != nil {
				w.leave(a.err)
			}
		case a := <-messages:
			if a.err != nil {
				return a.err
			}
			// A world that sends too fast is disconnected, or it would lose moves and never know.
			if refused, ok := a.value.(protocol.Refused); ok && refused.Code == protocol.TooFast {
				return refused
			}
			w.fromUniverse(a.value)
		case <-leaveTimeout:
			return context.DeadlineExceeded
		}
		if w.leaving && leaveTimeout == nil {
			data, leaveTimeout = nil, time.After(timeout)
		}
	}
	return nil
}

// fromRacket acts on a datum from the world.
func (w *world) fromRacket(value datum.Value) error {
	switch {
	case !isSubscription(value):
		return w.conn.Send(protocol.Move{Move: moveFor(value, w.Verbatim)})
	case !w.subscriptions.Allow():
		return protocol.Refused{Code: protocol.TooFast, Reason: "It is enough to subscribe once."}
	case !w.subscribed:
		w.subscribed = true
		w.tell(append(subscriberForms(w.joined), subscriberForms(w.view)...)...)
	}
	return nil
}

// fromUniverse acts on a message from the universe.
func (w *world) fromUniverse(message protocol.Message) {
	if w.subscribed {
		w.tell(subscriberForms(message)...)
	}
	switch m := message.(type) {
	case protocol.Mail:
		if data, err := datum.FromJSON(m.Data); err == nil {
			w.tell(data)
		}
	case protocol.View:
		// A Racket world has no lobby to go back to, so it leaves when the game ends.
		// It is sent done only after the universe's answer, which follows the last mail.
		if w.view = m; m.Result != nil {
			w.leave(nil)
		}
	case protocol.Joined:
		w.joined, w.view = m, protocol.View{}
	case protocol.Left, protocol.Done:
		w.gone = true
	}
}

// leave gives up the seat, which the world could never return to.
func (w *world) leave(err error) {
	if !w.leaving {
		w.leaving, w.err = true, err
		// If this fails then reading fails too, and play reconnects to resign.
		_ = w.conn.Send(protocol.Leave{Resign: w.view.Result == nil})
	}
}

// tell writes to the world. If the world does not read, tell closes the socket, and the
// goroutine that reads from it reports the error.
func (w *world) tell(values ...datum.Value) {
	if len(values) > 0 && w.socket.write(values...) != nil {
		_ = w.socket.conn.Close()
	}
}

// result is what one read returned.
type result[T any] struct {
	value T
	err   error
}

// readLoop calls read on a new goroutine until it fails, and sends each result on a channel.
func readLoop[T any](stop <-chan struct{}, read func() (T, error)) <-chan result[T] {
	results := make(chan result[T])
	go func() {
		for a := (result[T]{}); a.err == nil; {
			a.value, a.err = read()
			select {
			case results <- a:
			case <-stop:
				return
			}
		}
	}()
	return results
}
