// Package roster says whose the seats at a table are: who owns each, who has been displaced, and
// who is invited. It works on a match and on the table's stored details. It plays no event, and
// knows no connection.
//
// The details that were last saved share their maps and slices, so these are copied to be changed.
package roster

import (
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table/summary"
	"github.com/universe/universe/protocol"
)

// MostSeats is how many seats a table gives out.
const MostSeats = 500

// Roster is a way of looking at one table. Its methods change the details and the owners in place.
type Roster struct {
	Game    *runner.Game
	Match   *runner.Match
	Details *store.Table
	Owners  []store.Seat
}

// IsDue reports whether a time in Unix seconds is set, and has come.
func IsDue(at int64) bool { return at != 0 && at <= time.Now().Unix() }

// OwnerOf returns the id of the player who owns a seat, or 0.
func (r Roster) OwnerOf(seat game.Seat) int64 {
	for _, owner := range r.Owners {
		if owner.Seat == seat {
			return owner.Player
		}
	}
	return 0
}

// SeatOf returns a seat that a player has kept, or else one that they gave up and may ask for
// again, or else [game.Spectator].
func (r Roster) SeatOf(player int64) (seat game.Seat, kept bool) {
	seat = game.Spectator
	for _, owner := range r.Owners {
		switch info := r.Match.Seat(owner.Seat); {
		case owner.Player != player || info.Dismissed:
		case !info.Gone || r.Match.Result != nil || r.IsDisplaced(owner.Seat):
			return owner.Seat, true
		case r.Game.CanRejoin:
			seat = owner.Seat
		}
	}
	return seat, false
}

func (r Roster) unclaimed() []protocol.Unclaimed {
	if !r.Details.Imported {
		return nil
	}
	return summary.Unclaimed(&r.Match.Status, func(seat game.Seat) bool { return r.OwnerOf(seat) != 0 })
}

// UnclaimedFor picks the seat of an imported game for a newcomer who named none: that
// of their namesake, or else any if there is no other room.
func (r Roster) UnclaimedFor(name string) (game.Seat, bool) {
	unclaimed := r.unclaimed()
	for _, seat := range unclaimed {
		if store.Key(seat.Name) == store.Key(name) {
			return seat.Seat, true
		}
	}
	if len(unclaimed) == 0 || r.Match.Room {
		return 0, false
	}
	return unclaimed[0].Seat, true
}

// FreeSeats is negative at a table of no fixed size.
func (r Roster) FreeSeats() int {
	free := r.Game.SeatingFor(r.Match.Header.Settings).Most
	if free == 0 {
		return -1
	}
	for _, seat := range r.Match.Seats {
		if !seat.Gone {
			free--
		}
	}
	return free
}

// Scores gives the scores of a result to the seats' owners. Those who resigned get nothing.
func (r Roster) Scores(result *game.Result) (scores []store.Score) {
	credited := map[game.Seat]bool{}
	for _, score := range result.Scores {
		if player := r.OwnerOf(score.Seat); player != 0 && score.Name == r.Match.Seat(score.Seat).Name && !credited[score.Seat] && !r.hasResigned(score.Seat) {
			credited[score.Seat] = true
			scores = append(scores, store.Score{Player: player, Game: r.Game.Name, Score: score.Score, Won: score.Won})
		}
	}
	return scores
}

// hasResigned is still true of somebody who comes back for the win that a computer has prepared.
func (r Roster) hasResigned(seat game.Seat) bool {
	info := r.Match.Seat(seat)
	return info.Gone && !info.Dismissed && !r.IsDisplaced(seat) || slices.Contains(r.Details.Resigned, seat)
}

// NoteResignation is for a seat that has been given up.
func (r Roster) NoteResignation(seat game.Seat) {
	if r.Match.Begun && r.Game.DeclaresSeating() && !slices.Contains(r.Details.Resigned, seat) {
		r.Details.Resigned = append(slices.Clip(r.Details.Resigned), seat)
	}
}

// FollowMatch brings the details and the owners up to date. It returns the owners that have changed.
func (r Roster) FollowMatch() (changed []store.Seat) {
	for i := range r.Owners {
		owner := &r.Owners[i]
		if kept := !r.Match.Seat(owner.Seat).Gone || r.IsDisplaced(owner.Seat); kept != owner.Kept {
			owner.Kept = kept
			changed = append(changed, *owner)
		}
	}
	d := r.Details
	summary.Describe(d, &r.Match.Status)
	d.Unclaimed = r.unclaimed()
	_, d.RoomAt = r.NextToDisplace()
	if r.isHeld() {
		d.Room, d.RoomAt = false, d.HeldUntil
	}
	if d.IsFinished() && d.Company == nil {
		d.Company = r.company()
	}
	return changed
}

// FollowMerges gives a merged player's places to the player that they became. It returns the
// owners that have changed.
func (r Roster) FollowMerges(list *renames.List) (changed []store.Seat) {
	for i, owner := range r.Owners {
		if r.Owners[i].Player = list.Player(owner.Player); r.Owners[i] != owner {
			changed = append(changed, r.Owners[i])
		}
	}
	d := r.Details
	d.Opener, d.Company, d.Invited, d.Barred = list.Player(d.Opener), list.People(d.Company), list.People(d.Invited), slices.Clone(d.Barred)
	for i, player := range d.Barred {
		d.Barred[i] = list.Player(player)
	}
	return changed
}
