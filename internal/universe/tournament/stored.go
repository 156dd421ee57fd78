package tournament

import (
	"context"
	"encoding/json"

	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/tournament/rounds"
)

// load returns the latest tournament, or nil if there has been none. It leaves out the players whom
// the teacher has removed. What their opponents earned stays.
func load(s *store.Store) (*tournament, error) {
	t := &tournament{players: map[int64]store.Player{}}
	err := s.Read(context.Background(), func(db *store.Snapshot) error {
		var details []byte
		db.Each(store.SQL(`SELECT id, game, finished, details FROM tournaments ORDER BY id DESC LIMIT 1`), []any{&t.id, &t.Game, &t.finished, &details}, nil)
		if t.id == 0 {
			return nil
		}
		if err := json.Unmarshal(details, t); err != nil {
			return err
		}
		t.history = make(rounds.History, t.Round)
		var round int
		var p rounds.Pairing
		var name string
		var bot bool
		db.Each(store.SQL(`SELECT round, player, board, seat, outcome, points, through, name, bot FROM pairings JOIN players ON id = player
			WHERE tournament = ? AND round BETWEEN 1 AND ? AND NOT removed ORDER BY round, board, seat`, t.id, t.Round),
			[]any{&round, &p.Player, &p.Board, &p.Seat, &p.Outcome, &p.Points, &p.Through, &name, &bot},
			func() {
				t.history[round-1] = append(t.history[round-1], p)
				t.players[p.Player] = store.Player{ID: p.Player, Name: name, Bot: bot}
			})
		return nil
	})
	if err != nil || t.id == 0 {
		return nil, err
	}
	return t, nil
}

func (t *tournament) writeDetails() store.Statement {
	details, _ := json.Marshal(t) // this type always can be
	return store.SQL(`INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?, ?)`, t.id, t.Game, t.finished, string(details))
}

// writeRound adds the latest round. The table's key refuses one that is there already.
func (t *tournament) writeRound() (all []store.Statement) {
	for _, p := range t.history.Last() {
		all = append(all, store.SQL(`INSERT INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
			t.id, t.Round, p.Player, p.Board, p.Seat, string(p.Outcome), p.Points, p.Through))
	}
	return all
}

func (t *tournament) writeOutcome(p rounds.Pairing) store.Statement {
	return store.SQL(`UPDATE pairings SET outcome = ?, points = ?, through = ? WHERE tournament = ? AND round = ? AND player = ?`,
		string(p.Outcome), p.Points, p.Through, t.id, t.Round, p.Player)
}

// writePlaces is for reports, which then need none of the arithmetic.
func (t *tournament) writePlaces() []store.Statement {
	all := []store.Statement{store.SQL(`DELETE FROM places WHERE tournament = ?`, t.id)}
	standings := t.standings()
	for _, s := range standings {
		all = append(all, store.SQL(`INSERT INTO places VALUES (?, ?, ?, ?, ?, ?)`, t.id, t.Game, t.Ended.Unix(), s.Player, s.Place, len(standings)))
	}
	return all
}

// writeMerge gives one player's rounds and places to another. Of two places, the better is kept.
// Of two parts in one round, the newer identity's is kept unless it is a forfeit.
func writeMerge(from, into int64) []store.Statement {
	return []store.Statement{
		store.SQL(`DELETE FROM pairings WHERE player = ?1 AND outcome = ?3
			AND (tournament, round) IN (SELECT tournament, round FROM pairings WHERE player = ?2)`, from, into, string(rounds.Forfeit)),
		store.SQL(`UPDATE OR REPLACE pairings SET player = ?2 WHERE player = ?1`, from, into),
		store.SQL(`DELETE FROM places AS own WHERE player = ?1
			AND place > (SELECT place FROM places WHERE player = ?2 AND tournament = own.tournament)`, from, into),
		store.SQL(`UPDATE OR REPLACE places SET player = ?2 WHERE player = ?1`, from, into),
	}
}
