package accounts

// This file has the teacher's changes to players.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/universe/universe/internal/engine/plaintext"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Renames returns the names that players have lost. It never waits.
func (a *Accounts) Renames() *renames.List { return a.renames.Load() }

func (a *Accounts) readRenames() error {
	list, err := renames.Read(a.store)
	if err == nil {
		a.renames.Store(list)
	}
	return err
}

// checkBlocked refuses a newcomer a name that was taken away lately, with or without a number
// after it. The teacher may have given it to somebody since, and then it is like any other.
func (a *Accounts) checkBlocked(wanted string) error {
	for _, name := range []string{wanted, strings.TrimRight(wanted, " 0123456789")} {
		if !a.Renames().IsBlocked(UnlikeTeacher(name)) {
			continue
		}
		if holder, unknown := a.Find(UnlikeTeacher(name)); unknown != nil || holder.Removed {
			return refusal.New(protocol.BadName, "that name cannot be used today; choose another, or ask the teacher")
		}
	}
	return nil
}

// Edit changes a stored player, and returns them as they now are.
func (a *Accounts) Edit(name string, edit func(*store.Player)) (store.Player, error) {
	a.editing.Lock()
	defer a.editing.Unlock()
	player, err := a.Find(name)
	if err != nil {
		return player, err
	}
	before, change := player, store.Change{Player: &player}
	if edit(&player); player.Name != before.Name || player.Removed != before.Removed {
		change.Statements = []store.Statement{renames.Note(before)}
	}
	if err := a.journal.Save(change); err != nil {
		return player, err
	}
	return player, a.readRenames()
}

// Rename changes a player's name. A name that is in use gets a number.
func (a *Accounts) Rename(name, wanted string) (store.Player, error) {
	wanted = plaintext.Tidy(wanted)
	if err := checkName(wanted); err != nil {
		return store.Player{}, err
	}
	player, err := a.Find(name)
	if err != nil {
		return player, err
	}
	free, release, err := a.claimName(wanted, player.ID)
	if err != nil {
		return player, err
	}
	defer release()
	return a.Edit(name, func(p *store.Player) { p.Name = free })
}

// FindPair returns two players who could be merged.
func (a *Accounts) FindPair(fromName, intoName string) (from, into store.Player, err error) {
	if from, err = a.Find(fromName); err != nil {
		return from, into, err
	}
	switch into, err = a.Find(intoName); {
	case err != nil:
	case from.ID == into.ID:
		err = fmt.Errorf("both names are %s's; give the name of the other player", into.Name)
	case from.Removed || into.Removed:
		err = errors.New("a player who was removed cannot be merged")
	}
	return from, into, err
}

// merging has what a merge does to the store. ?1 is the player who goes, and ?2 the one who stays.
var merging = []string{
	`UPDATE tokens SET player = ?2 WHERE player = ?1`,
	`UPDATE seats SET player = ?2 WHERE player = ?1`,
	`UPDATE tables SET opener = ?2 WHERE opener = ?1`,
	`UPDATE visits SET player = ?2 WHERE player = ?1`,
	`UPDATE plays SET player = ?2 WHERE player = ?1`,
	`UPDATE hand_ins SET player = ?2 WHERE player = ?1`,
	`UPDATE former_names SET player = ?2 WHERE player = ?1`,
	`INSERT INTO scores SELECT ?2, game, best, wins, played FROM scores WHERE player = ?1
		ON CONFLICT DO UPDATE SET best = max(best, excluded.best), wins = wins + excluded.wins, played = played + excluded.played`,
	`DELETE FROM scores WHERE player = ?1 AND player != ?2`,
	`UPDATE players SET muted = max(muted, (SELECT muted FROM players WHERE id = ?1)) WHERE id = ?2`,
	`DELETE FROM players WHERE id = ?1 AND id != ?2`,
}

// Merge gives all that one player has to another, and deletes the first. It commits some
// further statements in the same transaction, and returns the player who stays.
func (a *Accounts) Merge(fromName, intoName string, further []store.Statement) (store.Player, error) {
	a.editing.Lock()
	defer a.editing.Unlock()
	from, into, err := a.FindPair(fromName, intoName)
	if err != nil {
		return into, err
	}
	statements := append([]store.Statement{renames.Note(from)}, further...)
	for _, text := range merging {
		statements = append(statements, store.SQL(text, from.ID, into.ID))
	}
	if err := a.journal.Save(store.Change{Statements: statements}); err != nil {
		return into, err
	}
	into.Muted = into.Muted || from.Muted
	return into, a.readRenames()
}
