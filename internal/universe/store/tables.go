package store

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/protocol"
)

// Table is what is known about a table without replaying its record.
type Table struct {
	ID int64 `json:"-"`
	// Table is its line in the lobby. The status is never "paused": see Paused.
	protocol.Table
	// Public is true if newcomers may be placed here without naming it.
	Public   bool `json:"public,omitempty"`
	Imported bool `json:"imported,omitempty"`
	Paused   bool `json:"paused,omitempty"`
	// ResumedFrom is the pause of the earlier tables that the teacher has let this one out of.
	ResumedFrom ClassPause `json:"resumed_from,omitempty"`
	// Closed is true if the teacher ended it before the game did.
	Closed bool `json:"closed,omitempty"`
	// Rematch has the settings that the rules changed for its successor.
	Rematch map[string]string `json:"rematch,omitempty"`
	// Problem says why it is broken.
	Problem string `json:"problem,omitempty"`
	// CrashedBuild is set if the table's game ended the whole program. It names that build
	// of the program, which must not load the table again.
	CrashedBuild string `json:"crashed_build,omitempty"`
	// Opener is the player who opened it, and Follows the table whose successor it is. Either
	// may be zero, and both are for a table that the first release stored.
	Opener  int64 `json:"opener,omitempty"`
	Follows int64 `json:"follows,omitempty"`
	// AwaySince says when absent people left, in Unix seconds. From RoomAt, if it is not zero,
	// one of them would make room for a newcomer, or a held seat is free. Displaced has the seats
	// of those who did make room.
	AwaySince map[game.Seat]int64 `json:"away_since,omitempty"`
	RoomAt    int64               `json:"room_at,omitempty"`
	Displaced []game.Seat         `json:"displaced,omitempty"`
	// Barred has the players whom a host has removed, and Resigned the seats that were given up in play.
	Barred   []int64     `json:"barred,omitempty"`
	Resigned []game.Seat `json:"resigned,omitempty"`
	// Company has the people who played a finished game. At its successor they are Invited until
	// they sit down, and their seats are held until HeldUntil, in Unix seconds.
	Company   []Person `json:"company,omitempty"`
	Invited   []Person `json:"invited,omitempty"`
	HeldUntil int64    `json:"held_until,omitempty"`
}

// Person is a player, with the name that they had at a table.
type Person struct {
	Player int64  `json:"player"`
	Name   string `json:"name"`
}

// Invites reports whether a player is one of those who are invited.
func (t Table) Invites(player int64) bool {
	return slices.ContainsFunc(t.Invited, func(p Person) bool { return p.Player == player })
}

// IsFinished reports whether the table is over or broken.
func (t Table) IsFinished() bool { return t.Status == protocol.Over || t.Status == protocol.Broken }

// Name returns the table's name.
func (t Table) Name() string { return t.Table.Table }

// RoundTableName is that of a table in a tournament. No other name has a dot after a ~, since a
// player cannot put a ~ in one.
func RoundTableName(tournament int64, round, board int) string {
	return fmt.Sprintf("cup%d~%d.%d", tournament, round, board)
}

// IsPastRound reports whether it is a finished table of a tournament. There may be thousands.
func (t Table) IsPastRound() bool {
	_, suffix, _ := strings.Cut(t.Name(), "~")
	return t.IsFinished() && strings.Contains(suffix, ".")
}

// Seat says who owns a seat. It is kept apart from the record, which may be shared.
type Seat struct {
	Seat   game.Seat
	Player int64
	// Kept is false once the seat is given up.
	Kept bool
}

