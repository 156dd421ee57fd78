package store

import (
	"cmp"
	"crypto/sha256"
	"database/sql"

	"github.com/universe/universe/protocol"
)

// Player is somebody who has registered.
type Player struct {
	ID   int64
	Name string
	// Code is the return code. The teacher can look it up, so it is not hashed.
	Code           string
	Muted, Removed bool
	// Bot is true of a player who registered as a program.
	Bot bool
}

// Token is a secret that stands for a player. Only its hash is stored.
type Token struct {
	Secret string
	// Player is 0 in a [Change] that removes the token.
	Player int64
}

// Score is one player's part in one finished game.
type Score struct {
	Player int64
	Game   string
	Score  int
	Won    bool
}

// tokensPerPlayer is how many machines a player is remembered on.
const tokensPerPlayer = 50

func hash(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

func (w *writer) writePlayer(c *Change) {
	if p := c.Player; p != nil {
		w.exec(`INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
			ON CONFLICT (id) DO UPDATE SET name = ?2, key = ?3, code = ?4, muted = ?5, removed = ?6, skeleton = ?7`,
			p.ID, p.Name, Key(p.Name), p.Code, p.Muted, p.Removed, Skeleton(p.Name), p.Bot)
	}
	if t := c.Token; t != nil && t.Player == 0 {
		w.exec(`DELETE FROM tokens WHERE hash = ?`, hash(t.Secret))
	} else if t != nil {
		w.exec(`INSERT OR REPLACE INTO tokens (hash, player) VALUES (?, ?)`, hash(t.Secret), t.Player)
		w.exec(`DELETE FROM tokens WHERE id IN (SELECT id FROM tokens WHERE player = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`,
			t.Player, tokensPerPlayer)
	}
	for _, s := range c.Scores {
		w.exec(`INSERT INTO scores VALUES (?1, ?2, ?3, ?4, 1)
			ON CONFLICT DO UPDATE SET best = max(best, ?3), wins = wins + ?4, played = played + 1`,
			s.Player, s.Game, s.Score, s.Won)
	}
}

// PlayersLike returns the players whose names are, or look like, a name. The one who has the
// very name comes first.
func (s *Store) PlayersLike(name string) ([]Player, error) {
	return s.players(`key = ?1 OR skeleton = ?2 ORDER BY key != ?1, id`, Key(name), Skeleton(name))
}

// PlayerByToken returns the player that a token stands for, or [ErrNotFound].
func (s *Store) PlayerByToken(token string) (Player, error) {
	return s.player(`id = (SELECT player FROM tokens WHERE hash = ?)`, hash(token))
}

// PlayerByID returns a player, or [ErrNotFound].
func (s *Store) PlayerByID(id int64) (Player, error) { return s.player(`id = ?`, id) }

func (s *Store) player(condition string, args ...any) (Player, error) {
	players, err := s.players(condition, args...)
	if err != nil || len(players) == 0 {
		return Player{}, cmp.Or(err, ErrNotFound)
	}
	return players[0], nil
}

func (s *Store) players(condition string, args ...any) ([]Player, error) {
	var players []Player
	err := eachRow(s.readers, func(rows *sql.Rows) error {
		var p Player
		err := rows.Scan(&p.ID, &p.Name, &p.Code, &p.Muted, &p.Removed, &p.Bot)
		players = append(players, p)
		return err
	}, `SELECT id, name, code, muted, removed, bot FROM players WHERE `+condition, args...)
	return players, err
}

// BestScores returns, for each game, the few players with most wins and the few with
// the best scores, in order of wins. It looks either at bots or at people.
func (s *Store) BestScores(few int, bots bool) ([]protocol.HighScore, error) {
	return s.scores(`SELECT game, name, best, wins, played FROM (
		SELECT *, row_number() OVER (PARTITION BY game ORDER BY wins DESC, best DESC) AS by_wins,
			row_number() OVER (PARTITION BY game ORDER BY best DESC, wins DESC) AS by_best
		FROM scores JOIN players ON id = player WHERE NOT removed AND bot = ?2
	) WHERE by_wins <= ?1 OR by_best <= ?1 ORDER BY game, by_wins`, few, bots)
}

// ScoresOf returns one player's figures for each game.
func (s *Store) ScoresOf(player int64) ([]protocol.HighScore, error) {
	return s.scores(`SELECT game, name, best, wins, played FROM scores JOIN players ON id = player WHERE player = ?`, player)
}

func (s *Store) scores(query string, args ...any) ([]protocol.HighScore, error) {
	var scores []protocol.HighScore
	err := eachRow(s.readers, func(rows *sql.Rows) error {
		var score protocol.HighScore
		err := rows.Scan(&score.Game, &score.Name, &score.Best, &score.Wins, &score.Played)
		scores = append(scores, score)
		return err
	}, query, args...)
	return scores, err
}
