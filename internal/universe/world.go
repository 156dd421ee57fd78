package universe

import (
	"encoding/json"
	"errors"
	"net"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Peer says where a connection comes from.
type Peer struct {
	// Door is the way in, like "websocket" or "ssh".
	Door string
	// Address is the remote host, with or without a port.
	Address string
	// Rooted marks a world that knows only one game, which the teacher cannot move.
	Rooted bool
	// Owner marks the world whose own local universe this is. It may keep any number of seats.
	Owner bool
	// RoundTrip is given by a door whose person is further away than its connection.
	RoundTrip func() time.Duration
}

func (p Peer) host() string {
	if host, _, err := net.SplitHostPort(p.Address); err == nil {
		return host
	}
	return p.Address
}

// world is one connected world, as the universe sees it.
type world struct {
	u     *Universe
	conn  link.Conn
	peer  Peer
	out   outbox
	allow allowance
	// player is nil until the world has registered.
	player atomic.Pointer[store.Player]
	// done is set once the world has been sent done. What it still says is ignored.
	done atomic.Bool

	// patches is set if the world asked for them. lastView, which they are made against,
	// belongs to the writer, which closes written after the last letter.
	patches  atomic.Bool
	lastView json.RawMessage
	written  chan struct{}

	// moving is held while the world changes tables, which the teacher can cause too.
	moving       sync.Mutex
	disconnected bool
}

// errDisconnected refuses a world that is no longer there to be told.
var errDisconnected = errors.New("the world has disconnected")

// Serve speaks with one world until its connection ends.
func (u *Universe) Serve(conn link.Conn, peer Peer) { u.serve(u.newWorld(conn, peer)) }

func (u *Universe) newWorld(conn link.Conn, peer Peer) *world {
	w := &world{u: u, conn: conn, peer: peer, allow: newAllowance(u.config.MaxRate), written: make(chan struct{})}
	w.out = outbox{conn: conn, callWriter: func() { u.writers.add(w) }, view: -1, tables: -1}
	return w
}

func (u *Universe) serve(w *world) {
	switch err := u.connect(w); {
	case errors.Is(err, errClosing):
		w.conn.Close(link.ShuttingDown)
		return
	case err != nil:
		w.send(refusal(err, protocol.OverLimit))
		w.out.finish(link.TryLater)
		return
	}
	defer u.worldRuns.Done()
	deadline := time.AfterFunc(timeToRegister, func() {
		if w.player.Load() == nil {
			w.send(protocol.Refused{Code: protocol.Unregistered, Reason: "no register message was accepted in time; connect again"})
			w.out.finish(link.Misbehaved)
		}
	})
	w.read()
	deadline.Stop()
	w.out.finish(link.Goodbye)
	u.disconnect(w)
	<-w.written
}

func (u *Universe) connect(w *world) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	switch host := w.peer.host(); {
	case u.isClosing():
		return errClosing
	case len(u.worlds) >= mostConnections:
		return refuse(protocol.OverLimit, "the universe has its limit of %d connections; try again later", mostConnections)
	case u.addresses[host] >= connectionsPerAddress && !isLocal(host):
		return refuse(protocol.OverLimit, "your address has its limit of %d connections; close some", connectionsPerAddress)
	default:
		u.addresses[host]++
	}
	u.worlds[w] = true
	u.worldRuns.Add(1)
	return nil
}

func (u *Universe) disconnect(w *world) {
	w.moving.Lock()
	w.disconnected = true
	if at := w.out.place(); at != nil {
		at.depart()
	}
	w.moving.Unlock()
	u.lobby.unsubscribe(w)

	u.mu.Lock()
	defer u.mu.Unlock()
	delete(u.worlds, w)
	if host := w.peer.host(); u.addresses[host] > 1 {
		u.addresses[host]--
	} else {
		delete(u.addresses, host)
	}
	// A newer connection may have taken the player over, and must not be touched.
	if p := w.player.Load(); p != nil && u.online[p.ID] == w {
		delete(u.online, p.ID)
		u.log.Info("disconnected", "player", p.Name)
	}
}

