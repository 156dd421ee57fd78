package universe

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/universe/universe/internal/anygame"
	"github.com/universe/universe/internal/match"
	"github.com/universe/universe/internal/store"
	"github.com/universe/universe/protocol"
)

// table is one table in memory. One goroutine owns it; others send it requests.
type table struct {
	u    *Universe
	name string
	game *anygame.Game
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
	match      *match.Match
	owners     []store.Seat
	recordSize int
	visits     []*visit
	clock      clock
	timer      *time.Timer
	overdue    bool
	lane       *lane
	parcel     *parcel
	// changed is set when more than the game's state may have: who is here, or the details.
	changed               bool
	panicked              bool
	lastActive, restUntil time.Time
}

// request is a move, or any other work for a table's goroutine.
type request struct {
	mover *visit
	move  protocol.Move

	work  func() error
	reply chan<- error
}

// errGone answers a request to a table that has left memory. Looking for it again either
// loads it, or says what became of it.
var errGone = refuse(protocol.NoTable, "the table has closed; join it again")

// post hands the table a request.
func (t *table) post(r request) error {
	select {
	case t.inbox <- r:
		return nil
	case <-t.gone:
		return t.whyGone()
	}
}

// call has the table's goroutine do some work, and waits until that is committed.
func (t *table) call(work func() error) error {
	reply := make(chan error, 1)
	if err := t.post(request{work: work, reply: reply}); err != nil {
		return err
	}
	select {
	case err := <-reply:
		return err
	case <-t.gone:
	}
	select {
	case err := <-reply:
		return err
	default:
		return t.whyGone()
	}
}

func (t *table) whyGone() error {
	if t.u.isClosing() {
		return errClosing
	}
	return errGone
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
		if t.isCaughtUp() {
			time.Sleep(t.beat())
		}
	}
}

func (t *table) isCaughtUp() bool { return len(t.inbox) == 0 && !t.overdue }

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
	t.setTimer()
}

// answer tells whoever made the request how it went.
func (r request) answer(err error) {
	switch {
	case r.reply != nil:
		r.reply <- err
	case r.mover != nil && err != nil && !errors.Is(err, errClosing):
		refused := refusal(err, protocol.BadMove)
		refused.N = r.move.N
		// The rules' reason may speak of what only this seat knows.
		private := refused.Code == protocol.BadMove && !r.mover.table.game.SameView
		r.mover.world.out.post(letter{message: refused, from: r.mover, private: private})
	}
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

func isPanic(err error) bool {
	_, ok := errors.AsType[*match.Panic](err)
	return ok
}

// setTimer wakes the table for the next thing that it must do unasked.
func (t *table) setTimer() {
	wait := unloadAfter
	if due, ok := t.match.Due(); ok && t.clock.running() {
		wait = min(wait, max(t.clock.until(due), time.Until(t.restUntil)))
	}
	if due, ok := t.nextView(); ok {
		wait = min(wait, time.Until(due))
	}
	t.overdue = wait <= 0
	t.timer.Reset(wait)
}

// unloadIfIdle frees a table that nobody has wanted for a while.
func (t *table) unloadIfIdle() bool {
	if len(t.visits) > 0 || time.Since(t.lastActive) < unloadAfter || len(t.lane.ahead) > 0 {
		return false
	}
	t.u.mu.Lock()
	defer t.u.mu.Unlock()
	if t.callers > 0 {
		return false
	}
	t.removeLocked()
	return true
}

// retire takes the table out of memory once its parcels are delivered. Anybody still
// there is sent to the lobby with the reason, if there is one.
func (t *table) retire(reason string) {
	t.lane.drain()
	if reason != "" {
		t.u.evict(t, reason)
	}
	t.u.mu.Lock()
	defer t.u.mu.Unlock()
	t.removeLocked()
}

func (t *table) removeLocked() {
	delete(t.u.tables, store.Key(t.name))
	close(t.gone)
}

// evict sends everybody at a table to the lobby. It looks through the worlds, not the
// table's visits, so that it also works when the table's goroutine hangs.
func (u *Universe) evict(t *table, reason string) {
	for _, w := range u.allWorlds() {
		if at := w.out.place(); at != nil && at.table == t {
			w.out.post(letter{message: protocol.Left{Table: t.name, Reason: reason}, from: at})
			u.lobby.welcomeBack(w)
		}
	}
}
