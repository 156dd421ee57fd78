package accounts

import (
	"hash/maphash"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/internal/universe/refusal"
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

// guesses has what each source owes for its wrong guesses.
type guesses struct {
	closing <-chan struct{}

	mu    sync.Mutex
	debts map[string]debt
}

type debt struct {
	paidAt time.Time
	// recent are digests of the last few wrong guesses. Repeating one learns nothing and is
	// free, so a program that retries last week's password holds nobody up.
	recent [4]uint64
}

var guessSeed = maphash.MakeSeed()

// check gives the verdict on a secret, once its source's turn has come. A right guess
// costs nothing, but waits like a wrong one, or its speed would give it away.
func (g *guesses) check(source, secret string, verdict error) error {
	wait, ok := g.turn(source, maphash.String(guessSeed, secret), verdict != nil)
	if !ok {
		return refusal.New(protocol.TooFast, "there have been too many wrong guesses; wait a few seconds and try again")
	}
	select {
	case <-time.After(wait):
	case <-g.closing:
	}
	return verdict
}

// turn returns how long a guess must wait, or false if that would be too long.
func (g *guesses) turn(source string, digest uint64, wrong bool) (time.Duration, bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now, d := time.Now(), g.debts[source]
	owed := max(d.paidAt.Sub(now), 0)
	wait := owed - guessesFree*guessCost
	if wait > longestGuess {
		return 0, false
	}
	if wrong && !slices.Contains(d.recent[:], digest) {
		if len(g.debts) >= guessersToKeep {
			maps.DeleteFunc(g.debts, func(_ string, d debt) bool { return d.paidAt.Before(now) })
		}
		copy(d.recent[1:], d.recent[:])
		d.paidAt, d.recent[0] = now.Add(owed+guessCost), digest
		g.debts[source] = d
	}
	return wait, true
}
