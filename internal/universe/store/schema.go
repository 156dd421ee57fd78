package store

import (
	"crypto/rand"
	"fmt"
)

// applicationID marks the file as ours. It spells "UNIV".
const applicationID = 0x554E4956

// migrations take a database from one version of the schema to the next; its version
// is the number that have run. Never edit a released one: add another.
var migrations = []string{`
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE players (
	id      INTEGER PRIMARY KEY,
	name    TEXT NOT NULL,
	key     TEXT NOT NULL UNIQUE,
	code    TEXT NOT NULL,
	muted   INTEGER NOT NULL,
	removed INTEGER NOT NULL
);
CREATE TABLE tokens (
	id     INTEGER PRIMARY KEY,
	hash   BLOB NOT NULL UNIQUE,
	player INTEGER NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (player);

CREATE TABLE tables (
	id       INTEGER PRIMARY KEY,
	key      TEXT NOT NULL UNIQUE,
	finished INTEGER NOT NULL,
	updated  INTEGER NOT NULL,
	head     INTEGER NOT NULL DEFAULT 0, -- its last row of events, as of the last checkpoint
	header   TEXT NOT NULL,              -- the first line of its record
	details  TEXT NOT NULL               -- JSON: all else that is known without a replay
);
CREATE INDEX tables_by_age ON tables (updated);

CREATE TABLE seats (
	table_id INTEGER NOT NULL,
	seat     INTEGER NOT NULL,
	player   INTEGER NOT NULL,
	kept     INTEGER NOT NULL,
	PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player);

CREATE TABLE events (
	id       INTEGER PRIMARY KEY,
	table_id INTEGER NOT NULL,
	previous INTEGER NOT NULL, -- the same table's row before this one, or 0
	lines    TEXT NOT NULL     -- one or more lines of its record
);

CREATE TABLE scores (
	player INTEGER NOT NULL,
	game   TEXT NOT NULL,
	best   INTEGER NOT NULL,
	wins   INTEGER NOT NULL,
	played INTEGER NOT NULL,
	PRIMARY KEY (player, game)
) WITHOUT ROWID;
`, `
CREATE TABLE games (name TEXT NOT NULL UNIQUE, details TEXT NOT NULL); -- the packed games, as JSON
CREATE TABLE game_files (digest TEXT NOT NULL UNIQUE, file BLOB NOT NULL);
CREATE TABLE table_games (table_id INTEGER PRIMARY KEY, digest TEXT NOT NULL); -- the files that records name

ALTER TABLE players ADD COLUMN skeleton TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN bot      INTEGER NOT NULL DEFAULT 0;
UPDATE players SET skeleton = skeleton(name);
CREATE INDEX players_by_skeleton ON players (skeleton);

ALTER TABLE tables ADD COLUMN opener  INTEGER NOT NULL DEFAULT 0; -- a player, or 0
ALTER TABLE tables ADD COLUMN follows INTEGER NOT NULL DEFAULT 0; -- a table, or 0
CREATE INDEX tables_by_opener ON tables (opener);
CREATE INDEX tables_by_predecessor ON tables (follows);

-- The package attendance explains these. Times are in Unix seconds.
CREATE TABLE visits (player INTEGER NOT NULL, arrived INTEGER NOT NULL, departed INTEGER NOT NULL);
CREATE INDEX visits_by_player ON visits (player, departed);
INSERT INTO facts SELECT 'visits-since', unixepoch() WHERE EXISTS (SELECT 1 FROM players);

CREATE TABLE minutes (first_row INTEGER PRIMARY KEY, at INTEGER NOT NULL); -- see minutes.go
ALTER TABLE tables ADD COLUMN undated INTEGER NOT NULL DEFAULT 0; -- stands in for the time of its rows that have no minute
UPDATE tables SET undated = updated;

CREATE TABLE plays ( -- what reports keep of deleted tables
	at         INTEGER NOT NULL,
	player     INTEGER NOT NULL,
	game       TEXT NOT NULL,
	own        INTEGER NOT NULL, -- moves
	stand_in   INTEGER NOT NULL,
	sat        INTEGER NOT NULL, -- whether the player was there
	outcome    TEXT NOT NULL,
	score      INTEGER
);

CREATE TABLE hand_ins (at INTEGER NOT NULL, player INTEGER, sender TEXT NOT NULL, game TEXT NOT NULL); -- the player who had the sender's name then

CREATE TABLE tournaments (id INTEGER PRIMARY KEY, game TEXT NOT NULL, finished INTEGER NOT NULL, details TEXT NOT NULL);
CREATE TABLE pairings (
	tournament INTEGER NOT NULL,
	round      INTEGER NOT NULL,
	player     INTEGER NOT NULL,
	board      INTEGER NOT NULL, -- the table's number in its round, or 0 for a bye
	seat       INTEGER NOT NULL,
	outcome    TEXT NOT NULL,
	points     REAL NOT NULL,
	through    INTEGER NOT NULL, -- whether they go on, in a knock-out
	PRIMARY KEY (tournament, round, player)
) WITHOUT ROWID;
CREATE TABLE places (
	tournament INTEGER NOT NULL,
	game       TEXT NOT NULL,
	ended      INTEGER NOT NULL, -- when its latest round did
	player     INTEGER NOT NULL,
	place      INTEGER NOT NULL,
	entrants   INTEGER NOT NULL,
	PRIMARY KEY (tournament, player)
) WITHOUT ROWID;

CREATE TABLE former_names ( -- see the package renames
	player INTEGER NOT NULL,
	was    INTEGER NOT NULL, -- the player's id then, which a merge changes
	name   TEXT NOT NULL,
	key    TEXT NOT NULL,
	until  INTEGER NOT NULL  -- Unix milliseconds
);
INSERT INTO former_names SELECT id, id, name, key, unixepoch() * 1000 FROM players WHERE removed;
`}

// migrate brings the schema up to date, all at once or not at all.
func (w *writer) migrate(version int) error {
	if version == len(migrations) {
		return nil
	}
	return w.transaction(func() {
		for _, migration := range migrations[version:] {
			w.script(migration)
		}
		w.script(fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d`, applicationID, len(migrations)))
		w.exec(`INSERT OR IGNORE INTO facts VALUES (?, ?)`, string(UniverseID), rand.Text())
	})
}
