package table

import (
	"errors"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/protocol"
)

// request is a move, or any other work for a table's goroutine. An empty one only wakes it.
type request struct {
	mover *Member
	move  protocol.Move

	work  func() error
	reply chan<- error
	// reload has the table loaded again first.
	reload bool
}

func (r request) isWakeUp() bool { return r.mover == nil && r.work == nil }

// ErrStopped answers a request to a table that has left memory. Looking for it again either
// loads it, or says what became of it.
var ErrStopped = refusal.New(protocol.NoTable, "the table has closed; join it again")

// offer hands the table a request, unless too many are waiting.
func (t *Table) offer(r request) bool {
	select {
	case t.requests <- r:
		return true
	default:
		return false
	}
}

// Wake has the table look at the time, its last commit and whether the universe is closing. It
// never waits: a table that has other requests looks after each of them.
func (t *Table) Wake() { t.offer(request{}) }

// post hands the table a request, and waits for room if need be.
func (t *Table) post(r request) error {
	if t.offer(r) {
		return nil
	}
	select {
	case t.requests <- r:
		return nil
	case <-t.stopped:
		return t.whyStopped()
	}
}

// call has the table's goroutine do some work, and waits until that is committed.
func (t *Table) call(work func() error) error { return t.await(request{work: work}) }

func (t *Table) await(r request) error {
	reply := make(chan error, 1)
	r.reply = reply
	if err := t.post(r); err != nil {
		return err
	}
	select {
	case err := <-reply:
		return err
	case <-t.stopped:
	}
	select {
	case err := <-reply:
		return err
	default:
		return t.whyStopped()
	}
}

func (t *Table) whyStopped() error {
	if isClosed(t.config.Closing) {
		return link.ErrShuttingDown
	}
	return ErrStopped
}

// OpenFailure returns why the table could not be opened from its plan, or nil.
func (t *Table) OpenFailure() error {
	if isClosed(t.stopped) {
		return t.openFailure
	}
	return nil
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// answer tells whoever made the request how it went. An accepted move is answered by its view.
func (r request) answer(err error) {
	switch {
	case r.reply != nil:
		r.reply <- err
	case r.mover != nil && err != nil && !errors.Is(err, link.ErrShuttingDown):
		refused := refusal.From(err, protocol.BadMove)
		refused.Request, refused.N = r.move.Type(), r.move.N
		// The rules' reason may speak of what only this seat knows.
		r.mover.Client.SendFrom(r.mover, refused, refused.Code == protocol.BadMove && !r.mover.Table.Game.SameView)
	}
}