// read handles the world's messages, one at a time and in order.
func (w *world) read() {
	defer w.dropOnPanic()
	for {
		frame, err := w.conn.Read()
		if err != nil && !errors.Is(err, link.ErrTooLarge) {
			return
		}
		if w.done.Load() {
			continue
		}
		message, err := decode(frame, err)
		w.tap(message, Traffic{FromWorld: true, Size: len(frame)}, w.out.place())
		if !w.allow.takes(len(frame)) {
			err = refuse(protocol.TooFast, "slow down: the limit is %d messages a second, or %d KiB", w.u.config.MaxRate, w.u.config.MaxRate*bytesPerMessage>>10)
			// Reading slowly holds a flood back in the sender's own socket.
			time.Sleep(2 * time.Millisecond)
		}
		if err == nil {
			err = w.handle(message)
		}
		if err != nil {
			w.refuse(message, err)
		}
	}
}

// dropOnPanic makes a mistake of ours cost one connection, not the universe.
func (w *world) dropOnPanic() {
	if value := recover(); value != nil {
		w.u.log.Error("dropping a world after a panic", "panic", value, "stack", string(debug.Stack()))
		w.out.finish(link.Goodbye)
	}
}

func decode(frame []byte, readErr error) (protocol.Message, error) {
	switch {
	case readErr != nil || len(frame) > link.LargestFromWorld:
		return nil, refuse(protocol.OverLimit, "a message can be at most %d KiB", link.LargestFromWorld>>10)
	case !utf8.Valid(frame):
		return nil, errors.New("a message must be UTF-8 text")
	case len(frame) > deepestNesting && nesting(frame) > deepestNesting:
		return nil, refuse(protocol.OverLimit, "a message can nest at most %d deep", deepestNesting)
	}
	return protocol.Decode(frame)
}

// handle does what a message asks. All but a move may read the store, which takes a
// deep stack. That is borrowed from a passing goroutine, or every reader would keep one.
func (w *world) handle(message protocol.Message) error {
	if move, ok := message.(protocol.Move); ok && w.player.Load() != nil {
		return w.move(move)
	}
	result := make(chan error)
	go func() {
		defer close(result)
		defer w.dropOnPanic()
		result <- w.dispatch(message)
	}()
	return <-result
}

func (w *world) dispatch(message protocol.Message) error {
	switch m := message.(type) {
	case protocol.Identify:
		w.send(w.u.Identity())
		return nil
	case protocol.Register:
		return w.register(m)
	}
	if w.player.Load() == nil {
		return refuse(protocol.Unregistered, `send {"type":"register","protocol":%d,"name":...} first`, protocol.Version)
	}
	switch m := message.(type) {
	case protocol.Join:
		return w.join(m)
	case protocol.Leave:
		return w.leave(m)
	case protocol.List:
		return w.u.lobby.subscribe(w)
	case protocol.Say:
		return w.say(m)
	case protocol.Fetch:
		return w.fetch(m)
	}
	return refuse(protocol.BadMessage, "only a universe sends %q", message.Type())
}

// move passes a move to the world's table, and does not wait for the answer.
func (w *world) move(m protocol.Move) error {
	at := w.out.place()
	switch {
	case m.Move == nil:
		return errors.New(`a move needs a "move"`)
	case m.N != nil && *m.N >= 1<<53: // beyond this, a JavaScript world could not count on
		return errors.New(`"n" must be below 2^53`)
	case at == nil:
		return refuse(protocol.NoSeat, "join a table before you move")
	case m.Table != "" && m.Table != at.table.name && store.Key(m.Table) != store.Key(at.table.name):
		return refuse(protocol.NoSeat, "you are now at %s", at.table.name)
	}
	w.u.moves.Add(1)
	return at.table.post(request{mover: at, move: m})
}

func (w *world) send(message protocol.Message) { w.out.post(letter{message: message}) }

// refuse tells the world why a message changed nothing.
func (w *world) refuse(message protocol.Message, err error) {
	if errors.Is(err, errClosing) {
		return
	}
	refused := refusal(err, protocol.BadMessage)
	if message != nil {
		refused.Request = message.Type()
	}
	if move, ok := message.(protocol.Move); ok {
		refused.N = move.N
	}
	w.send(refused)
}

// dismiss sends done, and closes the connection after it.
func (w *world) dismiss(code protocol.Code, reason string) {
	w.done.Store(true)
	w.send(protocol.Done{Code: code, Reason: reason})
	w.out.finish(link.Goodbye)
}
