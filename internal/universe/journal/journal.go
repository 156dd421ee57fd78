// Package journal does group commit. Waiting for the disk costs the same for one change as
// for a hundred, so the changes of all tables are committed together.
//
// Whoever submits a change hears how it went only after the commit. That is how the
// promise is kept that nobody sees a move which a crash could lose. This package does not
// know what a change means.
package journal

import (
	"runtime"
	"sync"

	"github.com/universe/universe/internal/universe/store"
)

// MostAhead is how many entries of one queue may be waiting for the disk.
const MostAhead = 256

// Entry is something to commit, which may be empty, and what to do afterwards.
type Entry struct {
	Change store.Change
	// Done hears whether the change was committed. It must not wait.
	Done func(err error)

	queue *Queue
}

// Journal is the one goroutine that writes to the store.
type Journal struct {
	commit  func([]*store.Change) error
	wake    chan struct{}
	stopped chan struct{}

	mu      sync.Mutex
	waiting []*Entry
	closed  bool
}

// Start starts a journal that writes with the given function.
func Start(commit func([]*store.Change) error) *Journal {
	j := &Journal{commit: commit, wake: make(chan struct{}, 1), stopped: make(chan struct{})}
	go j.run()
	return j
}

// Save commits a change that depends on no other, and waits for it.
func (j *Journal) Save(change store.Change) error {
	result := make(chan error, 1)
	j.NewQueue().Submit(&Entry{Change: change, Done: func(err error) { result <- err }})
	return <-result
}

// SaveSwitch saves a fact that is either on or off.
func (j *Journal) SaveSwitch(fact store.Fact, on bool) error {
	value := ""
	if on {
		value = "on"
	}
	return j.Save(store.Change{Facts: map[store.Fact]string{fact: value}})
}

// add reports false if the journal is closed.
func (j *Journal) add(e *Entry) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	if !j.closed {
		j.waiting = append(j.waiting, e)
		j.wakeUp()
	}
	return !j.closed
}

func (j *Journal) wakeUp() {
	select {
	case j.wake <- struct{}{}:
	default:
	}
}

func (j *Journal) run() {
	defer close(j.stopped)
	var batch []*Entry
	for closed := false; !closed; {
		<-j.wake
		j.gather()
		j.mu.Lock()
		batch, j.waiting, closed = j.waiting, batch[:0], j.closed
		j.mu.Unlock()
		j.write(batch)
		clear(batch)
	}
}

// gather lets the tables that are ready to run add their entries first, for as long as they
// have more. On a busy core this is the difference between one move in each commit and a hundred.
func (j *Journal) gather() {
	const mostTurns = 4
	for range mostTurns {
		before := j.countWaiting()
		if runtime.Gosched(); j.countWaiting() == before {
			return
		}
	}
}

func (j *Journal) countWaiting() int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.waiting)
}

func (j *Journal) write(batch []*Entry) {
	changes := make([]*store.Change, 0, len(batch))
	for _, e := range batch {
		if e.queue.Err() == nil && !e.Change.IsEmpty() {
			changes = append(changes, &e.Change)
		}
	}
	var err error
	if len(changes) > 0 {
		err = j.commit(changes)
	}
	for _, e := range batch {
		if e.Change.IsEmpty() {
			e.queue.finish(e, nil)
		} else {
			e.queue.finish(e, err)
		}
	}
}

// Close commits what is waiting, and refuses whatever comes later.
func (j *Journal) Close() {
	j.mu.Lock()
	j.closed = true
	j.mu.Unlock()
	j.wakeUp()
	<-j.stopped
}
