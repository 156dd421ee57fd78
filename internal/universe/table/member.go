package table

import (
	"sync/atomic"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Client is a connected world, as a table sees it. None of its methods waits.
type Client interface {
	Player() *store.Player
	// IsDismissed reports whether the world has been sent done.
	IsDismissed() bool
	// Arrive makes the member the world's place, and tells the world.
	Arrive(m *Member, joined protocol.Joined)
	// These three do nothing if the member is no longer the world's place. A private
	// message is for this seat alone.
	SendFrom(m *Member, message protocol.Message, private bool)
	SendToLobby(m *Member, reason string)
	DismissFrom(m *Member, done protocol.Done)
}

// Member is one world at one table, seated or watching, from joining until it goes elsewhere.
type Member struct {
	Client Client
	Table  *Table
	// WantsHistory has the world sent the earlier chat and news when it joins.
	WantsHistory bool
	// Seat is set by the table before the world is told that it has joined.
	Seat game.Seat

	// wanted is true from when the world is told that it has joined until it departs.
	wanted atomic.Bool

	// The rest belongs to the table's goroutine.

	greeted, removed bool
	// idle is set for a host who did nothing in the waiting room. They count as away.
	idle bool
	// answered is the number of the last move that the table carried out without the rules.
	answered int64
	// A stale view is sent when the game's view rate allows, or at once if it is urgent.
	stale, urgent bool
	viewed        time.Time
	// held are messages that wait for the next view, because they speak of what it shows.
	held []delivery
}

// Move passes a move to the table, and does not wait for the answer.
func (m *Member) Move(move protocol.Move) error { return m.Table.post(request{mover: m, move: move}) }

// Say relays chat to everybody at the table.
func (m *Member) Say(said protocol.Said) error {
	t := m.Table
	return t.call(func() error {
		t.audience.history.AddChat(t.match.Events, said)
		t.presence.noteActivity(m)
		t.audience.sendToAll(said)
		return nil
	})
}

// AwaitAnswers waits until the member's moves have been answered.
func (m *Member) AwaitAnswers() {
	_ = m.Table.call(func() error { return nil }) // if the table has failed, they have been
}

// Resign gives up the member's seat.
func (m *Member) Resign() error {
	if m.Seat == game.Spectator || m.Client.IsDismissed() {
		return nil
	}
	return m.Table.Resign(m.Client.Player().ID)
}

// Depart takes the member from the table. The seat is kept, and its person is away.
func (m *Member) Depart() { m.depart(false) }

// Disconnect is [Member.Depart] for a world whose connection has ended, and which may be back soon.
func (m *Member) Disconnect() { m.depart(true) }

func (m *Member) depart(mayReturn bool) {
	m.wanted.Store(false)
	_ = m.Table.post(request{work: func() error { // a table that has stopped has no members
		m.Table.audience.remove(func(other *Member) bool { return other == m })
		if mayReturn {
			m.Table.presence.awaitReturn(m.Seat)
		}
		return nil
	}})
}
