package forget

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/universe/universe/internal/universe/mention"
	"github.com/universe/universe/internal/universe/store"
)

// planHandIns discards the versions that the player handed in alone. A file stays if a table
// needs it to replay.
func (p *Plan) planHandIns(db *store.Snapshot, tables []store.Table) error {
	var sender string
	db.Each(store.SQL(`SELECT DISTINCT sender FROM hand_ins`), []any{&sender}, func() {
		if p.isCalled(sender) {
			p.add(`DELETE FROM hand_ins WHERE sender = ?`, sender)
		} else if p.isMentionedIn(sender) {
			p.add(`UPDATE hand_ins SET sender = ? WHERE sender = ?`, p.replacer.Text(sender), sender)
		}
	})
	games, err := p.store.Games()
	for _, g := range games {
		wasTheirs := false
		for _, version := range []**store.Version{&g.Offered, &g.Waiting} {
			if v := *version; v != nil && g.Team != "" && p.isCalled(v.Sender) {
				*version, wasTheirs = nil, true
			}
		}
		details, _ := json.Marshal(g) // it has only strings and numbers
		cleaned := p.replacer.JSON(string(details), mention.Keys("title", "summary", "note", "problem", "sender"))
		if g.Offered == nil && g.Waiting == nil {
			p.add(`DELETE FROM games WHERE name = ?`, g.Name)
		} else {
			p.add(`UPDATE games SET details = ? WHERE name = ?`, cleaned, g.Name)
		}
		if wasTheirs {
			p.note("What they handed in as the game %s is discarded.", g.Name)
		}
		if cleaned != string(details) || wasTheirs && slices.ContainsFunc(tables, func(t store.Table) bool { return t.Game == g.Name }) {
			p.Kept = append(p.Kept, fmt.Sprintf("A file of the game %s stays, as others share it or have played it. Its code or design note may have the name.", g.Name))
		}
	}
	p.add(`DELETE FROM game_files WHERE digest NOT IN (SELECT digest FROM table_games) AND NOT EXISTS (SELECT 1 FROM games WHERE instr(details, digest))`)
	return err
}
