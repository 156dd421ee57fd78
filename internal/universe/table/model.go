package table

import (
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table/pace"
	"github.com/universe/universe/internal/universe/table/roster"
	"github.com/universe/universe/internal/universe/table/summary"
	"github.com/universe/universe/protocol"
)

// model is what is true of a table now. Each of the table's parts is handed it.
type model struct {
	// These never change. Terms are the changed settings, as text.
	ID     int64
	Name   string
	Game   *runner.Game
	Public bool
	Terms  string
	// Plan is what the table was opened from, or nil if it was loaded.
	Plan *Plan

	config *Config

	// The rest belongs to the table's goroutine.

	// match is nil while the table is loading.
	match   *runner.Match
	clock   pace.Clock
	details store.Table
	owners  []store.Seat
	// step gathers what comes of the request that is being handled.
	step *step
}

func (t *model) status() protocol.Status {
	if t.details.Closed {
		return protocol.Over
	}
	return summary.WithPause(summary.Status(&t.match.Status), t.details.Paused || t.config.ClassPause().Holds(&t.details))
}

// isInPlay reports whether a newcomer may be placed here. While the whole class is paused, one
// table is as good as another.
func (t *model) isInPlay() bool {
	return !t.details.IsFinished() && !t.details.Paused && !t.config.ClassPause().HoldsAsEarlier(&t.details)
}

func (t *model) errClosed() error {
	return refusal.New(protocol.TableOver, "%s has been closed; choose another table", t.Name)
}

func (t *model) roster() roster.Roster {
	return roster.Roster{Game: t.Game, Match: t.match, Details: &t.details, Owners: t.owners}
}

func (t *model) dropMatch() {
	if t.match != nil {
		t.match.Close()
		t.match = nil
	}
}
