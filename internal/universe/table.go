package universe

import (
	"sync/atomic"
	"time"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// table is one table in memory. One goroutine owns it; others send it requests.
type table struct {
	u    *Universe
	name string
	game *runner.Game
	// id, public and terms are what a newcomer is placed by. Terms are the settings.
	id     int64
	public bool
	terms  string
	// origin is the plan that the table was opened from, or nil if it was loaded, and
	// stillborn the reason if that opening failed.
	origin    *plan
	stillborn atomic.Pointer[protocol.Refused]

	inbox chan request
	// gone is closed when the table takes no more requests.
	gone chan struct{}
	// pulse is odd while the game's code runs, for the watchdog.
	pulse atomic.Int64

	// These two are guarded by the universe's lock. Callers counts the requests that are on
	// their way from worlds that are not here yet; it keeps the table in memory.
	callers int
	outlook outlook

	// The rest belongs to the table's goroutine.

	// details are what is true of the table now, and stored the last that were put in a parcel.
	details, stored store.Table
	// unborn is true until the parcel that opens the table is made.
	unborn bool
	// match is nil until the record is replayed, and again once it cannot be trusted.
	match *runner.Match
	// panicked is true from a panic until the rules next accept a move.
	panicked   bool
	owners     []store.Seat
	recordSize int
	visits     []*visit
	// changed is set when more than the game's state may have: who is here, or the details.
	changed bool

	// parcel is the one being made, and lane those that are on their way to the disk.
	parcel *parcel
	lane   *lane

	clock clock
	// timer wakes the table unasked, but not before restUntil. Overdue means at once.
	timer                 *time.Timer
	overdue               bool
	lastActive, restUntil time.Time
}

// run is the table's life in memory.
func (t *table) run() {
	defer t.timer.Stop()
	for !isClosed(t.gone) {
		select {
		case r := <-t.inbox:
			t.lastActive = time.Now()
			t.handle(r)
		case <-t.timer.C:
			if !t.unloadIfIdle() {
				t.handle(request{work: t.tick})
			}
		case <-t.lane.failed:
			t.forget()
			t.timer.Reset(retryAfter)
		case <-t.u.closing:
			t.retire("")
		}
		if len(t.inbox) == 0 && !t.overdue {
			time.Sleep(t.beat())
		}
	}
}

// handle does one request, and submits all that came of it as one parcel.
func (t *table) handle(r request) {
	if isClosed(t.lane.failed) {
		t.forget()
	}
	t.parcel = &parcel{lane: t.lane}
	if err := t.load(); err != nil {
		t.fail(r, err)
		return
	}
	var answer error
	err := t.watched(func() error {
		if r.mover != nil {
			answer = t.move(r.mover, r.move)
		} else {
			answer = r.work()
		}
		if isPanic(answer) || answer != nil && t.unborn {
			return answer
		}
		return t.conclude()
	})
	if err != nil {
		t.fail(r, err)
		return
	}
	t.submit(r, answer)
	t.setTimer()
}

// submit sends the parcel to the journal, which answers the request once it is committed.
func (t *table) submit(r request, answer error) {
	var line *store.Table
	if t.changed || t.isAgeStale() {
		t.saveDetails()
		line, t.changed = t.line(), false
		t.publish(line)
	}
	t.parcel.change.TableID = t.id
	t.parcel.delivered = func(err error) {
		if err == nil && line != nil {
			t.u.lobby.list(*line)
		}
		if err == nil {
			err = answer
		}
		r.answer(err)
	}
	t.u.journal.submit(t.parcel)
	t.parcel = nil
}

// conclude does what follows from any request: presence, the clock, views and the limit.
func (t *table) conclude() error {
	if t.changed {
		if err := t.notePresence(); err != nil {
			return err
		}
	}
	t.clock.run(t.shouldRun())
	err := t.addViews()
	t.closeIfFull()
	return err
}

// setTimer wakes the table for the next thing that it must do unasked.
func (t *table) setTimer() {
	wait := unloadAfter
	if due := t.match.Due; t.match.IsDue && t.clock.running() {
		wait = min(wait, max(t.clock.until(due), time.Until(t.restUntil)))
	}
	if due, ok := t.nextView(); ok {
		wait = min(wait, time.Until(due))
	}
	t.overdue = wait <= 0
	t.timer.Reset(wait)
}
