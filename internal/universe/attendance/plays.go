package attendance

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/universe/store"
)

// outcome is how a game ended for one player.
type outcome string

// The outcomes, in the order that a report lists them. A game is unfinished on each day but its last.
const (
	won        outcome = "won"
	lost       outcome = "lost"
	noWinner   outcome = "no winner"
	gaveUp     outcome = "gave up"
	unfinished outcome = "unfinished"
)

var outcomes = []outcome{won, lost, noWinner, gaveUp, unfinished}

// play is what happened at one player's seat on one day.
type play struct {
	at     int64
	player int64
	game   string
	// own and standIn count moves. A stand-in is the computer, or the rules when a turn's time runs out.
	own, standIn int
	// sat shows that the player was there, even if no visit does.
	sat     bool
	outcome outcome
	score   *int
}

// tally counts plays from the lines of records.
type tally struct {
	days   Days
	tables map[int64]*seatedTable
	// plays is in the order that they began.
	plays []*play
	known map[playKey]*play
	// damaged counts the lines that could not be read.
	damaged int
}

type seatedTable struct {
	store.Table
	owners map[game.Seat]int64
	// takenOver has the row of events in which a latecomer took a computer's seat.
	takenOver map[game.Seat]int64
}

// eventRow is some lines of a record, and when they were committed.
type eventRow struct {
	id, at int64
	lines  []byte
	// beforeVisits is true if a release that kept no visits wrote it.
	beforeVisits bool
}

type playKey struct {
	table, day int64
	seat       game.Seat
}

// Rows of events are dated by the table "minutes". Those that an earlier release wrote are older
// than any minute, and get the time when their table was then last active.
const (
	datedRows = `SELECT id, at, table_id, lines FROM (SELECT at, first_row, lead(first_row, 1, 1 << 62) OVER (ORDER BY first_row) AS next FROM minutes)
		CROSS JOIN events ON id >= first_row AND id < next WHERE at >= ? AND at < ?`
	undatedRows = `SELECT events.id, undated, table_id, lines FROM events CROSS JOIN tables ON tables.id = table_id
		WHERE events.id < (SELECT coalesce(min(first_row), 1 << 62) FROM minutes) AND undated >= ? AND undated < ?`
	unmigratedRows = `SELECT events.id, updated, table_id, lines FROM events CROSS JOIN tables ON tables.id = table_id WHERE updated >= ? AND updated < ?`
)

// countPlays reads some days' events at those of the tables that are wanted.
func countPlays(db *store.Snapshot, days Days, isWanted func(table int64) bool) *tally {
	t := &tally{days: days, tables: map[int64]*seatedTable{}, known: map[playKey]*play{}}
	var id, player int64
	var seat game.Seat
	var text []byte
	db.Each(store.SQL(`SELECT id, details, seat, player FROM tables JOIN seats ON table_id = id`), []any{&id, &text, &seat, &player}, func() {
		if !isWanted(id) {
			return
		}
		if t.tables[id] == nil {
			t.tables[id] = &seatedTable{owners: map[game.Seat]int64{}, takenOver: map[game.Seat]int64{}}
			_ = json.Unmarshal(text, &t.tables[id].Table) // its moves count even if its details are damaged
			t.tables[id].ID = id
		}
		t.tables[id].owners[seat] = player
	})
	queries := []string{unmigratedRows}
	if db.Has("minutes", "at") {
		queries = []string{undatedRows, datedRows}
		t.findTakeOvers(db)
	}
	for _, query := range queries {
		r := eventRow{beforeVisits: query != datedRows}
		db.Each(store.SQL(query, days.Start.Unix(), days.End.Unix()), []any{&r.id, &r.at, &id, &r.lines}, func() {
			// Undated rows do not show which moves of an imported game were made here.
			if table := t.tables[id]; table != nil && (!r.beforeVisits || !table.Imported) {
				t.addRow(table, r)
			}
		})
	}
	// To leave a waiting room, or to be moved from one, is not to give a game up.
	t.plays = slices.DeleteFunc(t.plays, func(p *play) bool { return p.outcome == gaveUp && !p.sat && p.standIn == 0 && p.score == nil })
	return t
}

