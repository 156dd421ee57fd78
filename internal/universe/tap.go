package universe

import (
	"time"

	"github.com/universe/universe/protocol"
)

// Traffic is one message on its way between a world and the universe.
type Traffic struct {
	Time      time.Time
	FromWorld bool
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

// Hidden stands in a [Traffic]'s message for each secret.
const Hidden = "(hidden)"

// Tap has a function hear all traffic, or nobody if it is nil. It is called from many
// goroutines at once, and must not wait or change the message.
func (u *Universe) Tap(hear func(Traffic)) {
	if hear == nil {
		u.tap.Store(nil)
		return
	}
	u.tap.Store(&hear)
}

func (w *world) tap(message protocol.Message, traffic Traffic, at *visit) {
	hear := w.u.tap.Load()
	if hear == nil {
		return
	}
	if player := w.player.Load(); player == observer {
		return
	} else if player != nil {
		traffic.Player = player.Name
	}
	if at != nil {
		traffic.Table = at.table.name
		if _, isMove := message.(protocol.Move); isMove {
			traffic.Private = at.table.game.SecretMoves
		}
	}
	traffic.Time, traffic.Door, traffic.Message = time.Now(), w.peer.Door, withoutSecrets(message)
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
	case protocol.Record:
		hide(&m.Text) // no secret, but too large to keep
		return m
	}
	return message
}
