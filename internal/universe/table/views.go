package table

import (
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/protocol"
)

// sendViews makes the views that are due. A member gets any joined first, then the view, and
// then the mail and any done, so that a world always has a view of what its mail speaks of.
func (t *Table) sendViews() error {
	now, gap := time.Now(), t.viewGap()
	due := func(m *Member) bool {
		return m.stale && (m.urgent || t.match.Result != nil || now.Sub(m.viewed) >= gap)
	}
	seats := t.viewers(due)
	views, err := t.match.Views(seats)
	if err != nil || len(views) == 0 {
		return err
	}
	t.step.viewed = true
	t.step.deliveries = slices.Grow(t.step.deliveries, len(t.members))
	view := protocol.View{Event: t.match.Events, Time: t.clock.Now(), Status: t.status(), Result: t.match.Result}
	for _, m := range t.members {
		if !due(m) {
			continue
		}
		view.N, view.View = t.lastMove(m), views[slices.Index(seats, t.viewerOf(m))]
		if !m.greeted {
			t.send(m, t.joined(m.Seat, view.N), false)
			t.sendHistory(m)
		}
		t.send(m, view, t.viewerOf(m) != game.Spectator)
		t.step.deliveries = append(t.step.deliveries, m.held...)
		m.greeted, m.stale, m.urgent, m.viewed, m.held = true, false, false, now, nil
	}
	return nil
}

// viewers returns the seats whose views some members get. Each is there once, however many get it.
func (t *Table) viewers(chosen func(*Member) bool) (seats []game.Seat) {
	for _, m := range t.members {
		if chosen(m) && !slices.Contains(seats, t.viewerOf(m)) {
			seats = append(seats, t.viewerOf(m))
		}
	}
	return seats
}

// viewerOf returns the seat whose view a member gets.
func (t *Table) viewerOf(m *Member) game.Seat {
	if t.Game.SameView {
		return game.Spectator
	}
	return m.Seat
}

// viewGap is the least time between two views that a world gets because of what others do.
// Each move sends a view to every player, so the work grows with the square of their
// number. The gap therefore widens in a crowd.
func (t *Table) viewGap() time.Duration {
	if t.Game.ViewRate <= 0 {
		return 0
	}
	crowd := min(time.Duration(len(t.members))*5*time.Millisecond, 250*time.Millisecond)
	return max(time.Second/time.Duration(t.Game.ViewRate), crowd)
}

// nextView returns when the first view that was held back is due.
func (t *Table) nextView() (due time.Time, ok bool) {
	for _, m := range t.members {
		if m.stale && (!ok || m.viewed.Before(due)) {
			due, ok = m.viewed, true
		}
	}
	return due.Add(t.viewGap()), ok
}

// refresh has everybody sent a view now, as after a pause.
func (t *Table) refresh() {
	for _, m := range t.members {
		m.stale, m.urgent = true, true
	}
	t.step.changed = true
}

// joined is the message that tells a world where it is.
func (t *Table) joined(seat game.Seat, n int64) protocol.Joined {
	joined := protocol.Joined{Table: t.Name, Game: t.Game.Name, Digest: t.Game.Digest, Draft: t.Game.Draft, Seat: seat, N: n, Private: t.details.Private}
	if rules := t.match.Header.Rules; rules > 1 {
		joined.Rules = rules
	}
	return joined
}
