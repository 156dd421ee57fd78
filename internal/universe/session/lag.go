package session

import (
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/network/link/lag"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/protocol"
)

// Everybody stands for all players in [Lags], including those who are still to come.
const Everybody int64 = 0

// Lags keeps the conditions that the teacher has set, for [Everybody] and for single players.
// They belong to the player and not to the connection, and are never stored.
type Lags struct {
	sessions *Registry

	mu       sync.Mutex
	byPlayer map[int64]lag.Conditions
}

// Lagged is a player, as the teacher's controls show them.
type Lagged struct {
	ID int64
	// Name is empty for Everybody, and for a player who is not connected.
	Name string
	// FixedTimer is true of a world whose timer the universe cannot change.
	FixedTimer bool
	// Own are the conditions that were set for this player. They go over everybody's.
	Own lag.Conditions
}

// Players returns Everybody, the connected players, and then those who are away but have conditions.
func (l *Lags) Players() []Lagged {
	l.mu.Lock()
	defer l.mu.Unlock()
	all, away := []Lagged{{ID: Everybody, Own: l.byPlayer[Everybody]}}, maps.Clone(l.byPlayer)
	delete(away, Everybody)
	for _, s := range l.sessions.Online() {
		p := s.Player()
		all = append(all, Lagged{ID: p.ID, Name: p.Name, FixedTimer: !s.wantsLag, Own: l.byPlayer[p.ID]})
		delete(away, p.ID)
	}
	for id, own := range away {
		all = append(all, Lagged{ID: id, Own: own})
	}
	return all
}

// IsOn reports whether anybody's conditions do anything now.
func (l *Lags) IsOn() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.byPlayer, func(_ int64, c lag.Conditions) bool { return !c.IsOn() })
	return len(l.byPlayer) > 0
}

// Set replaces the conditions of a player, or those of [Everybody].
func (l *Lags) Set(player int64, c lag.Conditions) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.byPlayer[player] = c
	l.applyLocked(l.sessions.Online()...)
}

// Clear ends all conditions. What was held back arrives at once.
func (l *Lags) Clear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	clear(l.byPlayer)
	l.applyLocked(l.sessions.Online()...)
}

// Flush has the tables play the moves that are held back, for a universe that is about to stop.
func (l *Lags) Flush() {
	for _, s := range l.sessions.Online() {
		s.flushIncoming()
	}
}

// apply is for a world that has just registered.
func (l *Lags) apply(s *Session) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.applyLocked(s)
}

func (l *Lags) applyLocked(sessions ...*Session) {
	for _, s := range sessions {
		s.setLag(l.byPlayer[s.Player().ID].Over(l.byPlayer[Everybody]))
	}
}

// incomingLag holds back a world's messages.
type incomingLag struct {
	lag.Queue
	// flushing is held while the last of them are played, so that a newer connection waits for that too.
	flushing longLock
}

func (s *Session) conditions() lag.Conditions {
	if held := s.lagged.Load(); held != nil {
		return held.Conditions()
	}
	return lag.Conditions{}
}

// setLag changes the conditions both ways, and tells the world. That news is never held back.
func (s *Session) setLag(c lag.Conditions) {
	if !s.wantsLag {
		c.Drift = 0
	}
	before := s.conditions()
	if s.lagged.Load() == nil {
		if !c.IsOn() {
			return
		}
		s.out.lagged.Store(new(lag.Queue))
		s.lagged.Store(&incomingLag{flushing: make(longLock, 1)})
	}
	s.lagged.Load().Set(c)
	s.out.lagged.Load().Set(c)
	switch {
	case c == before || !c.IsOn() && !before.IsOn() || s.Peer.Proxy != nil:
	case s.wantsLag:
		s.out.putNow(outgoing{message: c.Message()})
	default:
		news := "Your link is back to normal."
		if c.IsOn() {
			news = fmt.Sprintf("Lag for the lesson: %v.", c)
		}
		s.out.putNow(outgoing{message: protocol.Said{Name: accounts.Console.Name, Teacher: true, Text: news}})
	}
}

// holdIncoming has a message from the world arrive when it is due.
func (s *Session) holdIncoming(queue *incomingLag, in incoming) {
	queue.Hold(lag.Message{Size: in.size, Deliver: func(held time.Duration) {
		defer s.dropOnPanic()
		if in.held = held; !s.IsDismissed() {
			s.dispatch(in)
		}
	}})
	queue.AwaitRoom()
}

// flushIncoming handles what is held back, and waits for the table's answers. It is for a
// connection that is ending, whose moves would otherwise be lost.
func (s *Session) flushIncoming() {
	queue := s.lagged.Load()
	if queue == nil {
		return
	}
	queue.flushing.Lock()
	defer queue.flushing.Unlock()
	if !queue.IsActive() {
		return
	}
	queue.Flush()
	queue.AwaitEmpty()
	if place := s.Place(); place != nil {
		place.AwaitAnswers()
	}
}

// hold puts a message in the outbox when it is due.
func (o *outbox) hold(queue *lag.Queue, next outgoing) {
	m := lag.Message{Size: payload(next.message), Barrier: next.barrier, Deliver: func(held time.Duration) {
		next.held = held
		o.putNow(next)
	}}
	_, m.Snapshot = next.message.(protocol.View)
	queue.Hold(m)
}

// payload is about how many bytes a message holds, if that can be many.
func payload(message protocol.Message) int {
	switch m := message.(type) {
	case protocol.View:
		return len(m.View)
	case protocol.Mail:
		return len(m.Text) + len(m.Data)
	case protocol.Piece:
		return len(m.Gzip)
	case protocol.Tables, protocol.History, protocol.Standings:
		return 16 << 10
	case conversation.Datum:
		return len(m.Text)
	}
	return 0
}
