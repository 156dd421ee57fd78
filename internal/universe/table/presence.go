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
	*model
	audience *audience
	play     *play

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

// awaitReturn starts the wait for a seat whose connection has ended, in a game of turns. In real
// time, like the dungeon's, it is safer for the player to be away at once.
func (p *presence) awaitReturn(seat game.Seat) {
	takesTurns := p.Game.ViewRate == 0 && (p.Game.HasComputer || p.Game.DeclaresSeating())
	if takesTurns && p.match.Begun && p.match.Result == nil && !p.details.Closed && p.match.Seat(seat).Present && p.audience.memberAt(seat) == nil {
		if p.awaited == nil {
			p.awaited = map[game.Seat]time.Time{}
		}
		p.awaited[seat] = time.Now().Add(Grace)
		p.audience.announce("Waiting up to %.0f seconds for %s to reconnect.", Grace.Seconds(), p.match.Seat(seat).Name)
	}
}

// isAwaited also ends a wait that is over. When nobody else is here there is no wait, so that
// game time stops at once.
func (p *presence) isAwaited(seat game.Seat) bool {
	until, awaited := p.awaited[seat]
	switch {
	case !awaited:
		return false
	case p.match.Seat(seat).Gone:
	case p.audience.memberAt(seat) != nil:
		p.audience.announce("%s is back.", p.match.Seat(seat).Name)
	case !time.Now().Before(until):
		p.audience.announce("%s has not come back yet.", p.match.Seat(seat).Name)
	case slices.ContainsFunc(p.audience.members, isActive):
		p.wakeAt(until)
		return true
	}
	delete(p.awaited, seat)
	return false
}

// update tells the rules who has disconnected or reconnected since the last event.
// It compares the rules' idea with the members, instead of following each connection, so it
// also puts things right after a restart, a failed commit or a replaced connection.
func (p *presence) update() error {
	p.due = time.Time{}
	idleHost := p.markIdle()
	for seat := game.Seat(0); p.match.Holds(seat) && p.match.Result == nil && !p.details.Closed; seat++ {
		info := p.match.Seat(seat)
		here := p.isAwaited(seat) || p.audience.memberAt(seat) != nil
		if info.Computer || info.Gone || info.Present == here {
			continue
		}
		event := match.Event{Kind: match.Away, Seat: seat}
		if here {
			event.Kind = match.Back
		}
		if err := p.play.apply(event); runner.AsFault(err) != nil {
			return err
		}
		p.roster().NoteAbsence(seat, !here)
	}
	if idleHost != nil && p.match.Host != nil {
		p.audience.announce("%s is idle, so %s is now the host.", p.match.Seat(idleHost.Seat).Name, p.match.Seat(*p.match.Host).Name)
	}
	p.watchHost()
	return nil
}
