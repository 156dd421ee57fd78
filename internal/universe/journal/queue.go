package journal

import (
	"sync/atomic"

	"github.com/universe/universe/internal/network/link"
)

// Queue is a series of entries in which each depends on those before it, like the moves
// of one game. They are done in order. Once one has failed, all later ones fail too.
//
// Only one goroutine may submit to a queue.
type Queue struct {
	journal *Journal
	// unfinished has an element for each entry that is not done yet.
	unfinished chan struct{}
	failure    atomic.Pointer[error]
}

// NewQueue returns an empty queue.
func (j *Journal) NewQueue() *Queue {
	return &Queue{journal: j, unfinished: make(chan struct{}, MostAhead)}
}

// Submit takes an entry. It waits only if the queue is far ahead of the disk.
func (q *Queue) Submit(e *Entry) {
	q.unfinished <- struct{}{}
	e.queue = q
	switch {
	case e.Change.IsEmpty() && len(q.unfinished) == 1: // nothing to commit, and nothing to wait for
		q.finish(e, nil)
	case !q.journal.add(e):
		<-q.journal.stopped
		q.finish(e, link.ErrShuttingDown)
	}
}

func (q *Queue) finish(e *Entry, err error) {
	if err != nil {
		q.failure.CompareAndSwap(nil, new(err))
	}
	e.Done(q.Err())
	<-q.unfinished
}

// Err returns the first failure, if there has been one.
func (q *Queue) Err() error {
	if err := q.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// Drain waits until every entry is done, by taking all their places.
func (q *Queue) Drain() {
	for range MostAhead {
		q.unfinished <- struct{}{}
	}
	for range MostAhead {
		<-q.unfinished
	}
}
