// Package table runs one table. One goroutine owns it, so the rules need no locks, and
// others send it requests.
//
// Each request is one step: the rules are run, and the events, views and mail that come of
// it go to the journal together. Nothing is sent until the events are committed.
//
// A table knows its game only through the runner, and its players only as [Client]s.
package table

import (
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/universe/universe/internal/universe/table/standin"

	"github.com/universe/universe/internal/universe/table/pace"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/history"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/store"
)

// Limits.
const (
	// MostWorlds may be at a table, which also gives out no more seats than this.
	MostWorlds = 500
	// idleTimeout is how long a table stays in memory with nobody there.
	idleTimeout = 30 * time.Second
	// retryDelay is how long a table waits after the disk has failed it.
	retryDelay = time.Second
)

// Config is what every table is given.
type Config struct {
	Store   *store.Store
	Journal *journal.Journal
	Log     *slog.Logger
	// ClassEnded pauses the table. Call [Table.Refresh] after changing it.
	ClassEnded *atomic.Bool
	// Closing is closed when the universe shuts down.
	Closing <-chan struct{}
	// Listed hears the table's line for the lobby, whenever a change to it is committed.
	Listed func(store.Table)
	// Stopped hears that the table takes no more requests, and why if it was set aside.
	Stopped func(t *Table, setAside error)

	busy pace.BusyTables
}

// Plan is a table that could be opened: a game with checked settings.
type Plan struct {
	Game *runner.Game
	// Settings has every setting, and Changed those that are not defaults.
	Settings game.Settings
	Changed  map[string]string
	Public   bool
	// Follows is the finished table whose rematch this is, if any.
	Follows string
}

// Table is one table in memory.
type Table struct {
	// These never change. Terms are the changed settings, as text.
	ID     int64
	Name   string
	Game   *runner.Game
	Public bool
	Terms  string
	// Plan is what the table was opened from, or nil if it was loaded.
	Plan *Plan

	config   *Config
	requests chan request
	// stopped is closed in the last two states, after openFailure is set.
	stopped     chan struct{}
	openFailure error
	occupancy   atomic.Pointer[Occupancy]

	// The rest belongs to the table's goroutine.

	state state
	// faults counts the game's failures since a move last went all the way to its views.
	faults int
	// match is nil while the table is loading.
	match      *runner.Match
	recordSize int
	// details are what is true of the table now, and saved the last that went to the journal.
	details, saved store.Table
	owners         []store.Seat
	members        []*Member
	history        *history.History
	presence       presence
	standIns       standin.Log

	step  *step
	queue *journal.Queue

	clock pace.Clock
	// timer wakes the table for what is due, but not during a rest.
	timer      *time.Timer
	lastActive time.Time
	rest       pace.Rest
}

// New returns a table that is stored already or, given a plan, one that is not. Nothing
// of a new table is stored until its first request succeeds.
func New(config *Config, g *runner.Game, details store.Table, plan *Plan) *Table {
	t := &Table{
		ID: details.ID, Name: details.Name(), Game: g, Public: details.Public, Terms: settings.Format(details.Settings), Plan: plan,
		config: config, requests: make(chan request, 8), stopped: make(chan struct{}),
		history: history.New(config.Journal, details.ID),
		state:   loading, details: details, queue: config.Journal.NewQueue(), timer: time.NewTimer(idleTimeout), lastActive: time.Now(),
	}
	if plan != nil {
		t.state = opening
		t.holdSeats()
	}
	t.occupancy.Store(&Occupancy{InPlay: !details.IsFinished() && !details.Paused, Room: details.Room || plan != nil})
	return t
}

// Run is the table's goroutine. It returns when the table is unloaded or set aside.
func (t *Table) Run() {
	runner.Label(t.Name)
	for t.state != unloaded && t.state != setAside {
		select {
		case r := <-t.requests:
			t.lastActive = time.Now()
			t.handle(r)
		case <-t.timer.C:
			if len(t.members) == 0 && time.Since(t.lastActive) >= idleTimeout {
				t.become(unloaded, nil)
			} else {
				t.handle(request{work: t.tick})
			}
		case <-t.queue.Failed():
			t.become(loading, nil)
			t.timer.Reset(retryDelay)
		case <-t.config.Closing:
			t.become(unloaded, nil)
		}
		if pause := t.batchPause(); pause > 0 && len(t.requests) == 0 && t.untilDue() > 0 {
			time.Sleep(pause)
		}
	}
}

// untilDue is how long it is until the table must next do something unasked.
func (t *Table) untilDue() time.Duration {
	wait := idleTimeout
	if t.state != running {
		return 0
	}
	if t.match.IsDue && t.clock.Running() {
		wait = min(wait, max(t.clock.Until(t.match.Due), time.Until(t.rest.Until)))
	}
	if due := t.presence.due; !due.IsZero() {
		wait = min(wait, time.Until(due))
	}
	if due, ok := t.nextView(); ok {
		wait = min(wait, time.Until(due))
	}
	return wait
}

// batchPause is how long a crowded table lets requests gather once it has caught up. Waking
// the processor and the disk for each of hundreds a second would cost more than playing them.
func (t *Table) batchPause() time.Duration {
	const crowd = 10
	if t.Game.ViewRate <= 0 || len(t.members) < crowd {
		return 0
	}
	return min(time.Duration(len(t.members))*time.Millisecond, 25*time.Millisecond)
}
