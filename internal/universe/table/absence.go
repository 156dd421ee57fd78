package table

import (
	"maps"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
)

// This file keeps absent people from filling a table. When a newcomer finds no room, the person
// who has been away longest is displaced. The rules see an ordinary leave, and an ordinary
// rejoin when that person returns, so nothing of theirs is lost.
//
// The details that were last saved share their maps and slices, so these are copied to be changed.

// LongAbsence is how long somebody must have been away to be displaced.
const LongAbsence = time.Minute

// canDisplace reports whether the rules give a seat back, and whether a leave would make room.
// It would not in a game for a fixed company, like Ludo, once that has begun.
func (t *model) canDisplace() bool {
	return t.Game.CanRejoin && t.match.Result == nil && !t.details.Closed &&
		(!t.match.Begun || t.Game.SeatingFor(t.match.Header.Settings).Most == 0)
}

// noteAbsence notes that a seat's person has just gone away, or has come back.
func (t *model) noteAbsence(seat game.Seat, away bool) {
	if !t.canDisplace() {
		return
	}
	since := map[game.Seat]int64{}
	maps.Copy(since, t.details.AwaySince)
	if delete(since, seat); away {
		since[seat] = time.Now().Unix()
	}
	t.details.AwaySince = since
}

// nextToDisplace returns the seat that has been empty longest, and from when its person may be
// displaced, in Unix seconds. That is zero if there is room, or if nobody is away. Somebody
// whose absence was never noted left under the first release, and so long ago.
func (t *model) nextToDisplace() (seat game.Seat, from int64) {
	if t.match.Room || !t.canDisplace() || len(t.match.Seats) >= MostWorlds {
		return 0, 0
	}
	for _, owner := range t.owners {
		info, due := t.match.Seat(owner.Seat), t.details.AwaySince[owner.Seat]+int64(LongAbsence.Seconds())
		if !info.Present && !info.Gone && (from == 0 || due < from) {
			seat, from = owner.Seat, due
		}
	}
	return seat, from
}

// IsDue reports whether a time in Unix seconds is set, and has come.
func IsDue(at int64) bool { return at != 0 && at <= time.Now().Unix() }

// makeRoom displaces people until there is room, or nobody else has been away for long.
func (s *seating) makeRoom() error {
	for seat, from := s.nextToDisplace(); IsDue(from); seat, from = s.nextToDisplace() {
		if err := s.play.apply(match.Event{Kind: match.Leave, Seat: seat}); err != nil {
			return err
		}
		s.noteAbsence(seat, false)
		s.details.Displaced = append(slices.Clip(s.details.Displaced), seat)
	}
	return nil
}

func (t *model) isDisplaced(seat game.Seat) bool {
	return slices.Contains(t.details.Displaced, seat) && !t.match.Seat(seat).Dismissed
}

// endDisplacement is for a seat whose person has returned, or has given it up.
func (s *seating) endDisplacement(seat game.Seat) {
	s.details.Displaced = slices.DeleteFunc(slices.Clone(s.details.Displaced), func(other game.Seat) bool { return other == seat })
	s.step.changed = true
}
