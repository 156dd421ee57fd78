package session

import (
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// Proxy is the far end of a session whose world talks to a Racket server, not to our rules.
// Once it has registered, the session's link carries only [conversation.Datum] messages. They
// count against no allowance, as none may be lost: the door limits them by reading more slowly.
type Proxy struct {
	// Received is called with each datum from the world. It must not wait.
	Received func(conversation.Datum)
	// Seat takes the session to a conversation's table, and not the one where it is.
	Seat func(*Session) error

	// session is known from the first datum on.
	session atomic.Pointer[Session]
	// recording keeps the two directions from changing tables at once.
	recording sync.Mutex
}

// Record commits data at the world's table, and first finds it one if need be.
// See [table.Member.Record].
func (p *Proxy) Record(data []conversation.Datum) error {
	p.recording.Lock()
	defer p.recording.Unlock()
	s := p.session.Load()
	for {
		if place := s.Place(); place != nil {
			if err := place.Record(data); !errors.Is(err, table.ErrContinueElsewhere) {
				return err
			}
		} else if s.Arrivals() > 0 {
			return refusal.New(protocol.TableOver, "its table has been closed")
		}
		if err := p.Seat(s); err != nil {
			return err
		}
	}
}

// Send sends the world a datum from its server. It never waits.
func (p *Proxy) Send(d conversation.Datum) {
	s := p.session.Load()
	if place := s.Place(); place != nil {
		s.out.put(outgoing{message: d, table: place.Table}) // even if the world is just changing tables
	}
}

// decodeDatum returns nil unless a frame is for the session's proxy.
func (s *Session) decodeDatum(frame []byte) protocol.Message {
	if s.Peer.Proxy == nil || s.Player() == nil {
		return nil
	}
	var d conversation.Datum
	if json.Unmarshal(frame, &d) != nil {
		return nil
	}
	s.Peer.Proxy.session.Store(s)
	return d
}

// checkProxy keeps the worlds that have a proxy at conversations, and all others out of the seats there.
func (s *Session) checkProxy(t *table.Table, ask table.Admission) error {
	isConversation, watches := t.Game == runner.Conversation(), ask.Seat != nil && *ask.Seat == game.Spectator
	switch {
	case s.Peer.Proxy != nil && !isConversation:
		return refusal.New(protocol.NoSeat, "your program cannot change games")
	case s.Peer.Proxy == nil && isConversation && !watches:
		return refusal.From(conversation.ErrNotOffered, protocol.NoSeat)
	}
	return nil
}
