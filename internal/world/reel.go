package world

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

// reel gives the view of any seat at any point of a record. A position counts the
// events that have happened, from 0 to their number.
//
// Rules only run forwards, so going back means starting again. That is done a little at
// a time, and the views just before the place that was asked for are kept, to make
// further steps back instant.
type reel struct {
	runner.File
	// mail is all that was sent, in order, and names has each seat's last name.
	mail  []sentMail
	names []string

	playing *runner.Match
	seat    game.Seat
	views   map[int]json.RawMessage
	// rewound is true from starting again until the position is reached.
	rewound bool
}

type sentMail struct {
	match.Mail
	position int
}

const (
	// keptViews is how many steps back need no replay.
	keptViews = 200
	// longestWinding is how long the replaying may keep the world from its keys.
	longestWinding = 40 * time.Millisecond
)

// newReel plays a record through once, to gather its mail and to know that it replays.
func newReel(ctx context.Context, file runner.File) (*reel, error) {
	m, err := file.Game.Reopen(file.Header)
	if err != nil {
		return nil, err
	}
	r := &reel{File: file, playing: m, views: map[int]json.RawMessage{}}
	for i, event := range file.Events {
		outcomes, err := m.Replay(event)
		if err = cmp.Or(err, ctx.Err()); err != nil {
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
// spectators saw. If the position is far off, the view is nil: the reel has been wound
// towards it, and is to be asked again.
func (r *reel) view(position int, seat game.Seat) (view json.RawMessage, err error) {
	if seat != r.seat || len(r.views) > 2*keptViews {
		r.seat = seat
		clear(r.views)
	}
	if view, ok := r.views[position]; ok {
		return view, nil
	}
	if int(r.playing.Events) > position {
		r.playing.Close()
		if r.playing, err = r.Game.Reopen(r.Header); err != nil {
			return nil, err
		}
		r.rewound = true
	}
	for began := time.Now(); time.Since(began) < longestWinding; {
		at := int(r.playing.Events)
		if at == position || r.rewound && at >= position-keptViews {
			if r.views[at], err = r.playing.View(r.viewer(seat)); err != nil {
				return nil, err
			}
		}
		if at == position {
			r.rewound = false
			return r.views[at], nil
		}
		if _, err := r.playing.Replay(r.Events[at]); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (r *reel) viewer(seat game.Seat) game.Seat {
	if r.playing.Holds(seat) {
		return seat
	}
	return game.Spectator
}

// seatedAt returns the position at which a seat was first taken.
func (r *reel) seatedAt(seat game.Seat) int {
	return 1 + slices.IndexFunc(r.Events, func(e match.Event) bool { return e.Kind == match.Join && e.Seat == seat })
}

// timeAt returns the game time at a position.
func (r *reel) timeAt(position int) game.Time {
	if position == 0 {
		return 0
	}
	return r.Events[position-1].Time
}

// resultAt returns how the game ended, if it had by a position.
func (r *reel) resultAt(position int) *game.Result {
	if position == 0 {
		return nil
	}
	return r.Events[position-1].Result
}

// mailUpTo returns the mail that had been sent by a position.
func (r *reel) mailUpTo(position int) []sentMail {
	return r.mail[:sort.Search(len(r.mail), func(i int) bool { return r.mail[i].position > position })]
}