// findTakeOvers also reads the rows after the report's days, since a seat has only one owner.
func (t *tally) findTakeOvers(db *store.Snapshot) {
	var r eventRow
	var table int64
	query := store.SQL(`SELECT id, table_id, lines FROM events WHERE instr(lines, '"takesOver"')
		AND id >= (SELECT min(first_row) FROM minutes WHERE at >= ?)`, t.days.Start.Unix())
	db.Each(query, []any{&r.id, &table, &r.lines}, func() {
		for line := range bytes.Lines(r.lines) {
			if event, err := match.ParseEvent(line); err == nil && event.TakesOver && t.tables[table] != nil {
				t.tables[table].takenOver[event.Seat] = r.id
			}
		}
	})
}

func (t *tally) addRow(table *seatedTable, r eventRow) {
	day := midnight(time.Unix(r.at, 0).In(t.days.Start.Location()), 0).Unix()
	playAt := func(seat game.Seat) *play {
		key := playKey{table.ID, day, seat}
		if t.known[key] == nil {
			t.known[key] = &play{at: r.at, player: table.owners[seat], game: table.Game, outcome: unfinished}
			t.plays = append(t.plays, t.known[key])
		}
		return t.known[key]
	}
	for line := range bytes.Lines(r.lines) {
		event, err := match.ParseEvent(line)
		if err != nil {
			t.damaged++
			continue
		}
		isPlay := event.TakesOver || event.Kind != match.Wake && event.Kind != match.Away && event.Kind != match.Rename
		if isPlay && table.owners[event.Seat] != 0 && r.id >= table.takenOver[event.Seat] {
			playAt(event.Seat).add(&event, r.beforeVisits)
		}
		if event.Result == nil {
			continue
		}
		for seat := range table.owners {
			if t.known[playKey{table.ID, day, seat}] != nil || slices.ContainsFunc(event.Result.Scores, func(s game.Score) bool { return s.Seat == seat }) {
				playAt(seat).finish(event.Result, seat, slices.Contains(table.Resigned, seat))
			}
		}
	}
}

func (p *play) add(event *match.Event, beforeVisits bool) {
	switch {
	case event.Kind == match.Leave:
		p.outcome = gaveUp
	case event.Kind == match.Join, event.Kind == match.Back, event.TakesOver:
		p.sat, p.outcome = p.sat || beforeVisits, unfinished // today, a tournament also seats those who are absent
	case event.Kind == match.Timeout, event.Computer:
		p.standIn++
	case p.game != conversation.Name || isFromWorld(event.Move):
		p.sat = true
		p.own++
	}
}

// isFromWorld tells a Racket world's messages from its server's, which are recorded at the same seat.
func isFromWorld(move json.RawMessage) bool {
	var datum conversation.Datum
	return json.Unmarshal(move, &datum) == nil && datum.From == conversation.World && !datum.Closed
}

// finish gives no win to somebody who gave up, even if the computer then won for them.
func (p *play) finish(result *game.Result, seat game.Seat, resigned bool) {
	own := slices.IndexFunc(result.Scores, func(s game.Score) bool { return s.Seat == seat })
	if own >= 0 {
		p.score = &result.Scores[own].Score
	}
	switch {
	case len(result.Scores) == 0: // a game with no scores, like the relay, ends when people leave
		p.outcome = noWinner
	case resigned || p.outcome == gaveUp:
		p.outcome = gaveUp
	case own >= 0 && result.Scores[own].Won:
		p.outcome = won
	case slices.ContainsFunc(result.Scores, func(s game.Score) bool { return s.Won }):
		p.outcome = lost
	default:
		p.outcome = noWinner
	}
}

// Summarise returns a change that keeps some tables in reports. Make it before they are deleted,
// and commit it afterwards, when even a full disk has room.
func Summarise(ctx context.Context, s *store.Store, tables []store.Table) (change store.Change, err error) {
	wanted := map[int64]bool{}
	for _, t := range tables {
		wanted[t.ID] = true
	}
	err = s.Read(ctx, func(db *store.Snapshot) error {
		for _, p := range countPlays(db, everyDay(time.Local), func(table int64) bool { return wanted[table] }).plays {
			change.Statements = append(change.Statements, store.SQL(`INSERT INTO plays VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
				p.at, p.player, p.game, p.own, p.standIn, p.sat, string(p.outcome), p.score))
		}
		return nil
	})
	return change, err
}
