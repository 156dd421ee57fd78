package table

import (
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/universe/history"
	"github.com/universe/universe/protocol"
)

// audience is the worlds that are at a table. It makes their views, and addresses all that is
// sent to them. It never changes the game.
type audience struct {
	*model
	members []*Member
	history *history.History
}

// memberAt returns the active member at a seat, or nil.
func (a *audience) memberAt(seat game.Seat) *Member {
	if i := slices.IndexFunc(a.members, func(m *Member) bool { return m.Seat == seat && isActive(m) }); i >= 0 {
		return a.members[i]
	}
	return nil
}

func (a *audience) remove(chosen func(*Member) bool) {
	a.members = slices.DeleteFunc(a.members, func(m *Member) bool {
		m.removed = chosen(m)
		return m.removed
	})
	a.step.changed = true
}

// delivery is a message for a member, to be sent once its step is committed.
type delivery struct {
	to      *Member
	message protocol.Message
	private bool
	// event is the number of the event that a held message speaks of, or 0.
	event int64
}

func (a *audience) send(to *Member, message protocol.Message, private bool) {
	a.step.deliveries = append(a.step.deliveries, delivery{to: to, message: message, private: private})
}

// sendToAll does not overtake mail that is held, so every log has its lines in the same order.
func (a *audience) sendToAll(message protocol.Message) {
	for _, m := range a.members {
		if len(m.held) > 0 {
			m.held = append(m.held, delivery{m, message, false, a.match.Events})
		} else {
			a.send(m, message, false)
		}
	}
}

// tell sends a member some news after their next view.
func (a *audience) tell(m *Member, text string) {
	m.stale, m.held = true, append(m.held, delivery{m, protocol.Mail{Text: plaintext.Line(text), Notice: true}, true, 0})
}

// announce sends everybody some news.
func (a *audience) announce(format string, args ...any) {
	a.sendToAll(protocol.Mail{Text: plaintext.Line(fmt.Sprintf(format, args...)), Notice: true})
}

// sendAllToLobby empties the table.
func (a *audience) sendAllToLobby(reason string) {
	for _, m := range a.members {
		a.send(m, protocol.Left{Reason: reason}, false)
	}
	a.remove(func(*Member) bool { return true })
}

func (d delivery) deliver() {
	switch message := d.message.(type) {
	case protocol.Joined:
		d.to.wanted.Store(true)
		d.to.Client.Arrive(d.to, message)
	case protocol.Left:
		d.to.Client.SendToLobby(d.to, message.Reason)
	case protocol.Done:
		d.to.Client.DismissFrom(d.to, message)
	default:
		d.to.Client.SendFrom(d.to, d.message, d.private)
	}
}
