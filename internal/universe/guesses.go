package universe

import (
	"maps"
	"sync"
	"time"

	"github.com/universe/universe/protocol"
)

// A wrong guess costs its source half a second. The first few are forgiven, for typing
// mistakes; after that every guess from there, right or wrong, waits its turn. Waiting,
// unlike locking out, still lets in a class that shares its address with the guesser.
const (
	guessCost      = 500 * time.Millisecond
	guessesFree    = 5
	longestGuess   = 5 * time.Second
	guessersToKeep = 10_000
)

// guesses has, for each source, the time at which its wrong guesses are paid off.
type guesses struct {
	mu     sync.Mutex
	paidAt map[string]time.Time
}

// guess gives the verdict on a secret, once its source's turn has come. A right guess
// costs nothing, but waits like a wrong one, or its speed would give it away.
func (u *Universe) guess(source string, verdict error) error {
	wait, ok := u.guesses.turn(source, verdict != nil)
	if !ok {
		return refuse(protocol.TooFast, "there have been too many wrong guesses; wait a few seconds and try again")
	}
	if wait > 0 {
		u.pause(wait)
	}
	return verdict
}

// turn returns how long a guess must wait, or false if that would be too long.
func (g *guesses) turn(source string, wrong bool) (time.Duration, bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := time.Now()
	owed := max(g.paidAt[source].Sub(now), 0)
	wait := owed - guessesFree*guessCost
	if wait > longestGuess {
		return 0, false
	}
	if wrong {
		if len(g.paidAt) >= guessersToKeep {
			maps.DeleteFunc(g.paidAt, func(_ string, paid time.Time) bool { return paid.Before(now) })
		}
		g.paidAt[source] = now.Add(owed + guessCost)
	}
	return wait, true
}
