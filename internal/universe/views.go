package universe

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/protocol"
)

// write puts a letter for a visit in the parcel.
func (t *table) write(v *visit, message protocol.Message, private bool) {
	t.parcel.letters = append(t.parcel.letters, addressed{v.world, letter{message, v, private}})
}

func (a addressed) deliver() {
	switch m := a.message.(type) {
	case protocol.Done:
		if a.to.out.place() == a.from {
			a.to.dismiss(m.Code, m.Reason)
		}
	default:
		a.to.out.post(a.letter)
	}
}

// addViews makes the views that are due. They go after any joined, and before the mail
// and any done, so that a world always has a view of what its mail speaks of.
func (t *table) addViews() error {
	now, gap := time.Now(), t.viewGap()
	message := protocol.View{Event: t.match.Events, Time: t.clock.now(), Status: t.status(), Result: t.match.Result}
	views := make([]addressed, 0, len(t.visits)+len(t.parcel.letters))
	var public json.RawMessage // the spectators' view, made at most once
	for _, v := range t.visits {
		if !v.stale || !v.urgent && message.Result == nil && now.Sub(v.viewed) < gap {
			continue
		}
		private := v.seat != game.Spectator && !t.game.SameView
		var err error
		switch {
		case private:
			message.View, err = t.match.View(v.seat)
		case public == nil:
			public, err = t.match.View(game.Spectator)
			fallthrough
		default:
			message.View = public
		}
		if err != nil {
			return err
		}
		message.N = t.match.Seat(v.seat).N
		if !v.greeted {
			joined := protocol.Joined{Table: t.name, Game: t.game.Name, Seat: v.seat, N: message.N}
			views = append(views, addressed{v.world, letter{message: joined, from: v}})
		}
		views = append(views, addressed{v.world, letter{message, v, private}})
		v.greeted, v.stale, v.urgent, v.viewed = true, false, false, now
	}
	t.parcel.letters = append(views, t.parcel.letters...)
	return nil
}

// viewGap is the least time between two views that a world gets on others' account.
// It widens in a crowd, where the work of making views grows with the square.
func (t *table) viewGap() time.Duration {
	if t.game.ViewRate <= 0 {
		return 0
	}
	crowd := min(time.Duration(len(t.visits))*5*time.Millisecond, 250*time.Millisecond)
	return max(time.Second/time.Duration(t.game.ViewRate), crowd)
}

// beat is how long a crowded table lets requests gather once it has caught up. Waking the
// processor and the disk for each of hundreds a second would cost more than playing them.
func (t *table) beat() time.Duration {
	const crowd = 10
	if t.game.ViewRate <= 0 || len(t.visits) < crowd {
		return 0
	}
	return min(time.Duration(len(t.visits))*time.Millisecond, 25*time.Millisecond)
}

// nextView returns when the first view that was held back is due.
func (t *table) nextView() (due time.Time, ok bool) {
	for _, v := range t.visits {
		if v.stale && (!ok || v.viewed.Before(due)) {
			due, ok = v.viewed, true
		}
	}
	return due.Add(t.viewGap()), ok
}

// refresh has everybody sent a view now, as after a pause.
func (t *table) refresh() error {
	for _, v := range t.visits {
		v.stale, v.urgent = true, true
	}
	t.changed = true
	return nil
}

func (t *table) dropVisits(drop func(*visit) bool) {
	t.visits = slices.DeleteFunc(t.visits, func(v *visit) bool {
		v.departed = drop(v)
		return v.departed
	})
	t.changed = true
}
