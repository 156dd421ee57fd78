package universe

import (
	"reflect"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// shape is the part of a listing that any event can change, in a form that is cheap
// to compare after every move.
type shape struct {
	seats  int
	room   bool
	status protocol.Status
}

func (t *table) shape() shape {
	return shape{len(t.match.Seats), t.match.Room, statusOf(&t.match.Status)}
}

func statusOf(m *match.Status) protocol.Status {
	switch {
	case m.Result != nil:
		return protocol.Over
	case m.Begun:
		return protocol.Playing
	}
	return protocol.Waiting
}

func (t *table) status() protocol.Status {
	if t.details.Closed {
		return protocol.Over
	}
	return t.u.withPause(statusOf(&t.match.Status), t.details.Paused)
}

// withPause lays the teacher's pauses over a table's own status.
func (u *Universe) withPause(status protocol.Status, paused bool) protocol.Status {
	if (paused || u.classEnded.Load()) && (status == protocol.Waiting || status == protocol.Playing) {
		return protocol.Paused
	}
	return status
}

// describe brings a stored table's line up to date with its match.
func describe(saved *store.Table, m *match.Status) {
	saved.Status, saved.Room, saved.Problem = statusOf(m), m.Room, ""
	if saved.Closed {
		saved.Status, saved.Room = protocol.Over, false
	}
	saved.Players, saved.Rematch = []string{}, m.Rematch
	for seat := range game.Seat(len(m.Seats)) {
		if info := m.Seat(seat); !info.Gone {
			saved.Players = append(saved.Players, info.Name)
		}
	}
}

func unclaimedSeats(m *match.Status, isOwned func(game.Seat) bool) []protocol.Unclaimed {
	var unclaimed []protocol.Unclaimed
	for seat := range game.Seat(len(m.Seats)) {
		if info := m.Seat(seat); !info.Computer && !info.Gone && !isOwned(seat) {
			unclaimed = append(unclaimed, protocol.Unclaimed{Seat: seat, Name: info.Name})
		}
	}
	return unclaimed
}

// saveDetails puts whatever has changed about the table itself in the parcel: its players,
// its status, its seats' owners.
func (t *table) saveDetails() {
	change := &t.parcel.change
	for i := range t.owners {
		if owner := &t.owners[i]; owner.Kept == t.match.Seat(owner.Seat).Gone {
			owner.Kept = !owner.Kept
			change.Seats = append(change.Seats, *owner)
		}
	}
	describe(&t.details, &t.match.Status)
	t.details.Unclaimed = t.unclaimed()
	if len(change.Events) > 0 {
		t.details.Updated = time.Now().Unix()
	}
	if t.unborn || !reflect.DeepEqual(t.details, t.stored) {
		t.stored, t.unborn, change.Table = t.details, false, new(t.details)
	}
}

// isAgeStale has a table's age stored only now and then, so that a move nearly always
// writes nothing but its event.
func (t *table) isAgeStale() bool {
	return len(t.parcel.change.Events) > 0 && time.Now().Unix()-t.details.Updated >= 60
}

// line returns the table's line for the lobby.
func (t *table) line() *store.Table {
	line := t.details
	for _, v := range t.visits {
		switch {
		case v.seat != game.Spectator:
			line.Present++
		case v.world.player.Load() != observer:
			line.Watching++
		}
	}
	return &line
}

// publish lets newcomers be placed by a line.
func (t *table) publish(line *store.Table) {
	t.u.mu.Lock()
	defer t.u.mu.Unlock()
	t.outlook = outlook{
		inPlay: !isFinished(*line) && !line.Paused, room: line.Room, unpeopled: len(t.owners) == 0,
		seats: len(line.Players), present: line.Present, watching: len(t.visits) - line.Present,
	}
}

// finish credits a result to the seats' owners, unless the game could have been rigged.
func (t *table) finish(result *game.Result) {
	t.u.log.Info("game over", "table", t.name, "result", result.Text)
	if t.details.Imported || t.match.Header.Settings[settings.Seed] != "" {
		return
	}
	credited := map[game.Seat]bool{}
	for _, score := range result.Scores {
		if player := t.ownerOf(score.Seat); player != 0 && score.Name == t.match.Seat(score.Seat).Name && !credited[score.Seat] {
			credited[score.Seat] = true
			t.parcel.change.Scores = append(t.parcel.change.Scores, store.Score{Player: player, Game: t.game.Name, Score: score.Score, Won: score.Won})
		}
	}
}