func (w *writer) writeTable(c *Change) {
	if t := c.Table; t != nil && w.err == nil {
		var details []byte
		details, w.err = json.Marshal(t)
		finished := t.IsFinished()
		if c.Header != nil {
			w.exec(`INSERT INTO tables (id, key, finished, updated, header, details, opener, follows) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
				c.TableID, Key(t.Name()), finished, t.Updated, string(c.Header), string(details), t.Opener, t.Follows)
		} else {
			w.exec(`UPDATE tables SET finished = ?, updated = ?, details = ? WHERE id = ?`, finished, t.Updated, string(details), c.TableID)
		}
	}
	for _, seat := range c.Seats {
		w.exec(`INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?)`, c.TableID, int(seat.Seat), seat.Player, seat.Kept)
	}
}

// Filter chooses tables. The zero value chooses all.
type Filter struct {
	Name string
	// Prefix chooses those whose names begin with it.
	Prefix string
	// Player chooses the tables where that player keeps a seat, and fills in their Seat.
	Player int64
	// Follows chooses the successor of the table with that id.
	Follows int64
	// Unfinished leaves out those that are over or broken.
	Unfinished bool
	// NoPastRounds leaves out those of which [Table.IsPastRound] is true.
	NoPastRounds bool
	// Before chooses those last active before a time, in Unix seconds.
	Before int64
	Limit  int
}

// Tables returns tables, the most recently active first. One whose details are
// damaged is returned as broken, so that it costs no other table.
func (s *Store) Tables(filter Filter) ([]Table, error) {
	query, args := `SELECT id, key, updated, details, NULL FROM tables WHERE true`, []any{}
	if filter.Player != 0 {
		query = `SELECT id, key, updated, details, seat FROM seats CROSS JOIN tables ON id = table_id WHERE kept AND player = ?`
		args = append(args, filter.Player)
	}
	if filter.Name != "" {
		query, args = query+` AND key = ?`, append(args, Key(filter.Name))
	}
	if filter.Prefix != "" {
		query, args = query+` AND instr(key, ?) = 1`, append(args, Key(filter.Prefix))
	}
	if filter.Follows != 0 {
		query, args = query+` AND follows = ?`, append(args, filter.Follows)
	}
	if filter.Unfinished {
		query += ` AND NOT finished`
	}
	if filter.NoPastRounds {
		query += ` AND NOT (finished AND key GLOB '*~*.*')`
	}
	if filter.Before != 0 {
		query, args = query+` AND updated < ?`, append(args, filter.Before)
	}
	query += ` ORDER BY updated DESC, id DESC`
	if filter.Limit != 0 {
		query, args = query+` LIMIT ?`, append(args, filter.Limit)
	}
	var tables []Table
	err := eachRow(s.readers, func(rows *sql.Rows) error {
		var id, updated int64
		var key string
		var details []byte
		var seat *game.Seat
		if err := rows.Scan(&id, &key, &updated, &details, &seat); err != nil {
			return err
		}
		if last := len(tables) - 1; last >= 0 && tables[last].ID == id {
			return nil // after a merge, a player may have two seats in a finished game
		}
		var t Table
		if json.Unmarshal(details, &t) != nil || Key(t.Name()) != key {
			t = Table{Table: protocol.Table{Table: key, Players: []string{}, Status: protocol.Broken}, Problem: ErrDamaged.Error()}
		}
		t.ID, t.Updated, t.Seat = id, updated, seat
		tables = append(tables, t)
		return nil
	}, query, args...)
	return tables, err
}

// Table returns the table with a name, or [ErrNotFound].
func (s *Store) Table(name string) (Table, error) {
	if name == "" {
		return Table{}, ErrNotFound
	}
	tables, err := s.Tables(Filter{Name: name})
	if err != nil {
		return Table{}, err
	}
	if len(tables) == 0 {
		return Table{}, ErrNotFound
	}
	return tables[0], nil
}

// CountUnfinished counts a player's unfinished tables: those where they keep a seat, and
// those that they opened, where no person has ever sat, and that were active after a time.
func (s *Store) CountUnfinished(player int64, after time.Time) (seated, unseated int, err error) {
	err = eachRow(s.readers, func(rows *sql.Rows) error { return rows.Scan(&seated, &unseated) }, `SELECT
		(SELECT count(*) FROM seats CROSS JOIN tables ON id = table_id WHERE kept AND player = ?1 AND NOT finished),
		(SELECT count(*) FROM tables WHERE opener = ?1 AND NOT finished AND updated > ?2
			AND NOT EXISTS (SELECT 1 FROM seats WHERE table_id = id))`, player, after.Unix())
	return seated, unseated, err
}

// Seats returns those of a table's seats that have an owner.
func (s *Store) Seats(table int64) ([]Seat, error) {
	var seats []Seat
	err := eachRow(s.readers, func(rows *sql.Rows) error {
		var seat Seat
		err := rows.Scan(&seat.Seat, &seat.Player, &seat.Kept)
		seats = append(seats, seat)
		return err
	}, `SELECT seat, player, kept FROM seats WHERE table_id = ?`, table)
	return seats, err
}

// LastIDs returns the highest ids of tables and of players, counting those who were merged into others.
func (s *Store) LastIDs() (table, player int64, err error) {
	err = s.readers.QueryRow(`SELECT (SELECT coalesce(max(id), 0) FROM tables),
		max((SELECT coalesce(max(id), 0) FROM players), (SELECT coalesce(max(was), 0) FROM former_names))`).Scan(&table, &player)
	return table, player, err
}
