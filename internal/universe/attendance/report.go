package attendance

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/universe/universe/internal/universe/store"
)

// Report says who came on some days, and what they did.
type Report struct {
	days Days
	// people is in order of kind, and then of name.
	people []*person
	// Notes say what the database does not know.
	Notes []string
}

// kind keeps people apart from what is listed after them.
type kind int

const (
	human kind = iota
	bot
	// sender is a name that a game was handed in under, and that no player has.
	sender
)

type person struct {
	name    string
	kind    kind
	removed bool
	byDay   map[int64]*day
}

// day is one person's day.
type day struct {
	date    time.Time
	visits  []visit
	plays   []*play
	handIns []string
	places  []place
}

// visit lies within one day.
type visit struct{ arrived, departed time.Time }

type place struct {
	game            string
	place, entrants int
	// final is false while the tournament has rounds to play.
	final bool
}

func (p *person) days() []*day {
	return slices.SortedFunc(maps.Values(p.byDay), func(a, b *day) int { return a.date.Compare(b.date) })
}

// came is false of a day when the person's seat was only played for them.
func (d *day) came() bool {
	return len(d.visits) > 0 || slices.ContainsFunc(d.plays, func(p *play) bool { return p.sat })
}

// minutes is rounded up, so that nobody who came has none.
func (d *day) minutes() int {
	var total time.Duration
	for _, v := range d.visits {
		total += max(v.departed.Sub(v.arrived), time.Second)
	}
	return int((total + time.Minute - 1) / time.Minute)
}

// reader gathers a report from one snapshot of the database.
type reader struct {
	*Report
	db      *store.Snapshot
	players map[int64]*person
	// named has the players and the senders, by [store.Key].
	named map[string]*person
}

// Read makes a report. The store may be in use, and may be one that has not been migrated.
func Read(ctx context.Context, s *store.Store, days Days) (*Report, error) {
	r := reader{Report: &Report{days: days}, players: map[int64]*person{}, named: map[string]*person{}}
	err := s.Read(ctx, func(db *store.Snapshot) error {
		r.db = db
		r.readPlayers()
		r.readPlays()
		if db.Has("visits", "player") {
			r.readVisits()
			r.readHandIns()
		}
		if db.Has("places", "player") {
			r.readPlaces()
		}
		r.noteUnknown()
		return nil
	})
	r.people = slices.DeleteFunc(r.people, func(p *person) bool {
		return !slices.ContainsFunc(p.days(), func(d *day) bool { return d.came() || len(d.handIns)+len(d.places) > 0 })
	})
	names := collate.New(language.Und, collate.Numeric)
	slices.SortStableFunc(r.people, func(a, b *person) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), names.CompareString(a.name, b.name))
	})
	return r.Report, err
}

// inDays returns a query whose two parameters are the report's start and end.
func (r *reader) inDays(query string) store.Statement {
	return store.SQL(query, r.days.Start.Unix(), r.days.End.Unix())
}

func (r *reader) time(unix int64) time.Time { return time.Unix(unix, 0).In(r.days.Start.Location()) }

// dayOf returns a person's day. What is added to that of a nil person, who was forgotten, is dropped.
func (r *reader) dayOf(p *person, at int64) *day {
	if p == nil {
		return new(day)
	}
	date := midnight(r.time(at), 0)
	if p.byDay[date.Unix()] == nil {
		p.byDay[date.Unix()] = &day{date: date}
	}
	return p.byDay[date.Unix()]
}

func (r *reader) add(name string, k kind) *person {
	p := &person{name: name, kind: k, byDay: map[int64]*day{}}
	r.named[store.Key(name)], r.people = p, append(r.people, p)
	return p
}

