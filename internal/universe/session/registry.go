package session

import (
	"cmp"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/network/link/lag"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/protocol"
)

// Limits. Each is well above what a class brings, even from behind one address.
const (
	TimeToRegister        = 10 * time.Second
	MostConnections       = 20_000
	ConnectionsPerAddress = 1000
)

// Config is what every session is given.
type Config struct {
	Accounts *accounts.Accounts
	Identity func() protocol.Identity
	// MaxRate limits the messages a second of a world that has not registered; zero is no limit.
	MaxRate int
	Log     *slog.Logger
	// Handle does what a registered world asks, apart from its moves.
	Handle func(*Session, protocol.Message) error
	// Registered hears of a session's player just before the welcome, and Ended that a session is over.
	Registered, Ended func(*Session)

	register func(*Session, protocol.Register) error
	tap      atomic.Pointer[func(Traffic)]
	moves    atomic.Int64
}

// Registry keeps all the sessions, and knows which is each player's.
type Registry struct {
	Lags *Lags

	config  *Config
	writers writers
	running sync.WaitGroup

	mu       sync.Mutex
	closed   bool
	all      map[*Session]bool
	byPlayer map[int64]*Session
	perHost  map[string]int
}

// NewRegistry returns a registry with no sessions.
func NewRegistry(config *Config) *Registry {
	r := &Registry{config: config, all: map[*Session]bool{}, byPlayer: map[int64]*Session{}, perHost: map[string]int{}}
	r.Lags, config.register = &Lags{sessions: r, byPlayer: map[int64]lag.Conditions{}}, r.register
	return r
}

// Serve speaks with one world until its connection ends.
func (r *Registry) Serve(conn link.Conn, peer Peer) {
	r.serve(r.newSession(conn, peer, r.config.MaxRate))
}

// ServeConsole is [Registry.Serve] for the teacher's screen, which is registered already and
// can only watch. It is not among the players, the spectators or the traffic.
func (r *Registry) ServeConsole(conn link.Conn) {
	s := r.newSession(conn, Peer{Door: "console"}, 0)
	s.player.Store(accounts.Console)
	r.serve(s)
}

func (r *Registry) newSession(conn link.Conn, peer Peer, maxRate int) *Session {
	s := &Session{Peer: peer, Allowance: accounts.NewAllowance(maxRate), config: r.config, conn: conn, moving: make(longLock, 1)}
	s.out = outbox{conn: conn, writers: &r.writers, log: r.config.Log, owner: s, closed: make(chan struct{})}
	return s
}

func (r *Registry) serve(s *Session) {
	switch err := r.add(s); {
	case errors.Is(err, link.ErrShuttingDown):
		s.conn.Close(link.ShuttingDown)
		return
	case err != nil:
		s.refuse(nil, err)
		s.out.close(link.TryLater)
		return
	}
	defer r.running.Done()
	deadline := time.AfterFunc(TimeToRegister, func() {
		if s.Player() == nil {
			s.refuse(nil, refusal.New(protocol.Unregistered, "no register message was accepted in time; connect again"))
			s.out.close(link.Misbehaved)
		}
	})
	s.read()
	deadline.Stop()
	s.flushIncoming()
	s.out.close(link.Goodbye)
	s.disconnect()
	r.config.Ended(s)
	r.remove(s)
	<-s.out.closed
}

func (r *Registry) add(s *Session) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	host := s.Peer.Host()
	switch {
	case r.closed:
		return link.ErrShuttingDown
	case len(r.all) >= MostConnections:
		return refusal.New(protocol.OverLimit, "the universe has its limit of %d connections; try again later", MostConnections)
	case r.perHost[host] >= ConnectionsPerAddress && !accounts.IsLocal(host):
		return refusal.New(protocol.OverLimit, "your address has its limit of %d connections; close some", ConnectionsPerAddress)
	}
	r.perHost[host]++
	r.all[s] = true
	r.running.Add(1)
	return nil
}

func (r *Registry) remove(s *Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.all, s)
	host := s.Peer.Host()
	if r.perHost[host]--; r.perHost[host] == 0 {
		delete(r.perHost, host)
	}
	// A newer connection may have taken the player over, and must not be touched.
	if p := s.Player(); p != nil && r.byPlayer[p.ID] == s {
		delete(r.byPlayer, p.ID)
		r.config.Log.Info("disconnected", "player", p.Name)
	}
}

// register finds out who a world's player is, and welcomes them.
func (r *Registry) register(s *Session, m protocol.Register) error {
	switch {
	case s.Player() != nil:
		return errors.New("you have registered already")
	case m.Protocol != protocol.Version:
		return refusal.New(protocol.BadProtocol, `this universe speaks protocol %d, not %d; send "protocol":%[1]d, or use a matching release`, protocol.Version, m.Protocol)
	}
	player, token, err := r.config.Accounts.Identify(m, s.Peer.Host())
	if err != nil {
		return refusal.From(err, protocol.NotSaved)
	}
	if older := r.Of(player.ID); older != nil {
		older.flushIncoming()
	}
	s.out.patches.Store(m.Patches)
	s.wantsLag = m.Lag
	s.ShowsPacked, s.WantsHistory, s.WantsStandings = m.Packed, m.History, m.Standings
	s.Allowance = *r.config.Accounts.Allowance(player.ID, s.Peer.Host())
	s.SetPlayer(player)
	r.config.Registered(s)
	who := r.config.Identity()
	// Under one lock, the welcome is the first message, and whoever has seen it is online.
	r.mu.Lock()
	s.Send(protocol.Welcome{Name: player.Name, Token: token, Code: player.Code, Universe: who.Universe, Title: who.Title, Games: who.Games, Packed: who.Packed})
	older := r.byPlayer[player.ID]
	r.byPlayer[player.ID] = s
	r.mu.Unlock()
	r.Lags.apply(s)
	if older != nil {
		older.Dismiss(protocol.Done{Code: protocol.Replaced, Reason: player.Name + " has connected from somewhere else"})
	}
	r.config.Log.Info("registered", "player", player.Name, "door", s.Peer.Door, "address", s.Peer.Host())
	return nil
}

// Moves counts the moves that worlds have sent.
func (r *Registry) Moves() int64 { return r.config.moves.Load() }

// Of returns a player's session, or nil if they are not connected.
func (r *Registry) Of(player int64) *Session {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byPlayer[player]
}

// Online returns the players' sessions, in the order that the players first registered.
func (r *Registry) Online() []*Session {
	r.mu.Lock()
	online := slices.Collect(maps.Values(r.byPlayer))
	r.mu.Unlock()
	slices.SortFunc(online, func(a, b *Session) int { return cmp.Compare(a.Player().ID, b.Player().ID) })
	return online
}

// Close sends each world what is waiting for it, and tells it that the universe is shutting
// down. A world that does not read is cut off when the patience has run out.
func (r *Registry) Close(patience time.Duration) {
	r.mu.Lock()
	r.closed = true
	all := slices.Collect(maps.Keys(r.all))
	r.mu.Unlock()
	for _, s := range all {
		s.out.close(link.ShuttingDown)
	}
	cutOff := time.AfterFunc(patience, func() {
		for _, s := range all {
			s.conn.Close(link.ShuttingDown)
		}
	})
	defer cutOff.Stop()
	r.running.Wait()
}
