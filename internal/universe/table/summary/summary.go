// Package summary makes a table's line in the lobby from its match.
package summary

import (
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Status says how far a match has got.
func Status(m *match.Status) protocol.Status {
	switch {
	case m.Result != nil:
		return protocol.Over
	case m.Begun:
		return protocol.Playing
	}
	return protocol.Waiting
}

// WithPause returns the status to show for a table that the teacher may have paused.
func WithPause(status protocol.Status, paused bool) protocol.Status {
	if paused && (status == protocol.Waiting || status == protocol.Playing) {
		return protocol.Paused
	}
	return status
}

// Describe brings a stored table's line up to date with its match.
func Describe(saved *store.Table, m *match.Status) {
	saved.Status, saved.Room, saved.Problem, saved.CrashedBuild = Status(m), m.Room, "", ""
	if saved.Closed {
		saved.Status, saved.Room = protocol.Over, false
	}
	saved.Players, saved.Rematch = []string{}, m.Rematch
	for seat := range game.Seat(len(m.Seats)) {
		if info := m.Seat(seat); !info.Gone {
			saved.Players = append(saved.Players, info.Name)
		}
	}
}

// DescribeImport fills in the details of an imported game, whose seats have no owners yet.
func DescribeImport(details *store.Table, file *runner.File) {
	Describe(details, &file.End)
	details.Imported, details.Settings = true, settings.Changed(file.Game.Settings, file.Header.Settings)
	details.Unclaimed = Unclaimed(&file.End, func(game.Seat) bool { return false })
}

// Unclaimed returns the people's seats that have no owner.
func Unclaimed(m *match.Status, isOwned func(game.Seat) bool) []protocol.Unclaimed {
	var unclaimed []protocol.Unclaimed
	for seat := range game.Seat(len(m.Seats)) {
		if info := m.Seat(seat); !info.Computer && !info.Gone && !isOwned(seat) {
			unclaimed = append(unclaimed, protocol.Unclaimed{Seat: seat, Name: info.Name})
		}
	}
	return unclaimed
}

// SaveAsBroken stores that a table is set aside, and returns its new line for the lobby.
func SaveAsBroken(s *store.Store, j *journal.Journal, name, problem, crashedBuild string) (store.Table, error) {
	line, err := s.Table(name)
	if err != nil {
		return line, err
	}
	line.Status, line.Room, line.Problem, line.CrashedBuild = protocol.Broken, false, problem, crashedBuild
	return line, j.Save(store.Change{TableID: line.ID, Table: &line})
}
