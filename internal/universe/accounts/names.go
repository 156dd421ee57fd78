package accounts

import (
	"errors"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// LongestName is in characters.
const LongestName = 30

// IsLonger counts characters as people see them, and allows each a generous number of
// bytes, since accents can be piled on one without end.
func IsLonger(text string, characters int) bool {
	return len(text) > 32*characters || uniseg.GraphemeClusterCount(text) > characters
}

func checkName(name string) error {
	switch {
	case game.Width(name) == 0:
		return refusal.New(protocol.BadName, "give a name that can be seen")
	case IsLonger(name, LongestName):
		return refusal.New(protocol.BadName, "a name can have at most %d characters; choose a shorter one", LongestName)
	}
	return nil
}

// numbered returns "Ann" for 1 and "Ann 2" for 2, shortened to fit if need be.
func numbered(name string, number int) string {
	if number == 1 {
		return name
	}
	suffix := " " + strconv.Itoa(number)
	kept := 0
	characters := uniseg.NewGraphemes(name)
	for count := 0; count < LongestName-len(suffix) && characters.Next(); count++ {
		_, kept = characters.Positions()
	}
	return strings.TrimSpace(name[:kept]) + suffix
}

// claimName reserves a name, with a number if it is in use, until release is called.
func (a *Accounts) claimName(wanted string) (name string, release func(), err error) {
	for {
		if name, err = a.freeName(wanted); err != nil {
			return "", nil, err
		}
		key := store.Key(name)
		if _, lost := a.claimed.LoadOrStore(key, true); lost {
			continue
		}
		// Somebody may have claimed the name, stored it and released it since it was found free.
		if _, err := a.store.PlayerByName(name); errors.Is(err, store.ErrNotFound) {
			return name, func() { a.claimed.Delete(key) }, nil
		}
		a.claimed.Delete(key)
	}
}

// freeName returns a name, with a number if need be, that nobody has at the moment.
func (a *Accounts) freeName(wanted string) (name string, err error) {
	isTaken := func(number int) bool {
		name := numbered(wanted, number)
		if _, claimed := a.claimed.Load(store.Key(name)); claimed {
			return true
		}
		_, lookup := a.store.PlayerByName(name)
		if lookup != nil && !errors.Is(lookup, store.ErrNotFound) {
			err = lookup
		}
		return lookup == nil
	}
	// Doubling and then halving finds a free number quickly, even among thousands.
	taken, free := 0, 1
	for isTaken(free) {
		taken, free = free, 2*free
	}
	for free-taken > 1 {
		if middle := (taken + free) / 2; isTaken(middle) {
			taken = middle
		} else {
			free = middle
		}
	}
	return numbered(wanted, free), err
}
