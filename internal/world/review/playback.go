package review

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
)

// playback gives the view of any seat at any point of a record. A position counts the
// events that have happened, from 0 to their number.
//
// Rules only run forwards, so going back means replaying from the start. That is done a
// little at a time. The views just before the wanted position are kept, so that further
// steps back need no replay.
type playback struct {
	runner.File
	// mail is all that was sent, in order, and names has each seat's last name.
	mail  []sentMail
	names []string

	match *runner.Match
	seat  game.Seat
	views map[int]json.RawMessage
	// restarted is true from starting again until the position is reached.
	restarted bool
}

type sentMail struct {
	match.Mail
	position int
}

const (
	// keptViews is how many steps back need no replay.
	keptViews = 200
	// longestReplay is how long the replaying may go on before keys are read again.
	longestReplay = 40 * time.Millisecond
)

// newPlayback plays a record through once, to gather its mail and to know that it replays.
func newPlayback(ctx context.Context, file runner.File) (*playback, error) {
	m, err := file.Game.Reopen(file.Header)
	if err != nil {
		return nil, err
	}
	r := &playback{File: file, match: m, views: map[int]json.RawMessage{}}
	for i, event := range file.Events {
		outcomes, err := m.Replay(event)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			m.Close()
			return nil, fmt.Errorf("event %d: %w", i+1, err)
		}
		for _, mail := range outcomes[0].Mail {
			r.mail = append(r.mail, sentMail{mail, i + 1})
		}
	}
	for _, seat := range m.Seats {
		r.names = append(r.names, seat.Name)
	}
	return r, nil
}

// view returns what a seat saw at a position. Before it sat down, that is what
// spectators saw. If the position is far off, the view is nil: some of the events
// before it have been replayed, and the caller must ask again.
func (r *playback) view(position int, seat game.Seat) (view json.RawMessage, err error) {
	if seat != r.seat || len(r.views) > 2*keptViews {
		r.seat = seat
		clear(r.views)
	}
	if view, ok := r.views[position]; ok {
		return view, nil
	}
	if int(r.match.Events) > position {
		fresh, err := r.Game.Reopen(r.Header)
		if err != nil {
			return nil, err
		}
		r.match.Close()
		r.match, r.restarted = fresh, true
	}
	for began := time.Now(); time.Since(began) < longestReplay; {
		at := int(r.match.Events)
		if at == position || r.restarted && at >= position-keptViews {
			if r.views[at], err = r.match.View(r.viewer(seat)); err != nil {
				return nil, err
			}
		}
		if at == position {
			r.restarted = false
			return r.views[at], nil
		}
		if _, err := r.match.Replay(r.Events[at]); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (r *playback) viewer(seat game.Seat) game.Seat {
	if r.match.Holds(seat) {
		return seat
	}
	return game.Spectator
}

// seatedAt returns the position at which a seat was first taken.
func (r *playback) seatedAt(seat game.Seat) int {
	return 1 + slices.IndexFunc(r.Events, func(e match.Event) bool { return e.Kind == match.Join && e.Seat == seat })
}

// timeAt returns the game time at a position.
func (r *playback) timeAt(position int) game.Time {
	if position == 0 {
		return 0
	}
	return r.Events[position-1].Time
}

// resultAt returns how the game ended, if it had by a position.
func (r *playback) resultAt(position int) *game.Result {
	if position == 0 {
		return nil
	}
	return r.Events[position-1].Result
}

// mailUpTo returns the mail that had been sent by a position.
func (r *playback) mailUpTo(position int) []sentMail {
	return r.mail[:sort.Search(len(r.mail), func(i int) bool { return r.mail[i].position > position })]
}
