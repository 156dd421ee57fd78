package table

import (
	"fmt"
	"slices"

	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/protocol"
)

// This file has what the teacher can order. Each order waits until it is committed.

// OpenEmpty opens a new table with nobody at it but its computers.
func (t *Table) OpenEmpty() error {
	return t.call(func() error {
		if t.state != opening {
			return nil // somebody has sat down first
		}
		return t.seating.seatFirstComputers(nil)
	})
}

// Pause stops the table's time and refuses its moves, or lets it go on.
func (t *Table) Pause(paused bool) error {
	return t.call(func() error {
		if t.status() == protocol.Over {
			return fmt.Errorf("the game at %s is over", t.Name)
		}
		t.details.Paused = paused
		if class := t.config.ClassPause(); !paused && class.HoldsAsEarlier(&t.details) {
			t.details.ResumedFrom = class
		}
		t.audience.refresh()
		return nil
	})
}

// Refresh sends everybody a new view, as the class has ended or resumed.
func (t *Table) Refresh() error {
	return t.call(func() error {
		t.audience.refresh()
		return nil
	})
}

// Close ends the table before its game does, and returns who is there. The record is kept.
func (t *Table) Close() ([]*Member, error) {
	var members []*Member
	err := t.call(func() error {
		t.details.Closed, members = true, slices.Clone(t.audience.members)
		t.audience.refresh()
		return nil
	})
	return members, err
}

// Empty sends everybody at the table to the lobby.
func (t *Table) Empty(reason string) error {
	return t.call(func() error {
		t.audience.sendAllToLobby(reason)
		return nil
	})
}

// AddComputers seats computers, and returns how many there was room for.
func (t *Table) AddComputers(count int) (added int, err error) {
	if !t.Game.HasComputer {
		return 0, fmt.Errorf("%s has no computer player", t.Game.Title)
	}
	err = t.call(func() (err error) {
		if added, err = t.play.addComputers(min(count, MostWorlds-len(t.match.Seats))); added > 0 && runner.AsFault(err) == nil {
			return nil
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	return added, nil
}

// Resign gives up the seats that a player holds here.
func (t *Table) Resign(player int64) error {
	return t.call(func() error {
		for _, owner := range t.owners {
			if owner.Player == player && t.roster().IsDisplaced(owner.Seat) {
				t.roster().EndDisplacement(owner.Seat)
				t.step.changed = true
			}
			if owner.Player == player && t.status() != protocol.Over && !t.match.Seat(owner.Seat).Gone {
				if err := t.play.apply(match.Event{Kind: match.Leave, Seat: owner.Seat}); err != nil {
					return err
				}
				t.roster().NoteResignation(owner.Seat)
			}
		}
		return nil
	})
}
