// Package universetest starts a universe for a test, and scripts the worlds that talk
// to it. It works inside a testing/synctest bubble too.
package universetest

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// patience is how long a world waits for a message before it fails the test.
const patience = time.Minute

// Start starts a universe that ends with the test. Without a store in the config, it
// gets an empty one.
func Start(t testing.TB, config universe.Config) *universe.Universe {
	t.Helper()
	if config.Store == nil {
		config.Store = Store(t, t.TempDir())
	}
	u, err := universe.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(u.Close)
	return u
}

// Store opens a store that closes with the test. Universes may use it one after another.
func Store(t testing.TB, dir string) *store.Store {
	t.Helper()
	s, err := store.OpenUnsynced(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// World is a scripted world. It reads all that it is sent, and keeps it for [Expect].
type World struct {
	t    testing.TB
	Conn link.Conn
	// Welcome is set by [World.Register].
	Welcome  protocol.Welcome
	messages chan protocol.Message
	err      error
}

// Connect connects a world to a universe in this process, without registering.
func Connect(t testing.TB, u *universe.Universe) *World {
	t.Helper()
	return Dial(t, u.Dialer(universe.Peer{Door: "test"}))
}

// Dial connects a world by any dialer, without registering.
func Dial(t testing.TB, dial link.Dialer) *World {
	t.Helper()
	conn, err := dial(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	w := &World{t: t, Conn: conn, messages: make(chan protocol.Message, 1<<12)}
	t.Cleanup(func() {
		conn.Close(link.Goodbye)
		_ = w.Closed()
	})
	go w.read()
	return w
}

func (w *World) read() {
	defer close(w.messages)
	for {
		var frame []byte
		var message protocol.Message
		if frame, w.err = w.Conn.Read(); w.err == nil {
			message, w.err = protocol.Decode(frame)
		}
		if w.err != nil {
			return
		}
		w.messages <- message
	}
}

// Register connects a world and registers a new player.
func Register(t testing.TB, u *universe.Universe, name string) *World {
	t.Helper()
	return Connect(t, u).Register(protocol.Register{Name: name})
}

// Register registers, and waits for the welcome. It fills in the protocol's version.
func (w *World) Register(m protocol.Register) *World {
	w.t.Helper()
	m.Protocol = protocol.Version
	w.Send(m)
	w.Welcome = Expect[protocol.Welcome](w)
	return w
}

// Send sends a message.
func (w *World) Send(m protocol.Message) {
	w.t.Helper()
	frame, err := protocol.Encode(m)
	if err == nil {
		err = w.Conn.Write(frame)
	}
	if err != nil {
		w.t.Fatalf("send %s: %v", m.Type(), err)
	}
}

// Join joins a table, and waits until it is there. The first view is still to be read.
func (w *World) Join(m protocol.Join) protocol.Joined {
	w.t.Helper()
	w.Send(m)
	return Expect[protocol.Joined](w)
}

// Move sends a move, given as JSON, with a number.
func (w *World) Move(move string, n int64) {
	w.t.Helper()
	w.Send(protocol.Move{Move: json.RawMessage(move), N: &n})
}

// Play sends a move, and waits for the view that covers it.
func (w *World) Play(move string, n int64) protocol.View {
	w.t.Helper()
	w.Move(move, n)
	return Await(w, func(v protocol.View) bool { return v.N >= n })
}

// Next returns the next message, whatever it is.
func (w *World) Next() protocol.Message {
	w.t.Helper()
	select {
	case message, ok := <-w.messages:
		if !ok {
			w.t.Fatalf("the connection ended: %v", w.err)
		}
		return message
	case <-time.After(patience):
		w.t.Fatal("no message came")
		return nil
	}
}

// Unread takes the messages that have come and were not read.
func (w *World) Unread() []protocol.Message {
	var unread []protocol.Message
	for len(w.messages) > 0 {
		unread = append(unread, <-w.messages)
	}
	return unread
}

// Closed skips all messages until the connection ends, and returns how it did.
func (w *World) Closed() error {
	w.t.Helper()
	for timeout := time.After(patience); ; {
		select {
		case _, open := <-w.messages:
			if !open {
				return w.err
			}
		case <-timeout:
			w.t.Fatal("the connection was not closed")
		}
	}
}

// Expect skips to the next message of a type. A refusal on the way fails the test.
func Expect[M protocol.Message](w *World) M {
	w.t.Helper()
	return Await(w, func(M) bool { return true })
}

// Await is [Expect] for a message that also meets a condition.
func Await[M protocol.Message](w *World, wanted func(M) bool) M {
	w.t.Helper()
	for {
		message := w.Next()
		if m, ok := message.(M); ok && wanted(m) {
			return m
		}
		if refused, ok := message.(protocol.Refused); ok {
			w.t.Fatalf("refused (%s): %s", refused.Code, refused.Reason)
		}
	}
}
