package store

import (
	"math"
	"strconv"
)

// ClassPause is what "end class" has paused: the tables whose ids are no higher than it. When the
// teacher then sends everyone to a game, it is lowered to the last id, so that only new tables run.
type ClassPause int64

// The two ends of a [ClassPause].
const (
	NothingPaused ClassPause = 0
	AllPaused     ClassPause = math.MaxInt64
)

// Holds reports whether a table is one of those that are paused.
func (p ClassPause) Holds(t *Table) bool {
	return p != NothingPaused && t.ID <= int64(p) && t.ResumedFrom != p
}

// HoldsAsEarlier reports whether a table stays paused although the class goes on.
func (p ClassPause) HoldsAsEarlier(t *Table) bool { return p != AllPaused && p.Holds(t) }

// ClassPause reads what is paused.
func (s *Store) ClassPause() (ClassPause, error) {
	value, err := s.Fact(ClassEnded)
	if value == "" {
		return NothingPaused, err
	} else if last, err := strconv.ParseInt(value, 10, 64); err == nil {
		return ClassPause(last), nil
	}
	return AllPaused, nil // the first release wrote "on"
}

// Change returns the change that stores the pause.
func (p ClassPause) Change() Change {
	return Change{Facts: map[Fact]string{ClassEnded: strconv.FormatInt(int64(p), 10)}}
}
