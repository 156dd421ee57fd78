package store

import (
	"bytes"
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Game is a packed game that was handed in, or found in the teacher's folder.
type Game struct {
	// Name is what this universe calls it, and Declared what it calls itself.
	Name     string `json:"name"`
	Declared string `json:"declared"`
	// Team is a hash of the key that it was handed in with. A game from the folder has the
	// name of its File instead.
	Team string `json:"team,omitempty"`
	File string `json:"file,omitempty"`
	// Offered is the version that the class can play, and Waiting one that the teacher has
	// not accepted, or has withdrawn. Either may be nil.
	Offered *Version `json:"offered,omitempty"`
	Waiting *Version `json:"waiting,omitempty"`
}

// Version is what is known of one packed file without loading it.
type Version struct {
	Digest  string `json:"digest"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	Note    string `json:"note,omitempty"`
	// Problem says why it failed the self-check, if it did.
	Problem string `json:"problem,omitempty"`
	// Sender is the name that they gave, and Received is in Unix seconds.
	Sender   string `json:"sender"`
	Address  string `json:"address,omitempty"`
	Received int64  `json:"received"`
}

// GameFile is a packed game's compressed file.
type GameFile struct {
	Digest     string
	Compressed []byte
}

// GameChange is the part of a [Change] that concerns packed games.
type GameChange struct {
	// Game is saved, or deleted if it has no version left.
	Game *Game
	File *GameFile
	// Keep, unless it is nil, has every file deleted that is not in it and that no table uses.
	Keep []string
}

func (w *writer) writeGames(c *Change) {
	if c.Header != nil && c.Table.Digest != "" {
		w.exec(`INSERT OR REPLACE INTO table_games VALUES (?, ?)`, c.TableID, c.Table.Digest)
	}
	if c.Games == nil {
		return
	}
	if file := c.Games.File; file != nil {
		w.exec(`INSERT OR REPLACE INTO game_files VALUES (?, ?)`, file.Digest, file.Compressed)
		if g := c.Games.Game; g != nil && g.Team != "" && g.Waiting != nil {
			w.exec(`INSERT INTO hand_ins VALUES (?, (SELECT id FROM players WHERE key = ?), ?, ?)`,
				g.Waiting.Received, Key(g.Waiting.Sender), g.Waiting.Sender, g.Name)
		}
	}
	if g := c.Games.Game; g != nil && g.Offered == nil && g.Waiting == nil {
		w.exec(`DELETE FROM games WHERE name = ?`, g.Name)
	} else if g != nil {
		details, _ := json.Marshal(g) // it has only strings and numbers
		w.exec(`INSERT INTO games VALUES (?, ?) ON CONFLICT DO UPDATE SET details = excluded.details`, g.Name, string(details))
	}
	if c.Games.Keep != nil {
		keep, _ := json.Marshal(c.Games.Keep)
		w.exec(`DELETE FROM game_files WHERE digest NOT IN (SELECT value FROM json_each(?))
			AND digest NOT IN (SELECT digest FROM table_games JOIN tables ON id = table_id)`, string(keep))
	}
}

// Games returns the packed games, the oldest first. One whose details are damaged is left out.
func (s *Store) Games() ([]Game, error) {
	var games []Game
	err := eachRow(s.readers, func(rows *sql.Rows) error {
		var details []byte
		var g Game
		err := rows.Scan(&details)
		if json.Unmarshal(details, &g) == nil && (g.Offered != nil || g.Waiting != nil) {
			games = append(games, g)
		}
		return err
	}, `SELECT details FROM games ORDER BY rowid`)
	return games, err
}

// cachedGameFiles is enough for a class that is fetching one game, piece by piece.
const cachedGameFiles = 3

// GameFile returns a packed game's compressed file, which the caller must not change, or [ErrNotFound].
func (s *Store) GameFile(digest string) ([]byte, error) {
	return s.gameFiles.get(digest, 1, cachedGameFiles, func() (compressed []byte, err error) {
		err = s.readers.QueryRow(`SELECT file FROM game_files WHERE digest = ?`, digest).Scan(&compressed)
		if errors.Is(err, sql.ErrNoRows) {
			err = ErrNotFound
		}
		return compressed, err
	})
}

// PortableRecord is [Store.Record] for a record that leaves the universe. That of a packed
// game has the game's file in its header, so that it replays anywhere.
func (s *Store) PortableRecord(t Table) (*io.SectionReader, error) {
	if t.Digest == "" {
		return s.Record(t.ID)
	}
	compressed, err := s.GameFile(t.Digest)
	if err != nil {
		return nil, fmt.Errorf("the file of %s: %w", t.Game, err)
	}
	return s.openRecord(t.ID, func(header []byte) []byte {
		header = append(bytes.TrimSuffix(header, []byte("}\n")), `,"file":"`...)
		return append(base64.StdEncoding.AppendEncode(header, compressed), "\"}\n"...)
	})
}
