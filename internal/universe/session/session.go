// Package session speaks with connected worlds. Each has a [Session]: a goroutine that reads
// its messages, an outbox, and the knowledge of who its player is and where they are.
//
// A move goes from here straight to its table. What concerns the lobby goes to a function
// that the package is given. It knows no socket, only a [link.Conn].
package session

import (
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// Peer says where a connection comes from.
type Peer struct {
	// Door is the way in, like "websocket" or "ssh".
	Door string
	// Address is the remote host, with or without a port.
	Address string
	// SingleGame is set for clients, like Racket's, that cannot change games.
	SingleGame bool
	// Proxy is set for a Racket world that talks to its own server.
	Proxy *Proxy
	// Owner marks the world whose own local universe this is. It may keep any number of seats.
	Owner bool
	// RoundTrip is given by a door whose person is further away than its connection.
	RoundTrip func() time.Duration
}

// Host is the address without its port.
func (p Peer) Host() string {
	if host, _, err := net.SplitHostPort(p.Address); err == nil {
		return host
	}
	return p.Address
}

// Session is one connected world. It implements [table.Client].
type Session struct {
	// The fields that every message needs come first, where the processor's cache has them together.

	// mu is held from looking at the place until a message is in the outbox, so that none
	// from an old table can follow the news of a new one.
	mu sync.Mutex
	// place is nil in the lobby.
	place *table.Member
	// player is nil until the world has registered.
	player atomic.Pointer[store.Player]
	config *Config
	out    outbox
	// lagged is nil until the teacher first adds lag.
	lagged atomic.Pointer[incomingLag]
	// dismissed is set once the world has been sent done. What it still says is ignored.
	dismissed atomic.Bool

	Peer Peer
	// Allowance is the connection's own until the world registers, and then the player's.
	Allowance accounts.Allowance
	// ShowsPacked is what the world said when it registered: that it can show packed games.
	ShowsPacked bool
	// WantsHistory is true if it asked for [protocol.History].
	WantsHistory bool
	// WantsStandings is true if it asked for [protocol.Standings].
	WantsStandings bool

	// wantsLag is true if it asked for [protocol.Lag].
	wantsLag bool

	conn link.Conn

	// moving is held while the world changes tables, which the teacher can cause too.
	moving       longLock
	disconnected bool
	// arrivals is guarded by mu.
	arrivals int
}

// longLock is a mutex that may be held while waiting for a table. In the tests' fake time the clock
// stands still while anybody waits for a [sync.Mutex], so that table's commit would never end.
type longLock chan struct{}

func (l longLock) Lock()   { l <- struct{}{} }
func (l longLock) Unlock() { <-l }

// ErrDisconnected refuses a world that is no longer there to be told.
var ErrDisconnected = errors.New("the world has disconnected")

// loadingNotice is how long a join may take before the world is told that it is loading.
const loadingNotice = 300 * time.Millisecond

// Player returns the world's player, or nil before it has registered.
func (s *Session) Player() *store.Player { return s.player.Load() }

// SetPlayer takes in a change that the teacher has made to the player.
func (s *Session) SetPlayer(player store.Player) { s.player.Store(&player) }

// RoundTrip is how long a message takes there and back, or zero if that is not known. It
// includes the lag that the teacher has added.
func (s *Session) RoundTrip() time.Duration {
	return s.RealRoundTrip() + s.conditions().RoundTrip()
}

// RealRoundTrip leaves out the lag that the teacher has added. It grows while the link is quiet.
func (s *Session) RealRoundTrip() time.Duration {
	if s.Peer.RoundTrip != nil {
		return s.Peer.RoundTrip()
	}
	return s.conn.RoundTrip()
}

// Place returns where the world is, or nil in the lobby.
func (s *Session) Place() *table.Member {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.place
}

// Arrivals counts the tables that the world has joined.
func (s *Session) Arrivals() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.arrivals
}

// Enter takes the world to a table. If it is refused there, it stays where it was.
func (s *Session) Enter(t *table.Table, ask table.Admission) error {
	s.moving.Lock()
	defer s.moving.Unlock()
	if s.disconnected || s.IsDismissed() {
		return ErrDisconnected
	}
	if err := s.checkProxy(t, ask); err != nil {
		return err
	}
	from, to := s.Place(), &table.Member{Client: s, WantsHistory: s.WantsHistory, Table: t}
	if from != nil {
		from.AwaitAnswers()
	}
	notice := time.AfterFunc(loadingNotice, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.place != to {
			s.out.put(outgoing{message: protocol.Loading{Table: t.Name}, table: t})
		}
	})
	defer notice.Stop()
	if err := t.Admit(to, ask); err != nil {
		return err
	}
	if from != nil {
		from.Depart()
	}
	if player := s.Player(); player != accounts.Console {
		s.config.Log.Info("joined", "player", player.Name, "table", t.Name, "seat", int(to.Seat))
	}
	return nil
}

// Leave takes the world back to the lobby. That works even with a full disk, but
// resigning must be saved.
func (s *Session) Leave(resign bool) error {
	s.moving.Lock()
	defer s.moving.Unlock()
	from := s.Place()
	if from == nil {
		return refusal.New(protocol.NoSeat, "you are in the lobby already")
	}
	from.AwaitAnswers()
	if resign {
		if err := from.Resign(); err != nil && !errors.Is(err, table.ErrStopped) {
			return err
		}
	}
	s.SendToLobby(from, "")
	from.Depart()
	return nil
}

// disconnect takes the world from its table for good.
func (s *Session) disconnect() {
	s.moving.Lock()
	defer s.moving.Unlock()
	s.disconnected = true
	if from := s.Place(); from != nil {
		from.Disconnect()
	}
}

// Send sends a message that comes from no table. It never waits.
func (s *Session) Send(message protocol.Message) { s.out.put(outgoing{message: message}) }

// Dismiss sends done, and closes the connection after it.
func (s *Session) Dismiss(done protocol.Done) {
	s.dismissed.Store(true)
	s.Send(done)
	s.out.close(link.Goodbye)
}

// AskToReconnect closes the connection in a way that has the world connect again.
func (s *Session) AskToReconnect() { s.out.close(link.TryLater) }

// IsDismissed implements [table.Client].
func (s *Session) IsDismissed() bool { return s.dismissed.Load() }

// Arrive implements [table.Client].
func (s *Session) Arrive(m *table.Member, joined protocol.Joined) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.place = m
	s.arrivals++
	s.out.put(outgoing{message: joined, table: m.Table, barrier: true})
}

// SendFrom implements [table.Client].
func (s *Session) SendFrom(m *table.Member, message protocol.Message, private bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.place == m {
		s.out.put(outgoing{message: message, table: m.Table, private: private})
	}
}

// SendToLobby implements [table.Client].
func (s *Session) SendToLobby(m *table.Member, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.place == m {
		s.place = nil
		s.out.put(outgoing{message: protocol.Left{Table: m.Table.Name, Reason: reason}, table: m.Table, barrier: true})
	}
}

// DismissFrom implements [table.Client].
func (s *Session) DismissFrom(m *table.Member, done protocol.Done) {
	if s.Place() == m {
		s.Dismiss(done)
	}
}
