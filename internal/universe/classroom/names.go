package classroom

// This file has the teacher's orders that take a name away.

import (
	"context"
	"slices"
	"sync"

	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// Follower keeps something of its own about players, as a tournament does.
type Follower struct {
	// Merging returns what it has to write in the transaction of a merge.
	Merging func(from, into int64) []store.Statement
	// Changed hears of a merge once it is committed, and with the same id twice of a rename or a removal.
	Changed func(from, into int64)
}

// Follow tells a follower of the teacher's changes to players. Call it before the universe serves anybody.
func (c *Class) Follow(f Follower) { c.followers = append(c.followers, f) }

// Renames returns the names that players have lost. It never waits.
func (t *Teacher) Renames() *renames.List { return t.accounts.Renames() }

// Rename changes a player's name everywhere, and returns the name given.
func (t *Teacher) Rename(name, wanted string) (string, error) {
	player, err := t.accounts.Rename(name, wanted)
	if err != nil {
		return "", err
	}
	if s := t.playerChanged(player); s != nil {
		s.Send(protocol.Renamed{Name: player.Name})
	}
	t.replaceName(player.ID, player.ID)
	return player.Name, nil
}

// Remove disconnects a player, gives up their seats, takes their name off every screen, and
// refuses their token and return code from now on.
func (t *Teacher) Remove(name string) error {
	player, err := t.accounts.Edit(name, func(p *store.Player) { p.Removed = true })
	if err != nil {
		return err
	}
	player.Name = renames.Removed // for what is still logged of their connection
	if s := t.playerChanged(player); s != nil {
		s.Dismiss(protocol.Done{Code: protocol.Removed, Reason: "the teacher has removed you from this universe"})
	}
	t.replaceName(player.ID, player.ID)
	tables, err := t.store.Tables(store.Filter{Player: player.ID, Unfinished: true})
	if err != nil {
		return err
	}
	var names []string
	for _, own := range tables {
		names = append(names, own.Name())
	}
	return t.resign(player.ID, names)
}

// resign gives up a player's seats at some tables.
func (t *Teacher) resign(player int64, tables []string) (err error) {
	for _, name := range tables {
		failed := t.tables.WithTable(name, func(at *table.Table) error { return at.Resign(player) })
		if refusal.Is(failed, protocol.NotSaved) {
			err = failed // any other table has ended or broken, and no longer matters
		}
	}
	return err
}

// MergePlan is what merging one player into another would do.
type MergePlan struct {
	From, Into store.Player
	// Shared are the unfinished tables where both have a seat. Nobody can have two, so one of
	// them Resigns there: From, unless they are connected, and so are the one who is playing.
	Shared  []string
	Resigns store.Player
}

// PlanMerge checks two names, and changes nothing.
func (t *Teacher) PlanMerge(from, into string) (p MergePlan, err error) {
	if p.From, p.Into, err = t.accounts.FindPair(from, into); err != nil {
		return p, err
	}
	if p.Resigns = p.From; t.sessions.Of(p.From.ID) != nil {
		p.Resigns = p.Into
	}
	query := store.SQL(`SELECT key FROM seats a JOIN seats b USING (table_id) JOIN tables ON id = table_id
		WHERE a.player = ? AND b.player = ? AND a.kept AND b.kept AND NOT finished`, p.From.ID, p.Into.ID)
	err = t.store.Read(context.Background(), func(db *store.Snapshot) error {
		var name string
		db.Each(query, []any{&name}, func() { p.Shared = append(p.Shared, name) })
		return nil
	})
	return p, err
}

// Merge makes two players one, who has the second's name and return code. The devices of both
// then stand for that player.
func (t *Teacher) Merge(from, into string) error {
	p, err := t.PlanMerge(from, into)
	if err == nil {
		err = t.resign(p.Resigns.ID, p.Shared)
	}
	if err != nil {
		return err
	}
	var further []store.Statement
	for _, f := range t.class.followers {
		further = slices.Concat(further, f.Merging(p.From.ID, p.Into.ID))
	}
	player, err := t.accounts.Merge(from, into, further)
	if err != nil {
		return err
	}
	t.playerChanged(player)
	t.replaceName(p.From.ID, player.ID)
	// The world comes back by itself, and its token now leads to the other player.
	if s := t.sessions.Of(p.From.ID); s != nil {
		p.From.Name = player.Name
		s.SetPlayer(p.From)
		s.Send(protocol.Renamed{Name: player.Name})
		s.AskToReconnect()
	}
	return nil
}

// replaceName brings up to date all that is in memory, after a player has lost a name.
func (t *Teacher) replaceName(from, into int64) {
	var tables sync.WaitGroup
	for _, at := range t.tables.Loaded() {
		tables.Go(func() { _ = at.FollowRenames() }) // one that fails does it when it is next loaded
	}
	t.tables.FollowRenames()
	tables.Wait()
	for _, f := range t.class.followers {
		f.Changed(from, into)
	}
}
