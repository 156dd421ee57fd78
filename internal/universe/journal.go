package universe

import (
	"runtime"
	"sync"

	"github.com/universe/universe/internal/universe/store"
)

// parcel is what one request did: something to commit, and what may be told only then.
type parcel struct {
	// lane is the run of parcels that this one builds on.
	lane    *lane
	change  store.Change
	letters []addressed
	// delivered hears how it went, after any letters were posted. It must not wait.
	delivered func(err error)
}

type addressed struct {
	to *world
	letter
}

// lane is one table's parcels since it was last built from its record. When one of
// them fails, those behind it rest on events that never happened, and fail too.
type lane struct {
	// ahead has an element for each parcel that is not delivered yet.
	ahead chan struct{}
	// failed is closed, after err is set, by the first failure.
	failed chan struct{}
	err    error
}

func newLane() *lane {
	return &lane{ahead: make(chan struct{}, parcelsAhead), failed: make(chan struct{})}
}

func (l *lane) failure() error {
	if isClosed(l.failed) {
		return l.err
	}
	return nil
}

// drain waits until every parcel is delivered or has failed, by taking all their places.
func (l *lane) drain() {
	for range cap(l.ahead) {
		l.ahead <- struct{}{}
	}
	for range cap(l.ahead) {
		<-l.ahead
	}
}

// journal commits the parcels of all tables together, since waiting for the disk costs
// the same for one as for a hundred, and then delivers them in order. This is where
// the promise is kept that nobody sees a move that a crash could lose.
type journal struct {
	commit  func([]*store.Change) error
	ready   chan struct{}
	stopped chan struct{}

	mu      sync.Mutex
	waiting []*parcel
	closed  bool
}

func startJournal(commit func([]*store.Change) error) *journal {
	j := &journal{commit: commit, ready: make(chan struct{}, 1), stopped: make(chan struct{})}
	go j.run()
	return j
}

// submit takes a parcel. It waits only if the parcel's lane is far ahead of the disk.
func (j *journal) submit(p *parcel) {
	p.lane.ahead <- struct{}{}
	if p.change.IsEmpty() && len(p.lane.ahead) == 1 {
		p.deliver(nil) // nothing to commit, and nothing to wait behind
		return
	}
	j.mu.Lock()
	closed := j.closed
	if !closed {
		j.waiting = append(j.waiting, p)
	}
	j.mu.Unlock()
	if closed {
		<-j.stopped
		p.deliver(errClosing)
		return
	}
	nudge(j.ready)
}

// save commits a change that belongs to no running table, and waits for it.
func (j *journal) save(change store.Change) error {
	result := make(chan error, 1)
	j.submit(&parcel{lane: newLane(), change: change, delivered: func(err error) { result <- err }})
	return <-result
}

func (j *journal) run() {
	defer close(j.stopped)
	var batch []*parcel
	var changes []*store.Change
	for closed := false; !closed; {
		<-j.ready
		// Tables that are ready to run get to add their parcels first. On a busy core
		// this is the difference between one move in each commit and dozens.
		runtime.Gosched()
		j.mu.Lock()
		batch, j.waiting, closed = j.waiting, batch[:0], j.closed
		j.mu.Unlock()

		for _, p := range batch {
			if p.lane.failure() == nil && !p.change.IsEmpty() {
				changes = append(changes, &p.change)
			}
		}
		var err error
		if len(changes) > 0 {
			err = j.commit(changes)
		}
		for _, p := range batch {
			if p.change.IsEmpty() {
				p.deliver(nil)
			} else {
				p.deliver(err)
			}
		}
		clear(batch)
		clear(changes)
		changes = changes[:0]
	}
}

func (p *parcel) deliver(err error) {
	if earlier := p.lane.failure(); earlier != nil {
		err = earlier
	} else if err != nil {
		p.lane.err = err
		close(p.lane.failed)
	}
	if err == nil {
		for _, l := range p.letters {
			l.deliver()
		}
	}
	p.delivered(err)
	<-p.lane.ahead
}

// close commits what is waiting, and refuses whatever comes later.
func (j *journal) close() {
	j.mu.Lock()
	j.closed = true
	j.mu.Unlock()
	nudge(j.ready)
	<-j.stopped
}
