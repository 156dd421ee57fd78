package table

import (
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
)

// This file decides when the rules are told that somebody is away. Only those events are
// recorded, so the waits here can change without changing how any record replays.

// Grace is how long a table waits for somebody whose connection has ended. Turn clocks run on.
const Grace = 10 * time.Second

// presence has the waits that are running.
type presence struct {
	// awaited says until when each seat's person may still reconnect.
	awaited map[game.Seat]time.Time
	// host last did something at hostActive. It is nil if nobody else could be the host.
	host       *Member
	hostActive time.Time
	// due is when the first wait ends, or zero.
	due time.Time
}

func (p *presence) wakeAt(at time.Time) {
	if p.due.IsZero() || at.Before(p.due) {
		p.due = at
	}
}

// isActive reports whether a member has a seat, and is not idle.
func isActive(m *Member) bool { return m.Seat != game.Spectator && !m.idle }

// memberAt returns the active member at a seat, or nil.
func (t *Table) memberAt(seat game.Seat) *Member {
	if i := slices.IndexFunc(t.members, func(m *Member) bool { return m.Seat == seat && isActive(m) }); i >= 0 {
		return t.members[i]
	}
	return nil
}

// awaitReturn starts the wait for a seat whose connection has ended, in a game of turns. In real
// time, like the dungeon's, it is safer for the player to be away at once.
func (t *Table) awaitReturn(seat game.Seat) {
	takesTurns := t.Game.ViewRate == 0 && (t.Game.HasComputer || t.Game.DeclaresSeating())
	if takesTurns && t.match.Begun && t.match.Result == nil && !t.details.Closed && t.match.Seat(seat).Present && t.memberAt(seat) == nil {
		if t.presence.awaited == nil {
			t.presence.awaited = map[game.Seat]time.Time{}
		}
		t.presence.awaited[seat] = time.Now().Add(Grace)
		t.announce("Waiting up to %.0f seconds for %s to reconnect.", Grace.Seconds(), t.match.Seat(seat).Name)
	}
}

// isAwaited also ends a wait that is over. When nobody else is here there is no wait, so that
// game time stops at once.
func (t *Table) isAwaited(seat game.Seat) bool {
	until, awaited := t.presence.awaited[seat]
	switch {
	case !awaited:
		return false
	case t.match.Seat(seat).Gone:
	case t.memberAt(seat) != nil:
		t.announce("%s is back.", t.match.Seat(seat).Name)
	case !time.Now().Before(until):
		t.announce("%s has not come back yet.", t.match.Seat(seat).Name)
	case slices.ContainsFunc(t.members, isActive):
		t.presence.wakeAt(until)
		return true
	}
	delete(t.presence.awaited, seat)
	return false
}

// updatePresence tells the rules who has disconnected or reconnected since the last event.
// It compares the rules' idea with the members, instead of following each connection, so it
// also puts things right after a restart, a failed commit or a replaced connection.
func (t *Table) updatePresence() error {
	t.presence.due = time.Time{}
	idleHost := t.markIdle()
	for seat := game.Seat(0); t.match.Holds(seat) && t.match.Result == nil && !t.details.Closed; seat++ {
		info := t.match.Seat(seat)
		here := t.isAwaited(seat) || t.memberAt(seat) != nil
		if info.Computer || info.Gone || info.Present == here {
			continue
		}
		event := match.Event{Kind: match.Away, Seat: seat}
		if here {
			event.Kind = match.Back
		}
		if err := t.apply(event); runner.AsFault(err) != nil {
			return err
		}
		t.noteAbsence(seat, !here)
	}
	if idleHost != nil && t.match.Host != nil {
		t.announce("%s is idle, so %s is now the host.", t.match.Seat(idleHost.Seat).Name, t.match.Seat(*t.match.Host).Name)
	}
	t.watchHost()
	return nil
}
