// Package forget takes a player, or a whole class, out of a data folder that no universe is using.
//
// What is only the player's is deleted. What they share with classmates, like the record of a
// game, is kept with another name in place of theirs.
package forget

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/mention"
	"github.com/universe/universe/internal/universe/store"
)

// Plan is what forgetting a player would do. Making one changes nothing.
type Plan struct {
	// Name is the player's, and Alias is what takes its place.
	Name, Alias string
	// Effects are for the teacher to read, and so is Kept, which says where the name may remain.
	Effects, Kept []string
	// HasSeats is true if the player still sits at a table that is not finished.
	HasSeats bool

	store *store.Store
	// player is zero for a name that only handed in games.
	player int64
	// names has all that the player was called, and others the names of everybody else.
	names, others []string
	replacer      *mention.Replacer
	statements    []store.Statement
	// unplayable are the tables whose rules depend on the name.
	unplayable []store.Table
}

// Player plans to forget the player with a name. The games are needed to check that records still replay.
func Player(ctx context.Context, s *store.Store, games runner.Library, name string) (*Plan, error) {
	p := &Plan{store: s, Name: plaintext.Tidy(name)}
	tables, err := s.Tables(store.Filter{})
	if err != nil {
		return nil, err
	}
	return p, s.Read(ctx, func(db *store.Snapshot) error {
		if err := p.find(db); err != nil {
			return err
		}
		p.findFormerNames(db, tables)
		p.replacer = p.newReplacer(p.names)
		p.planAccount(db)
		p.planChat(db)
		p.note("Each line of the log that names them is deleted.")
		p.planTables(db, tables, games)
		return p.planHandIns(db, tables)
	})
}

// Do carries the plan out. The database comes last, so that after a failure the name can still be
// found, and the command can be given again.
func (p *Plan) Do() error {
	if err := store.Rebuild(p.store); err != nil { // which shows that there is room for the second time
		return fmt.Errorf("nobody was forgotten: %w", err)
	}
	err := p.cleanLogs()
	if err == nil && len(p.unplayable) > 0 {
		err = p.store.Delete(p.unplayable)
	}
	if err == nil {
		err = p.store.Commit(&store.Change{Statements: p.statements})
	}
	if err != nil {
		return fmt.Errorf("%s is not forgotten yet: %w; put that right, and give the command again", p.Name, err)
	}
	if err := store.Rebuild(p.store); err != nil {
		return fmt.Errorf("%s is forgotten, but may still be in unused parts of the database's files: %w", p.Name, err)
	}
	return nil
}

func (p *Plan) add(text string, args ...any) {
	p.statements = append(p.statements, store.SQL(text, args...))
}

func (p *Plan) newReplacer(names []string) *mention.Replacer {
	replacements := map[string]string{}
	for _, name := range names {
		replacements[name] = p.Alias
	}
	return mention.New(replacements, p.others)
}

func (p *Plan) isMentionedIn(text string) bool { return p.replacer.Text(text) != text }

func (p *Plan) isCalled(name string) bool {
	same := func(other string) bool { return store.Key(other) == store.Key(name) }
	return slices.ContainsFunc(p.names, same) && !slices.ContainsFunc(p.others, same)
}

// find accepts only the very name, since forgetting the wrong player cannot be undone.
func (p *Plan) find(db *store.Snapshot) error {
	var id int64
	var name, code string
	isForgotten, key := false, store.Key(p.Name)
	db.Each(store.SQL(`SELECT id, name, code FROM players`), []any{&id, &name, &code}, func() {
		if store.Key(name) == key {
			p.player, p.Name, isForgotten = id, name, code == ""
		} else {
			p.others = append(p.others, name)
		}
	})
	isKnown := p.player != 0
	db.Each(store.SQL(`SELECT DISTINCT sender FROM hand_ins`), []any{&name}, func() { isKnown = isKnown || store.Key(name) == key })
	var renamed string
	db.Each(store.SQL(`SELECT p.name FROM former_names f JOIN players p ON id = player WHERE f.key = ?`, key), []any{&renamed}, nil)
	switch {
	case p.player == 0 && renamed != "":
		return fmt.Errorf("that player is now called %q; give that name, and their earlier ones go too", renamed)
	case isForgotten:
		return errors.New("that player has been forgotten already")
	case !isKnown:
		return fmt.Errorf(`nobody in %s is called %.40q; "universe report all" lists those who came`, p.store.Dir(), p.Name)
	}
	p.names = []string{p.Name}
	for number := p.player; p.Alias == ""; number++ {
		alias := "Forgotten " + strconv.FormatInt(number, 10)
		if alike, err := p.store.PlayersLike(alias); err != nil {
			return err
		} else if len(alike) == 0 {
			p.Alias = alias
		}
	}
	return nil
}

// planAccount keeps the player's row, with nothing of theirs in it, since seats refer to it.
func (p *Plan) planAccount(db *store.Snapshot) {
	if p.player == 0 {
		return
	}
	var visits int
	db.Each(store.SQL(`SELECT count(*) FROM visits WHERE player = ?`, p.player), []any{&visits}, nil)
	db.Each(store.SQL(`SELECT count(*) > 0 FROM seats JOIN tables ON id = table_id WHERE player = ? AND kept AND NOT finished`, p.player), []any{&p.HasSeats}, nil)
	p.add(`UPDATE players SET name = ?, key = ?, skeleton = ?, code = '', muted = false, removed = true WHERE id = ?`,
		p.Alias, store.Key(p.Alias), store.Skeleton(p.Alias), p.player)
	for _, table := range []string{"tokens", "scores", "visits", "plays", "pairings", "places", "hand_ins", "former_names"} {
		p.add(`DELETE FROM `+table+` WHERE player = ?`, p.player)
	}
	p.note("Their name, return code, tokens, high scores and tournament places are deleted.")
	if len(p.names) > 1 {
		p.note("So are the names that they had before: %s.", strings.Join(p.names[1:], ", "))
	}
	p.noteCount(visits, "Visits deleted")
	if p.HasSeats {
		p.note("Their seats at unfinished tables are given up.")
	}
}

func (p *Plan) note(format string, args ...any) {
	p.Effects = append(p.Effects, fmt.Sprintf(format, args...))
}

func (p *Plan) noteCount(count int, what string) {
	if count > 0 {
		p.note("%s: %d.", what, count)
	}
}