func (r *reader) readPlayers() {
	// A forgotten player has no code.
	query := `SELECT id, name, removed, false FROM players`
	if r.db.Has("players", "bot") {
		query = `SELECT id, name, removed, bot FROM players WHERE code != ''`
	}
	var id int64
	var name string
	var removed, isBot bool
	r.db.Each(store.SQL(query), []any{&id, &name, &removed, &isBot}, func() {
		p := r.add(name, human)
		if r.players[id], p.removed = p, removed; isBot {
			p.kind = bot
		}
	})
}

// readVisits divides a visit at midnight, and joins those that overlap, as a merged player's may.
func (r *reader) readVisits() {
	var player, arrived, departed int64
	query := r.inDays(`SELECT player, max(arrived, ?1), min(departed, ?2 - 1) FROM visits WHERE departed >= ?1 AND arrived < ?2 ORDER BY arrived`)
	r.db.Each(query, []any{&player, &arrived, &departed}, func() {
		for arrived <= departed {
			d := r.dayOf(r.players[player], arrived)
			nextDay := midnight(r.time(arrived), 1).Unix()
			v := visit{r.time(arrived), r.time(min(departed, nextDay-1))}
			if last := len(d.visits) - 1; last < 0 || v.arrived.Sub(d.visits[last].departed) > LongestBreak {
				d.visits = append(d.visits, v)
			} else if v.departed.After(d.visits[last].departed) {
				d.visits[last].departed = v.departed
			}
			arrived = nextDay
		}
	})
}

func (r *reader) readPlays() {
	var plays []*play
	if r.db.Has("plays", "player") {
		var p play
		r.db.Each(r.inDays(`SELECT at, player, game, own, stand_in, sat, outcome, score FROM plays WHERE at >= ? AND at < ?`),
			[]any{&p.at, &p.player, &p.game, &p.own, &p.standIn, &p.sat, &p.outcome, &p.score}, func() { plays = append(plays, new(p)) })
	}
	counted := countPlays(r.db, r.days, func(int64) bool { return true })
	for _, p := range append(plays, counted.plays...) {
		d := r.dayOf(r.players[p.player], p.at)
		d.plays = append(d.plays, p)
	}
	if counted.damaged > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Some records are damaged, so %s could not be counted.", count(counted.damaged, "event")))
	}
}

func (r *reader) readHandIns() {
	var at, player int64
	var name, game string
	r.db.Each(r.inDays(`SELECT at, coalesce(player, 0), sender, game FROM hand_ins WHERE at >= ? AND at < ? ORDER BY at`), []any{&at, &player, &name, &game}, func() {
		p := cmp.Or(r.players[player], r.named[store.Key(name)])
		if p == nil {
			p = r.add(name, sender)
		}
		d := r.dayOf(p, at)
		d.handIns = append(d.handIns, game)
	})
}

func (r *reader) readPlaces() {
	var at, player int64
	var p place
	query := r.inDays(`SELECT ended, player, game, place, entrants, tournament NOT IN (SELECT id FROM tournaments WHERE NOT finished)
		FROM places WHERE ended >= ? AND ended < ? ORDER BY ended`)
	r.db.Each(query, []any{&at, &player, &p.game, &p.place, &p.entrants, &p.final}, func() {
		d := r.dayOf(r.players[player], at)
		d.places = append(d.places, p)
	})
}

// noteUnknown explains what is missing for the days when an earlier release was in use.
func (r *reader) noteUnknown() {
	const missing = "It kept no visits, so it does not say when or for how long people came, who only sat in the lobby, or who was a bot. " +
		"A table's moves from that time all count on the last day that it was played, and imported games are left out."
	var since int64
	r.db.Each(store.SQL(`SELECT value FROM facts WHERE name = ?`, string(store.VisitsSince)), []any{&since}, nil)
	if !r.db.Has("visits", "player") {
		r.Notes = append(r.Notes, "An earlier release wrote this database. "+missing)
	} else if since != 0 && r.days.Start.Unix() < since {
		r.Notes = append(r.Notes, "An earlier release wrote this database until "+r.time(since).Format(dayLayout+", 15:04")+". "+missing)
	}
}
