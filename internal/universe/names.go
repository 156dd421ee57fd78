package universe

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// successorMark is in the names of successors only, so nobody can open one early.
const successorMark = "~"

// tidy makes what somebody typed harmless, with single spaces and accents composed.
func tidy(text string) string {
	return norm.NFC.String(strings.Join(strings.Fields(harmless(text)), " "))
}

// harmless makes text one line that is safe to show anywhere: nothing in it is an order
// to a terminal, or turns the text around it.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\ufeff', r == '\u200b':
			return -1
		}
		return r
	}, text)
}

// isLonger counts characters as people see them, and allows each a generous number of
// bytes, since accents can be piled on one without end.
func isLonger(text string, characters int) bool {
	return len(text) > 32*characters || uniseg.GraphemeClusterCount(text) > characters
}

func checkName(name string) error {
	switch {
	case game.Width(name) == 0:
		return refuse(protocol.BadName, "give a name that can be seen")
	case isLonger(name, longestName):
		return refuse(protocol.BadName, "a name can have at most %d characters; choose a shorter one", longestName)
	}
	return nil
}

func checkTableName(name string) error {
	if game.Width(name) == 0 || isLonger(name, longestTableName) || strings.Trim(name, ".") == "" ||
		strings.ContainsAny(store.Key(name), `/\`+successorMark) {
		return refuse(protocol.BadName, `a table's name has 1 to %d characters, and no /, \ or %s`, longestTableName, successorMark)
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
	for count := 0; count < longestName-len(suffix) && characters.Next(); count++ {
		_, kept = characters.Positions()
	}
	return strings.TrimSpace(name[:kept]) + suffix
}

// HasPlayer reports whether a name, as somebody typed it, is a player's.
func (u *Universe) HasPlayer(name string) bool {
	_, err := u.store.PlayerByName(tidy(name))
	return err == nil
}

// claimName reserves a name, with a number if it is in use, until release is called.
func (u *Universe) claimName(wanted string) (name string, release func(), err error) {
	u.names.Lock()
	defer u.names.Unlock()
	isTaken := func(number int) bool {
		name := numbered(wanted, number)
		if u.claimed[store.Key(name)] {
			return true
		}
		_, lookup := u.store.PlayerByName(name)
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
	if err != nil {
		return "", nil, err
	}
	name = numbered(wanted, free)
	key := store.Key(name)
	u.claimed[key] = true
	return name, func() {
		u.names.Lock()
		defer u.names.Unlock()
		delete(u.claimed, key)
	}, nil
}
