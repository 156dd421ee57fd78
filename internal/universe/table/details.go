package table

import (
	"reflect"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

func statusOf(m *match.Status) protocol.Status {
	switch {
	case m.Result != nil:
		return protocol.Over
	case m.Begun:
		return protocol.Playing
	}
	return protocol.Waiting
}

func (t *Table) status() protocol.Status {
	if t.details.Closed {
		return protocol.Over
	}
	return WithPause(statusOf(&t.match.Status), t.details.Paused || t.config.ClassEnded.Load())
}

// WithPause returns the status to show for a table that the teacher may have paused.
func WithPause(status protocol.Status, paused bool) protocol.Status {
	if paused && (status == protocol.Waiting || status == protocol.Playing) {
		return protocol.Paused
	}
	return status
}

// describe brings a stored table's line up to date with its match.
func describe(saved *store.Table, m *match.Status) {
	saved.Status, saved.Room, saved.Problem, saved.CrashedBuild = statusOf(m), m.Room, "", ""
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

// DescribeImport fills in the details of an imported game, whose seats have no owners yet.
func DescribeImport(details *store.Table, file *runner.File) {
	describe(details, &file.End)
	details.Imported, details.Settings = true, settings.Changed(file.Game.Settings, file.Header.Settings)
	details.Unclaimed = unclaimedSeats(&file.End, func(game.Seat) bool { return false })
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

// saveDetails puts whatever has changed about the table itself in the step: its players,
// its status, its seats' owners.
func (t *Table) saveDetails() {
	change := &t.step.Change
	for i := range t.owners {
		owner := &t.owners[i]
		if kept := !t.match.Seat(owner.Seat).Gone || t.isDisplaced(owner.Seat); kept != owner.Kept {
			owner.Kept = kept
			change.Seats = append(change.Seats, *owner)
		}
	}
	describe(&t.details, &t.match.Status)
	t.details.Unclaimed = t.unclaimed()
	_, t.details.RoomAt = t.nextToDisplace()
	if len(change.Events) > 0 {
		t.details.Updated = time.Now().Unix()
	}
	if t.state == opening || !reflect.DeepEqual(t.details, t.saved) {
		t.saved, change.Table = t.details, new(t.details)
	}
}

// isAgeStale reports whether to store when the table was last active. That is done once a
// minute, so that a move nearly always writes nothing but its event.
func (t *Table) isAgeStale() bool {
	return len(t.step.Change.Events) > 0 && time.Now().Unix()-t.details.Updated >= 60
}

// Occupancy is how a table looks to a newcomer who named none. Unlike the table's line in the
// lobby it may be ahead of the disk, so it is never shown.
type Occupancy struct {
	// InPlay is false once the table is over or paused.
	InPlay, Room bool
	// Seats are those held, Present the people in them who are here, and Watching the rest.
	Seats, Present, Watching int
	// NoPeople is true until a person sits down.
	NoPeople bool

	roomAt int64
}

// Occupancy never waits for the table.
func (t *Table) Occupancy() Occupancy {
	o := *t.occupancy.Load()
	o.Room = o.Room || IsDue(o.roomAt)
	return o
}

// publish updates the occupancy, and returns the table's line for the lobby.
func (t *Table) publish() *store.Table {
	line := t.details
	for _, m := range t.members {
		switch {
		case m.Seat != game.Spectator:
			line.Present++
		case m.Client.Player() != accounts.Console:
			line.Watching++
		}
	}
	t.occupancy.Store(&Occupancy{
		InPlay: !line.IsFinished() && !line.Paused, Room: line.Room, roomAt: line.RoomAt, NoPeople: len(t.owners) == 0,
		Seats: len(line.Players), Present: line.Present, Watching: len(t.members) - line.Present,
	})
	return &line
}

// credit gives the scores of a result to the seats' owners, unless the game could have been rigged.
func (t *Table) credit(result *game.Result) {
	t.config.Log.Info("game over", "table", t.Name, "result", result.Text)
	if t.details.Imported || t.match.Header.Settings[settings.Seed] != "" {
		return
	}
	credited := map[game.Seat]bool{}
	for _, score := range result.Scores {
		if player := t.ownerOf(score.Seat); player != 0 && score.Name == t.match.Seat(score.Seat).Name && !credited[score.Seat] {
			credited[score.Seat] = true
			t.step.Change.Scores = append(t.step.Change.Scores, store.Score{Player: player, Game: t.Game.Name, Score: score.Score, Won: score.Won})
		}
	}
}
