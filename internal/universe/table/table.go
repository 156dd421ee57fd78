// Package table runs one table. One goroutine owns it, so the rules need no locks, and
// others send it requests.
//
// Each request is one step: the rules are run, and the events, views and mail that come of
// it go to the journal together. Nothing is sent until the events are committed.
//
// [Table] has the requests and the states. It hands the work of a step to its parts, each of
// which knows only those below it:
//
//	seating, presence  who gets which seat, and who counts as away
//	play               the rules and the record
//	audience           the worlds that are here, and what they are sent
//	model              the match, the table's details, and the [roster] of its seats
//
// A table knows its game only through the runner, and its players only as [Client]s.
package table

import (
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/history"
	"github.com/universe/universe/internal/universe/journal"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table/pace"
	"github.com/universe/universe/internal/universe/table/roster"
)

// Limits.
const (
	// MostWorlds may be at a table.
	MostWorlds = roster.MostSeats
	// idleTimeout is how long a table stays in memory with nobody there.
	idleTimeout      = 30 * time.Second
	pastRoundTimeout = 100 * time.Millisecond
	// retryDelay is how long a table waits after the disk has failed it.
	retryDelay = time.Second
)

// Config is what every table is given.
type Config struct {
	Store   *store.Store
	Journal *journal.Journal
	Log     *slog.Logger
	// ClassPause may pause the table. Call [Table.Refresh] after its answer has changed.
	ClassPause func() store.ClassPause
	// Renames returns the names that players have lost. Call [Table.FollowRenames] after it has changed.
	Renames func() *renames.List
	// Closing is closed when the universe shuts down. Call [Table.Wake] after that.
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
	*model

	requests chan request
	// stopped is closed in the last two states, after openFailure is set.
	stopped     chan struct{}
	openFailure error
	occupancy   atomic.Pointer[Occupancy]

	// The rest belongs to the table's goroutine.

	state state
	// faults counts the game's failures since a move last went all the way to its views.
	faults int
	// saved are the last details that went to the journal.
	saved store.Table
	queue *journal.Queue
	// timer goes off at wakeAt, which is when something is due and any rest is over.
	timer      *time.Timer
	wakeAt     time.Time
	lastActive time.Time

	audience audience
	play     play
	seating  seating
	presence presence
}

// New returns a table that is stored already or, given a plan, one that is not. Nothing
// of a new table is stored until its first request succeeds.
func New(config *Config, g *runner.Game, details store.Table, plan *Plan) *Table {
	t := &Table{
		model: &model{
			ID: details.ID, Name: details.Name(), Game: g, Public: details.Public, Terms: settings.Format(details.Settings), Plan: plan,
			config: config, details: details,
		},
		requests: make(chan request, 8), stopped: make(chan struct{}),
		state: loading, queue: config.Journal.NewQueue(), lastActive: time.Now(), wakeAt: time.Now().Add(idleTimeout),
	}
	t.timer = time.AfterFunc(idleTimeout, t.Wake)
	t.audience = audience{model: t.model, history: history.New(config.Journal, details.ID)}
	t.play = play{model: t.model, audience: &t.audience}
	t.seating = seating{model: t.model, play: &t.play}
	t.presence = presence{model: t.model, audience: &t.audience, play: &t.play}
	if plan != nil {
		t.state = opening
		t.roster().FollowMerges(config.Renames())
		t.roster().HoldSeats()
	}
	t.occupancy.Store(&Occupancy{InPlay: t.isInPlay(), Room: details.Room || plan != nil})
	return t
}

// Run is the table's goroutine. It returns when the table is unloaded or set aside.
func (t *Table) Run() {
	runner.Label(t.Name)
	for !t.state.isFinal() {
		if r := <-t.requests; !r.isWakeUp() {
			t.lastActive = time.Now()
			t.handle(r)
		}
		if !t.state.isFinal() {
			t.doUnasked()
		}
		if pause := pace.BatchPause(t.Game.ViewRate, len(t.audience.members)); pause > 0 && len(t.requests) == 0 && t.untilDue() > 0 {
			time.Sleep(pause)
		}
	}
}

// doUnasked does one thing that needs doing, if anything does. It follows every request, so a
// flood of them cannot hold it up.
func (t *Table) doUnasked() {
	switch {
	case isClosed(t.config.Closing):
		t.become(unloaded, nil)
	case t.queue.Err() != nil:
		t.become(loading, nil)
		t.wakeAfter(retryDelay)
	case time.Until(t.wakeAt) > 0:
	case len(t.audience.members) == 0 && time.Since(t.lastActive) >= t.idleLimit():
		t.become(unloaded, nil)
	default:
		t.handle(request{work: t.tick})
	}
}

func (t *Table) wakeAfter(wait time.Duration) {
	t.wakeAt = time.Now().Add(wait)
	t.timer.Reset(wait)
}

// idleLimit is short for a tournament's finished table, or quick rounds would fill the memory.
func (t *Table) idleLimit() time.Duration {
	if len(t.audience.members) == 0 && t.details.IsPastRound() {
		return pastRoundTimeout
	}
	return idleTimeout
}

// untilDue is how long it is until the table must next do something unasked.
func (t *Table) untilDue() time.Duration {
	wait := t.idleLimit()
	if t.state != running {
		return 0
	}
	if t.match.IsDue && t.clock.Running() {
		wait = min(wait, max(t.clock.Until(t.match.Due), time.Until(t.play.rest.Until)))
	}
	if due := t.presence.due; !due.IsZero() {
		wait = min(wait, time.Until(due))
	}
	if due, ok := t.audience.nextView(); ok {
		wait = min(wait, time.Until(due))
	}
	return wait
}
