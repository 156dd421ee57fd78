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
	"github.com/universe/universe/protocol"
)

// world is one Racket world, from its connection to its farewell. One goroutine owns it.
type world struct {
	Config
	socket socket
	dial   link.Dialer
	seat   seat

	subscribed bool
	// view is the newest, kept for when the world subscribes.
	view protocol.View
	// subscriptions is the allowance for repeats, which the universe's limit never sees.
	// A world has no start-up event, so it may well subscribe on every tick.
	subscriptions *rate.Limiter

	// leaving is true once the universe has been told, and gone once it has answered.
	leaving, gone bool
	// fault is why the door sends the world away, if it does.
	fault error
}

// visit looks after one connection until it ends.
func visit(ctx context.Context, conn net.Conn, config Config) {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	address := conn.RemoteAddr().String()
	w := &world{Config: config, socket: newSocket(conn), dial: config.Dialer(address), subscriptions: rate.NewLimiter(200, 1000)}
	w.Log = w.Log.With(slog.String("address", address))
	defer w.socket.hangUp()

	w.fault = w.enter(ctx)
	if _, isRefused := errors.AsType[protocol.Refused](w.fault); w.fault != nil && !isRefused {
		return
	}
	// A world that hears anything but this first goes offline, without showing why.
	w.tell(okay)
	if w.fault == nil {
		w.play()
	}
	if refused, isRefused := errors.AsType[protocol.Refused](w.fault); isRefused {
		w.Log.Warn("sent a Racket world away", "reason", refused.Reason)
		w.tell(refusal(refused))
	}
	if !errors.Is(w.fault, link.ErrShuttingDown) {
		w.tell(done)
	}
}

// enter reads the world's registration and finds it a seat.
func (w *world) enter(ctx context.Context) error {
	first, err := w.socket.readSoon()
	if err != nil {
		return err
	}
	name, err := registeredName(first)
	if err != nil {
		return err
	}
	w.Log = w.Log.With(slog.String("name", name))
	register := protocol.Register{Protocol: protocol.Version, Name: name, Password: w.Password}
	w.seat, err = sit(ctx, w.dial, register, protocol.Join{Game: w.Game, Settings: w.Settings})
	return err
}

// play passes data and messages to and fro, and leaves the seat given up.
func (w *world) play() {
	stop := make(chan struct{})
	err := w.exchange(pump(stop, w.socket.read), pump(stop, w.seat.receive))
	close(stop)
	w.seat.Close(link.Goodbye)
	if w.fault == nil {
		w.fault = err
	}
	if err != nil && !errors.Is(err, link.ErrShuttingDown) {
		if err := w.seat.resignAfresh(w.dial, w.Password); err != nil {
			w.Log.Warn("a Racket world's seat could not be given up", "error", err)
		}
	}
}

// exchange returns nil when the universe says that the seat is gone.
func (w *world) exchange(data <-chan arrival[datum.Value], messages <-chan arrival[protocol.Message]) error {
	var overdue <-chan time.Time
	for !w.gone {
		select {
		case a := <-data:
			if a.err == nil {
				a.err = w.hear(a.value)
			}
			if a.err != nil {
				w.leave(a.err)
			}
		case a := <-messages:
			if a.err != nil {
				return a.err
			}
			// A flood ends the visit, since most worlds would never hear that moves were lost.
			if refused, ok := a.value.(protocol.Refused); ok && refused.Code == protocol.TooFast {
				return refused
			}
			w.deliver(a.value)
		case <-overdue:
			return context.DeadlineExceeded
		}
		if w.leaving && overdue == nil {
			data, overdue = nil, time.After(patience)
		}
	}
	return nil
}

// hear acts on a datum from the world.
func (w *world) hear(value datum.Value) error {
	switch {
	case !isSubscription(value):
		return w.seat.send(protocol.Move{Move: moveFor(value, w.Verbatim)})
	case !w.subscriptions.Allow():
		return protocol.Refused{Code: protocol.TooFast, Reason: "It is enough to subscribe once."}
	case !w.subscribed:
		w.subscribed = true
		w.tell(append(report(w.seat.joined), report(w.view)...)...)
	}
	return nil
}

// deliver acts on a message from the universe.
func (w *world) deliver(message protocol.Message) {
	if w.subscribed {
		w.tell(report(message)...)
	}
	switch m := message.(type) {
	case protocol.Mail:
		if data, err := datum.FromJSON(m.Data); err == nil {
			w.tell(data)
		}
	case protocol.View:
		// A Racket world has no lobby to go back to, so the end of the game is its end too.
		// It is sent done only after the universe's answer, which follows the last mail.
		if w.view = m; m.Result != nil {
			w.leave(nil)
		}
	case protocol.Joined:
		w.seat.joined, w.view = m, protocol.View{}
	case protocol.Left, protocol.Done:
		w.gone = true
	}
}

// leave gives up the seat, which the world could never return to.
func (w *world) leave(fault error) {
	if !w.leaving {
		w.leaving, w.fault = true, fault
		// If this fails then so does the reading of messages, and the seat is given up afresh.
		_ = w.seat.send(protocol.Leave{Resign: w.view.Result == nil})
	}
}

// tell writes to the world. One that does not read is cut off, which its reader reports.
func (w *world) tell(values ...datum.Value) {
	if len(values) > 0 && w.socket.write(values...) != nil {
		_ = w.socket.conn.Close()
	}
}

// arrival is the outcome of one read.
type arrival[T any] struct {
	value T
	err   error
}

// pump turns a function that blocks into a channel. The first error is the last arrival.
func pump[T any](stop <-chan struct{}, read func() (T, error)) <-chan arrival[T] {
	arrivals := make(chan arrival[T])
	go func() {
		for a := (arrival[T]{}); a.err == nil; {
			a.value, a.err = read()
			select {
			case arrivals <- a:
			case <-stop:
				return
			}
		}
	}()
	return arrivals
}
