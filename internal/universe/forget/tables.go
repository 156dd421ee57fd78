package forget

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/mention"
	"github.com/universe/universe/internal/universe/store"
)

// A name can be in a move or a setting, as when one is typed into the relay. But a player may
// also be called "enter" or "red", and then the rules need the word. So there are two choices of
// where to replace it, and a replay decides between them.

// replacement replaces the name in some lines of a record, or in a table's details.
type replacement func(text string) string

// onlyNames leaves moves and settings alone, unless they call a string a name.
func (p *Plan) onlyNames(text string) string {
	return p.replacer.JSON(text, mention.Keys("name", "text", "players", "problem"))
}

// everywhere leaves alone only what the universe itself has to read.
func (p *Plan) everywhere(text string) string {
	if !p.replacer.MayBeInJSON(text) {
		return text
	}
	isOurs := mention.Keys("event", "game", "table", "status", "digest", "draft", "file")
	var out strings.Builder
	for line := range strings.Lines(text) {
		if event, err := match.ParseEvent([]byte(line)); err == nil && event.Move != nil {
			move := p.replacer.JSONKeys(p.replacer.JSON(string(event.Move), func(string) bool { return true }))
			line = strings.Replace(line, `"move":`+string(event.Move), `"move":`+move, 1)
			if event.Result == nil {
				out.WriteString(line)
				continue
			}
		}
		out.WriteString(p.replacer.JSON(line, func(key string) bool { return !isOurs(key) }))
	}
	return out.String()
}

// findFormerNames reads what else the player has been called, and what others have. The first
// release kept former names only in records.
func (p *Plan) findFormerNames(db *store.Snapshot, tables []store.Table) {
	imported := map[int64]bool{} // where a seat keeps the name of whoever sat there first
	for _, t := range tables {
		imported[t.ID] = t.Imported
	}
	var table int64
	var seat game.Seat
	var lines []byte
	query := store.SQL(`SELECT table_id, seat, lines FROM events CROSS JOIN seats USING (table_id) WHERE instr(lines, '"name"') AND player = ?`, p.player)
	db.Each(query, []any{&table, &seat, &lines}, func() {
		for line := range bytes.Lines(lines) {
			if event, err := match.ParseEvent(line); err == nil && event.Seat == seat && !event.Computer && !imported[table] {
				p.addName(event.Name)
			}
		}
	})
	var name string
	query = store.SQL(`SELECT name FROM former_names WHERE player = ?1 UNION SELECT sender FROM hand_ins WHERE player = ?1`, p.player)
	db.Each(query, []any{&name}, func() { p.addName(name) })
	db.Each(store.SQL(`SELECT name FROM former_names WHERE player != ?`, p.player), []any{&name}, func() {
		if !p.isCalled(name) {
			p.others = append(p.others, name)
		}
	})
}

func (p *Plan) addName(name string) {
	if name != "" && !slices.ContainsFunc(p.names, func(known string) bool { return strings.EqualFold(known, name) }) {
		p.names = append(p.names, name)
	}
}

// planTables changes the header, the events and the details of each table that has the name.
func (p *Plan) planTables(db *store.Snapshot, tables []store.Table, games runner.Library) {
	var id, table int64
	var text string
	rows := map[int64]map[int64]string{} // by table
	db.Each(store.SQL(`SELECT id, table_id, lines FROM events`), []any{&id, &table, &text}, func() {
		if p.everywhere(text) != text {
			if rows[table] == nil {
				rows[table] = map[int64]string{}
			}
			rows[table][id] = text
		}
	})
	changed := 0
	for _, t := range tables {
		var header, details string
		db.Each(store.SQL(`SELECT header, details FROM tables WHERE id = ?`, t.ID), []any{&header, &details}, nil)
		if len(rows[t.ID]) == 0 && p.everywhere(header+details) == header+details && !p.isNamedAfter(t) {
			continue
		}
		replace := p.choose(t, games)
		if replace == nil {
			p.unplayable = append(p.unplayable, t)
			p.note("The table %s is deleted, as its game does not replay with another name.", t.Name())
			continue
		}
		changed++
		p.add(`UPDATE tables SET header = ?, details = ? WHERE id = ?`, replace(header), replace(details), t.ID)
		for _, row := range slices.Sorted(maps.Keys(rows[t.ID])) {
			p.add(`UPDATE events SET lines = ? WHERE id = ?`, replace(rows[t.ID][row]), row)
		}
		if p.isNamedAfter(t) {
			p.rename(t)
		}
	}
	p.noteCount(changed, fmt.Sprintf("Tables whose records now say %q", p.Alias))
}

// choose returns nil if the record replays now, but would not with the name replaced.
func (p *Plan) choose(t store.Table, games runner.Library) replacement {
	var record strings.Builder
	if err := p.store.Export(t.Name(), &record); err != nil {
		return p.everywhere // a damaged record has nothing to lose
	}
	replays := func(text string) bool {
		_, err := runner.Copy(io.Discard, games, strings.NewReader(text))
		return err == nil
	}
	thorough := p.everywhere(record.String())
	if replays(thorough) {
		return p.everywhere
	}
	// A record that this program cannot replay may be of a game that another program has.
	careful := p.onlyNames(record.String())
	if (careful == thorough || !replays(careful)) && replays(record.String()) {
		return nil
	}
	if careful != thorough {
		p.Kept = append(p.Kept, fmt.Sprintf(`The name is still in the moves or settings of the table %s, as its rules may need that word. "universe delete" deletes a table.`, p.nameFor(t)))
	}
	return p.onlyNames
}

// numbered matches a name that the universe chose, once its game is cut off: ludo-3, its
// rematch ludo-3~2, or a tournament's cup1~2.1.
var numbered = regexp.MustCompile(`^(-\d+(~\d+)?|cup\d+~\d+\.\d+)$`)

func (p *Plan) isNamedAfter(t store.Table) bool {
	return p.isMentionedIn(t.Name()) && !numbered.MatchString(strings.TrimPrefix(t.Name(), t.Game))
}

// nameFor returns what a table will be called.
func (p *Plan) nameFor(t store.Table) string {
	if !p.isNamedAfter(t) {
		return t.Name()
	}
	name := t.Game + "-" + strconv.FormatInt(t.ID, 10)
	for _, free := p.store.Table(name); free == nil; _, free = p.store.Table(name) {
		name += "-2"
	}
	return name
}

func (p *Plan) rename(t store.Table) {
	name := p.nameFor(t)
	p.add(`UPDATE tables SET key = ?, details = iif(json_valid(details), json_set(details, '$.table', ?), '') WHERE id = ?`, store.Key(name), name, t.ID)
	p.note("The table %s is renamed %s.", t.Name(), name)
}
