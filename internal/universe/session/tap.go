package session

import (
	"time"

	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/protocol"
)

// Traffic is one message on its way between a world and the universe.
type Traffic struct {
	// Time is when the universe wrote it to the connection, or handled it.
	Time      time.Time
	FromWorld bool
	// Took is how long it was on its way: the lag that the teacher added, which is Held, and half
	// of its connection's round trip.
	Took, Held time.Duration
	// Player is empty before the world has registered, and Table in the lobby.
	Player, Table string
	Door          string
	// Message has no token, code or password left in it, and a view in it is whole. It
	// is nil for a frame that was no message: there is no telling what that holds.
	Message protocol.Message
	// Size is the bytes that went on the wire.
	Size int
	// Private marks a message that others at the table should not see.
	Private bool
}

// Left returns when the message was sent.
func (t Traffic) Left() time.Time { return t.Arrived().Add(-t.Took) }

// Arrived returns when the message reached the other side.
func (t Traffic) Arrived() time.Time {
	if t.FromWorld {
		return t.Time
	}
	return t.Time.Add(t.Took - t.Held)
}

// Hidden stands in a [Traffic]'s message for each secret.
const Hidden = "(hidden)"

// Tap has a function hear all traffic, or nobody if it is nil. It is called from many
// goroutines at once, and must not wait or change the message.
func (r *Registry) Tap(hear func(Traffic)) {
	if hear == nil {
		r.config.tap.Store(nil)
		return
	}
	r.config.tap.Store(&hear)
}

func (s *Session) tapIncoming(in incoming) {
	if s.config.tap.Load() == nil {
		return
	}
	next := outgoing{message: in.message, held: in.held}
	if place := s.Place(); place != nil {
		_, isMove := in.message.(protocol.Move)
		next.table, next.private = place.Table, isMove && place.Table.Game.SecretMoves
	}
	s.tap(next, in.size, true)
}

func (s *Session) sent(next outgoing, size int) { s.tap(next, size, false) }

func (s *Session) tap(next outgoing, size int, fromWorld bool) {
	hear, player := s.config.tap.Load(), s.Player()
	if hear == nil || player == accounts.Console {
		return
	}
	if s.Peer.Proxy != nil {
		d, isDatum := next.message.(conversation.Datum)
		if size = len(d.Text); !isDatum {
			return // it ends at the door, and the Racket world never sees it
		}
	}
	traffic := Traffic{Time: time.Now(), FromWorld: fromWorld, Door: s.Peer.Door, Message: withoutSecrets(next.message), Size: size, Private: next.private}
	traffic.Took, traffic.Held = next.held+s.conn.RoundTrip()/2, next.held
	if player != nil {
		traffic.Player = player.Name
	}
	if next.table != nil {
		traffic.Table = next.table.Name
	}
	(*hear)(traffic)
}

func withoutSecrets(message protocol.Message) protocol.Message {
	hide := func(secrets ...*string) {
		for _, secret := range secrets {
			if *secret != "" {
				*secret = Hidden
			}
		}
	}
	switch m := message.(type) {
	case protocol.Register:
		hide(&m.Token, &m.Code, &m.Password)
		return m
	case protocol.Welcome:
		hide(&m.Token, &m.Code)
		return m
	case protocol.Piece:
		m.Gzip = nil // too large to keep
		return m
	case protocol.Record:
		m.Text = Hidden // no secret, but too large to keep
		return m
	}
	return message
}
