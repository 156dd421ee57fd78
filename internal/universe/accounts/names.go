package accounts

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/plaintext"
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

// IsBlank reports whether a name would show as nothing.
func IsBlank(name string) bool { return game.Width(plaintext.Visible(name)) == 0 }

// UnlikeTeacher returns a player's name in a form that nobody could take for the teacher's:
// one that begins like "Teacher" gets "Player" in front.
func UnlikeTeacher(name string) string {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, store.Skeleton(strings.TrimLeftFunc(name, func(r rune) bool { return r <= unicode.MaxASCII && !unicode.IsLetter(r) })))
	if strings.HasPrefix(letters, store.Skeleton(Console.Name)) {
		return "Player " + name
	}
	return name
}

func checkName(name string) error {
	switch {
	case IsBlank(name):
		return refusal.New(protocol.BadName, "give a name that can be seen")
	case IsLonger(name, LongestName):
		return refusal.New(protocol.BadName, "a name can have at most %d characters; choose a shorter one", LongestName)
	}
	return nil
}

// numbered returns "Ann" for 1 and "Ann 2" for 2, shortened to fit if need be.
func numbered(name string, number int) string {
	suffix := ""
	if number > 1 {
		suffix = " " + strconv.Itoa(number)
	}
	kept := 0
	characters := uniseg.NewGraphemes(name)
	for count := 0; count < LongestName-len(suffix) && characters.Next(); count++ {
		_, kept = characters.Positions()
	}
	return strings.TrimSpace(name[:kept]) + suffix
}

// claims are the names that are about to be stored, by key and by skeleton.
type claims struct {
	mu    sync.Mutex
	forms map[string]bool
}

func (c *claims) has(name string) bool {
	key, skeleton := store.Key(name), store.Skeleton(name)
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.forms[key] || c.forms[skeleton]
}

// add claims a name, unless somebody has claimed one like it.
func (c *claims) add(name string) (release func(), ok bool) {
	key, skeleton := store.Key(name), store.Skeleton(name)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.forms[key] || c.forms[skeleton] {
		return nil, false
	}
	c.forms[key], c.forms[skeleton] = true, true
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.forms, key)
		delete(c.forms, skeleton)
	}, true
}

// claimName reserves a name for a player, who is 0 if new, until release is called. The
// name gets a number if somebody else has one like it.
func (a *Accounts) claimName(wanted string, player int64) (name string, release func(), err error) {
	for {
		if name, err = a.freeName(UnlikeTeacher(wanted), player); err != nil {
			return "", nil, err
		}
		release, ok := a.claims.add(name)
		if !ok {
			continue
		}
		// Somebody may have claimed the name, stored it and released it since it was found free.
		if taken, err := a.isAnothers(name, player); err == nil && !taken {
			return name, release, nil
		}
		release()
	}
}

// isAnothers reports whether any stored player but one has a name like this.
func (a *Accounts) isAnothers(name string, player int64) (bool, error) {
	alike, err := a.store.PlayersLike(name)
	return slices.ContainsFunc(alike, func(p store.Player) bool { return p.ID != player }), err
}

// freeName returns a name, with a number if need be, that nobody else has at the moment.
func (a *Accounts) freeName(wanted string, player int64) (name string, err error) {
	isTaken := func(number int) bool {
		name := numbered(wanted, number)
		if a.claims.has(name) || player == 0 && a.Renames().IsBlocked(name) {
			return true
		}
		taken, lookup := a.isAnothers(name, player)
		err = cmp.Or(err, lookup)
		return taken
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
