package profile

import (
	"slices"
	"strings"
	"time"
)

// Visit records that a player joined a universe. It holds their token, and the address
// to which that token may be sent.
type Visit struct {
	// Universe is its id, which never changes. Title is the name that people see.
	Universe string `toml:"universe"`
	Title    string `toml:"title"`
	Address  string `toml:"address"`
	// Asked is the name that was typed, and Name the one that the universe gave.
	Asked string    `toml:"asked"`
	Name  string    `toml:"name"`
	Token string    `toml:"token"`
	When  time.Time `toml:"when"`
	// Table is the last unfinished table at which the player kept a seat, if any.
	Table string `toml:"table,omitempty"`
	Game  string `toml:"game,omitempty"`
}

// mostVisits is far more than the people and universes that one account sees in a term.
const mostVisits = 200

// Remember puts a visit first, in place of any other with its token and address.
func (p *Profile) Remember(visit Visit) {
	p.Visits = slices.DeleteFunc(p.Visits, func(old Visit) bool {
		return old.Token == visit.Token && old.Address == visit.Address
	})
	for i := range p.Visits {
		if p.Visits[i].Token == visit.Token {
			p.Visits[i].Table, p.Visits[i].Game = "", ""
		}
	}
	p.Visits = slices.Insert(p.Visits[:min(len(p.Visits), mostVisits-1)], 0, visit)
}

// Find returns a name's latest visit to a universe, at the given address if there was
// one there. Anybody can claim a universe's id, so ask before sending the token to an
// address that is not the visit's own.
func (p *Profile) Find(universe, name, address string) (found Visit, ok bool) {
	for _, visit := range p.Visits {
		if visit.Universe != universe || !strings.EqualFold(visit.Asked, name) && !strings.EqualFold(visit.Name, name) {
			continue
		}
		if visit.Address == address {
			return visit, true
		}
		if !ok {
			found, ok = visit, true
		}
	}
	return found, ok
}

// Recent returns the latest visit to each universe.
func (p *Profile) Recent() []Visit {
	var recent []Visit
	for _, visit := range p.Visits {
		if !slices.ContainsFunc(recent, func(later Visit) bool { return later.Universe == visit.Universe }) {
			recent = append(recent, visit)
		}
	}
	return recent
}
