// Package matchmaking brings together people who wait at different tables. It merges waiting
// rooms that are alike, tells those in other rooms of each other, and passes on who has asked
// for a rematch.
//
// It follows no events. It looks at how the tables are now, so it works the same after a restart.
package matchmaking

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/internal/universe/table/roster"
	"github.com/universe/universe/protocol"
)

const (
	// interval is the time between two looks at the tables, while anybody waits.
	interval = 500 * time.Millisecond
	// settling is how long something must have lasted, so that a reload is not taken for it.
	settling = 2 * time.Second
	// mostOthers is how many other waiting rooms a player is told of.
	mostOthers = 3
)

// Matcher is the goroutine that does all this.
type Matcher struct {
	sessions *session.Registry
	tables   func() []*table.Table
	merge    func(from, to *table.Gathering)
	changed  chan struct{}
	// before and now say since when each piece of news has been true, at the last look and at this one.
	before, now map[news]time.Time
}

// news is something that one member is told once, for as long as it stays true.
type news struct {
	to   *table.Member
	text string
}

// New returns a matcher for the tables in memory. It calls merge to move people.
func New(sessions *session.Registry, tables func() []*table.Table, merge func(from, to *table.Gathering)) *Matcher {
	return &Matcher{sessions: sessions, tables: tables, merge: merge, changed: make(chan struct{}, 1)}
}

// Notice takes a table's new line. It never waits.
func (m *Matcher) Notice(line store.Table) {
	if line.Present > 0 && (line.Status == protocol.Waiting || len(line.Invited) > 0) {
		select {
		case m.changed <- struct{}{}:
		default:
		}
	}
}

// Run works until the universe closes.
func (m *Matcher) Run(closing <-chan struct{}) {
	for changed, next := m.changed, (<-chan time.Time)(nil); ; {
		select {
		case <-closing:
			return
		case <-changed:
			changed, next = nil, time.After(interval)
		case <-next:
			if changed, next = m.changed, nil; m.look() {
				changed, next = nil, time.After(interval)
			}
		}
	}
}

// look reports whether there may be more to do later, even if no table changes.
func (m *Matcher) look() (again bool) {
	m.before, m.now = m.now, map[news]time.Time{}
	rooms := map[string][]*table.Gathering{}
	for _, t := range m.tables() {
		g := t.Occupancy().Gathering
		if g == nil {
			continue
		}
		if isHeld(g) {
			m.tellOfRematch(g)
			again = true
		}
		if t.Public && g.Free > 0 {
			rooms[t.Game.Name+t.Game.Digest] = append(rooms[t.Game.Name+t.Game.Digest], g)
		}
	}
	for _, sameGame := range rooms {
		if len(sameGame) > 1 {
			slices.SortFunc(sameGame, func(a, b *table.Gathering) int { return cmp.Compare(a.Table.ID, b.Table.ID) })
			m.bringTogether(sameGame)
			again = true
		}
	}
	return again
}

// tell sends news once it has been true for some time.
func (m *Matcher) tell(to *table.Member, after time.Duration, format string, args ...any) {
	n := news{to, plaintext.Line(fmt.Sprintf(format, args...))}
	since, known := m.before[n]
	if !known {
		since = time.Now()
	}
	if s := m.sessions.Of(to.Client.Player().ID); !since.IsZero() && time.Since(since) >= after && s != nil && s.Place() == to {
		s.SendFrom(to, protocol.Mail{Text: n.text, Notice: true}, false)
		since = time.Time{} // which marks it as told
	}
	m.now[n] = since
}

func isHeld(g *table.Gathering) bool {
	return g.Details.HeldUntil != 0 && !roster.IsDue(g.Details.HeldUntil)
}

// tellOfRematch tells those who are still at the last table who has asked, and the askers who has gone.
func (m *Matcher) tellOfRematch(g *table.Gathering) {
	for _, invited := range g.Details.Invited {
		var place *table.Member
		if s := m.sessions.Of(invited.Player); s != nil {
			place = s.Place()
		}
		for _, asker := range g.People {
			switch {
			case place != nil && place.Table.ID == g.Details.Follows:
				m.tell(place, 0, "%s wants to play again.", asker.Client.Player().Name)
				m.tell(asker, 0, "%s has been asked to play again.", invited.Name)
			case place == nil || place.Table != g.Table:
				m.tell(asker, settling, "%s has gone. Their seat is held for up to a minute.", invited.Name)
			}
		}
	}
}

// bringTogether merges what it can of one game's rooms, which are oldest first, and introduces the rest.
func (m *Matcher) bringTogether(rooms []*table.Gathering) {
	merged := map[*table.Gathering]bool{}
	for _, from := range slices.Backward(rooms) {
		if merged[from] || !canMove(from) {
			continue
		}
		if i := slices.IndexFunc(rooms, func(to *table.Gathering) bool { return to != from && !merged[to] && fits(from, to) }); i >= 0 {
			merged[from], merged[rooms[i]] = true, true
			m.merge(from, rooms[i])
		}
	}
	rooms = slices.DeleteFunc(rooms, func(g *table.Gathering) bool { return merged[g] || isHeld(g) })
	for _, room := range rooms {
		for _, other := range rooms[:min(len(rooms), mostOthers)] {
			for _, person := range room.People {
				if other != room && admits(other, person) {
					m.tell(person, settling+2*interval, "Also waiting for %s: %s at %s (%s). You can join them from the lobby.",
						other.Table.Game.Title, names(other), other.Table.Name, game.Fit(cmp.Or(other.Table.Terms, "the usual settings"), 60))
				}
			}
		}
	}
}

// canMove reports whether a room's people would lose nothing by moving. A table that the teacher
// has opened stays as it is.
func canMove(g *table.Gathering) bool {
	wait := settling
	if g.Absent > 0 {
		wait = roster.LongAbsence
	}
	return g.Details.Opener != 0 && !g.Arranged && !isHeld(g) && time.Since(g.Since) >= wait
}

func fits(from, to *table.Gathering) bool {
	return from.Table.Terms == to.Table.Terms && len(from.People) <= to.Free && time.Since(to.Since) >= settling &&
		!slices.ContainsFunc(from.People, func(person *table.Member) bool { return !admits(to, person) })
}

func admits(g *table.Gathering, person *table.Member) bool {
	player := person.Client.Player().ID
	return !slices.Contains(g.Details.Barred, player) && (!isHeld(g) || g.Details.Invites(player))
}

func names(g *table.Gathering) string {
	var all []string
	for _, person := range g.People {
		all = append(all, person.Client.Player().Name)
	}
	return game.Fit(strings.Join(all, ", "), 60)
}
