package play

import "time"

const (
	// resultPause is how long a new result ignores the keys that would leave it.
	resultPause = 700 * time.Millisecond
	// longestResultPause limits how far a stream of keys can lengthen that.
	longestResultPause = 3 * time.Second
)

// ending protects a result from keys that were meant for the game. The zero value does not.
type ending struct{ began, until time.Time }

func newEnding() ending { return ending{time.Now(), time.Now().Add(resultPause)} }

func (e *ending) protects() bool { return time.Now().Before(e.until) }

// swallows reports whether to ignore a key. Each one starts the pause again, since a key that
// is held down or hammered has not seen the result either.
func (e *ending) swallows() bool {
	if !e.protects() {
		return false
	}
	if time.Since(e.began)+resultPause <= longestResultPause {
		e.until = time.Now().Add(resultPause)
	}
	return true
}
