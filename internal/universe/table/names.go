package table

import (
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/protocol"
)

// This file follows the teacher's changes to players. A game that goes on hears of a new name by
// an event. A finished game takes no more events, so it is played again with the new names.

// FollowRenames replaces the names that players have lost, on the screens of those who are here.
// A table that is not in memory does so when it is loaded.
func (t *Table) FollowRenames() error {
	var replay bool
	err := t.call(func() error {
		t.followMerges()
		replay = t.match.Result != nil && t.config.Renames().AtTable(t.owners) != nil
		return t.renameSeats()
	})
	if err != nil {
		return err
	}
	return t.await(request{reload: replay, work: func() error {
		for _, m := range t.audience.members {
			t.audience.sendHistory(m)
		}
		return nil
	}})
}

// followMerges gives a merged player's places here to the player that they became.
func (t *model) followMerges() {
	t.step.Change.Seats = append(t.step.Change.Seats, t.roster().FollowMerges(t.config.Renames())...)
}

// renameSeats records the new names in a game that goes on.
func (t *Table) renameSeats() error {
	t.audience.refresh()
	for _, owner := range t.owners {
		old := t.match.Seat(owner.Seat).Name
		if name := t.config.Renames().Name(owner.Player, old); name != old && t.status() != protocol.Over {
			if err := t.play.apply(match.Event{Kind: match.Rename, Seat: owner.Seat, Name: name}); err != nil {
				return err
			}
		}
	}
	return nil
}

// replayFinished builds a finished game's match with its players' current names. Rules may
// depend on names, so if that fails it uses the record as it is.
func (p *play) replayFinished(r renames.Record) error {
	renamed, err := p.config.Renames().Record(r)
	if err == nil && renamed != r.Text {
		if p.replay(renamed) == nil {
			return nil
		}
		p.audience.history.Load(p.config.Store)
	}
	return p.replay(r.Text)
}
