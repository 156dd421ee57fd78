// Package renames keeps a name off every screen once the teacher has renamed, removed or merged
// its player. Records and chat stay as they were stored, and the name is replaced as they are read.
package renames

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/internal/universe/mention"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

const (
	// Removed is shown in place of a removed player's name.
	Removed = "Removed player"
	// Blocked is how long nobody may register under a name that was taken away.
	Blocked = 24 * time.Hour
)

// former is a name that was taken away.
type former struct {
	name, current string
	// was is the player who had the name. It differs from player after a merge.
	player, was int64
	until       time.Time
}

// List has all the former names at one moment. It never changes, so any goroutine may use it.
// The zero value has none.
type List struct {
	// names are the oldest first, and replacers[i] replaces names[i:].
	names     []former
	replacers []func() *mention.Replacer
	// longer are people's names that have a former name in them, as "Ann 2" has "Ann".
	longer []string
	// edits has the changes to each record that has been asked for. See record.go.
	edits sync.Map
}

// Note returns the statement that stores a name which a player is losing now.
func Note(p store.Player) store.Statement {
	return store.SQL(`INSERT INTO former_names VALUES (?1, ?1, ?2, ?3, ?4)`, p.ID, p.Name, store.Key(p.Name), time.Now().UnixMilli())
}

// Read reads the list from a store.
func Read(s *store.Store) (*List, error) {
	l := new(List)
	return l, s.Read(context.Background(), func(db *store.Snapshot) error {
		if !db.Has("former_names", "player") {
			return nil
		}
		var f former
		var until int64
		query := store.SQL(`SELECT f.name, iif(removed, ?, p.name), player, was, until FROM former_names f JOIN players p ON id = player ORDER BY f.rowid`, Removed)
		db.Each(query, []any{&f.name, &f.current, &f.player, &f.was, &until}, func() {
			first := len(l.names)
			f.until = time.UnixMilli(until + 1)
			l.names = append(l.names, f)
			l.replacers = append(l.replacers, sync.OnceValue(func() *mention.Replacer { return replacer(l.names[first:], l.longer) }))
		})
		var name string
		query = store.SQL(`SELECT DISTINCT p.name FROM former_names f CROSS JOIN players p WHERE NOT removed AND p.key != f.key AND instr(p.key, f.key)`)
		db.Each(query, []any{&name}, func() { l.longer = append(l.longer, name) })
		return nil
	})
}

// replacer gives a name that several people have lost to the first of them.
func replacer(names []former, spared []string) *mention.Replacer {
	replacements := map[string]string{}
	for _, f := range slices.Backward(names) {
		replacements[f.name] = f.current
	}
	return mention.New(replacements, spared)
}

// Text brings up to date some text that was written at a time. A name that was lost before
// then is left alone, as it may be somebody else's by now.
func (l *List) Text(text string, written time.Time) string {
	if i := slices.IndexFunc(l.names, func(f former) bool { return written.Before(f.until) }); i >= 0 {
		return l.replacers[i]().Text(text)
	}
	return text
}

// Latest replaces only the name that was lost last.
func (l *List) Latest(text string) string {
	if len(l.names) == 0 {
		return text
	}
	return l.replacers[len(l.names)-1]().Text(text)
}

// Line brings the names in a table's line up to date.
func (l *List) Line(line protocol.Table) protocol.Table {
	if len(l.names) == 0 {
		return line
	}
	written := time.Unix(line.Updated, 0)
	line.Players, line.Settings = slices.Clone(line.Players), maps.Clone(line.Settings)
	for key, value := range line.Settings {
		line.Settings[key] = l.Text(value, written)
	}
	for i, name := range line.Players {
		line.Players[i] = l.Text(name, written)
	}
	return line
}

// People brings a list of players up to date.
func (l *List) People(people []store.Person) []store.Person {
	people = slices.Clone(people)
	for i, p := range people {
		people[i].Player = l.Player(p.Player)
		people[i].Name = l.Name(people[i].Player, p.Name)
	}
	return people
}

// Name returns a player's current name if they have lost the one given, and otherwise that one.
func (l *List) Name(player int64, name string) string {
	if i := slices.IndexFunc(l.names, func(f former) bool { return f.player == player && f.name == name }); i >= 0 {
		return l.names[i].current
	}
	return name
}

// Player returns the player that an id stands for, which is another after a merge.
func (l *List) Player(id int64) int64 {
	if i := slices.IndexFunc(l.names, func(f former) bool { return f.was == id }); i >= 0 {
		return l.names[i].player
	}
	return id
}

// AtTable returns a replacer for the names that a table's players have lost, or nil if there are none.
func (l *List) AtTable(owners []store.Seat) *mention.Replacer {
	var names []former
	spared := slices.Clone(l.longer)
	for _, f := range l.names {
		if slices.ContainsFunc(owners, func(owner store.Seat) bool { return owner.Player == f.player }) {
			names, spared = append(names, f), append(spared, f.current)
		}
	}
	if names == nil {
		return nil
	}
	return replacer(names, spared)
}

// IsBlocked reports whether a name looks like one that was taken away lately.
func (l *List) IsBlocked(name string) bool {
	return slices.ContainsFunc(l.names, func(f former) bool {
		return time.Since(f.until) < Blocked && store.Skeleton(f.name) == store.Skeleton(name)
	})
}
