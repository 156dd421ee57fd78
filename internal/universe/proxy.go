package universe

import (
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/session"
)

// NewProxy returns the two ends of a session for a Racket world that talks to its own server: the
// world's, and the server's. See [session.Proxy].
type NewProxy func(address string, received func(conversation.Datum)) (link.Dialer, *session.Proxy)

// Conversations is called once, at the start. It ends the conversations that a crash left
// unfinished, and returns the way to hold new ones.
func (u *Universe) Conversations() (NewProxy, error) {
	tables, err := u.lobby.Conversations()
	return func(address string, received func(conversation.Datum)) (link.Dialer, *session.Proxy) {
		proxy := &session.Proxy{Received: received, Seat: tables.Seat}
		return u.Dialer(Peer{Door: "racket", Address: address, SingleGame: true, Proxy: proxy}), proxy
	}, err
}
