package table

import (
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/table/pace"
	"github.com/universe/universe/protocol"
)

// sendViews makes the views that are due. A member gets any joined first, then the view, and
// then the mail and any done, so that a world always has a view of what its mail speaks of.
func (a *audience) sendViews() error {
	now, gap := time.Now(), pace.ViewGap(a.Game.ViewRate, len(a.members))
	due := func(m *Member) bool {
		return m.stale && (m.urgent || a.match.Result != nil || now.Sub(m.viewed) >= gap)
	}
	seats := a.viewers(due)
	views, err := a.match.Views(seats)
	if err != nil || len(views) == 0 {
		return err
	}
	a.step.viewed = true
	a.step.deliveries = slices.Grow(a.step.deliveries, len(a.members))
	view := protocol.View{Event: a.match.Events, Time: a.clock.Now(), Status: a.status(), Result: a.match.Result}
	for _, m := range a.members {
		if !due(m) {
			continue
		}
		view.N, view.View = a.lastMove(m), views[slices.Index(seats, a.viewerOf(m))]
		if !m.greeted {
			a.send(m, a.joined(m.Seat, view.N), false)
			a.sendHistory(m)
		}
		a.send(m, view, a.viewerOf(m) != game.Spectator)
		a.step.deliveries = append(a.step.deliveries, m.held...)
		m.greeted, m.stale, m.urgent, m.viewed, m.held = true, false, false, now, nil
	}
	return nil
}

// viewers returns the seats whose views some members get. Each is there once, however many get it.
func (a *audience) viewers(chosen func(*Member) bool) (seats []game.Seat) {
	for _, m := range a.members {
		if chosen(m) && !slices.Contains(seats, a.viewerOf(m)) {
			seats = append(seats, a.viewerOf(m))
		}
	}
	return seats
}

// viewerOf returns the seat whose view a member gets.
func (a *audience) viewerOf(m *Member) game.Seat {
	if a.Game.SameView {
		return game.Spectator
	}
	return m.Seat
}

// nextView returns when the first view that was held back is due.
func (a *audience) nextView() (due time.Time, ok bool) {
	for _, m := range a.members {
		if m.stale && (!ok || m.viewed.Before(due)) {
			due, ok = m.viewed, true
		}
	}
	return due.Add(pace.ViewGap(a.Game.ViewRate, len(a.members))), ok
}

// refresh has everybody sent a view now, as after a pause.
func (a *audience) refresh() {
	for _, m := range a.members {
		m.stale, m.urgent = true, true
	}
	a.step.changed = true
}

// joined is the message that tells a world where it is.
func (a *audience) joined(seat game.Seat, n int64) protocol.Joined {
	joined := protocol.Joined{Table: a.Name, Game: a.Game.Name, Digest: a.Game.Digest, Draft: a.Game.Draft, Seat: seat, N: n, Private: a.details.Private}
	if rules := a.match.Header.Rules; rules > 1 {
		joined.Rules = rules
	}
	return joined
}

// lastMove returns the number of the last move that was accepted from a member's seat.
func (a *audience) lastMove(m *Member) int64 { return max(a.match.Seat(m.Seat).N, m.answered) }
