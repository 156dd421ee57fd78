package roster

import (
	"maps"
	"slices"
	"time"

	"github.com/universe/universe/game"
)

// This file keeps absent people from filling a table. When a newcomer finds no room, the person
// who has been away longest is displaced. The rules see an ordinary leave, and an ordinary
// rejoin when that person returns, so nothing of theirs is lost.

// LongAbsence is how long somebody must have been away to be displaced.
const LongAbsence = time.Minute

// canDisplace reports whether the rules give a seat back, and whether a leave would make room.
// It would not in a game for a fixed company, like Ludo, once that has begun.
func (r Roster) canDisplace() bool {
	return r.Game.CanRejoin && r.Match.Result == nil && !r.Details.Closed &&
		(!r.Match.Begun || r.Game.SeatingFor(r.Match.Header.Settings).Most == 0)
}

// NoteAbsence notes that a seat's person has just gone away, or has come back.
func (r Roster) NoteAbsence(seat game.Seat, away bool) {
	if !r.canDisplace() {
		return
	}
	since := map[game.Seat]int64{}
	maps.Copy(since, r.Details.AwaySince)
	if delete(since, seat); away {
		since[seat] = time.Now().Unix()
	}
	r.Details.AwaySince = since
}

// NextToDisplace returns the seat that has been empty longest, and from when its person may be
// displaced, in Unix seconds. That is zero if there is room, or if nobody is away. Somebody
// whose absence was never noted left under the first release, and so long ago.
func (r Roster) NextToDisplace() (seat game.Seat, from int64) {
	if r.Match.Room || !r.canDisplace() || len(r.Match.Seats) >= MostSeats {
		return 0, 0
	}
	for _, owner := range r.Owners {
		info, due := r.Match.Seat(owner.Seat), r.Details.AwaySince[owner.Seat]+int64(LongAbsence.Seconds())
		if !info.Present && !info.Gone && (from == 0 || due < from) {
			seat, from = owner.Seat, due
		}
	}
	return seat, from
}

// Displace notes that a seat was left to make room, and is still its person's.
func (r Roster) Displace(seat game.Seat) {
	r.NoteAbsence(seat, false)
	r.Details.Displaced = append(slices.Clip(r.Details.Displaced), seat)
}

// IsDisplaced reports whether a seat is waiting for a person who was displaced from it.
func (r Roster) IsDisplaced(seat game.Seat) bool {
	return slices.Contains(r.Details.Displaced, seat) && !r.Match.Seat(seat).Dismissed
}

// EndDisplacement is for a seat whose person has returned, or has given it up.
func (r Roster) EndDisplacement(seat game.Seat) {
	r.Details.Displaced = slices.DeleteFunc(slices.Clone(r.Details.Displaced), func(other game.Seat) bool { return other == seat })
}
