package lag

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"
)

// The most that a queue holds back. Past that, its oldest message goes early.
const (
	MostHeld      = 2048
	MostHeldBytes = 4 << 20
)

// Message is something for a [Queue] to hold.
type Message struct {
	// Deliver is called when the message is due, and is told for how long it was held.
	Deliver func(held time.Duration)
	Size    int
	// A Snapshot, such as a view, makes earlier ones useless. So during a cut it takes the place
	// of the last, unless a Barrier came between them.
	Snapshot, Barrier bool
}

// Queue holds back the messages that go one way along a link. As in TCP, none is lost and none
// overtakes another. It has a goroutine only while it holds something. The zero value is ready.
type Queue struct {
	active atomic.Bool

	mu         sync.Mutex
	conditions Conditions
	// The first of the held messages stays there until it has been delivered.
	held  []*heldMessage
	bytes int
	// snapshot is the one that the next may replace, or nil.
	snapshot *heldMessage
	flushing bool
	// changed wakes all who wait for any of the above.
	changed sync.Cond
}

type heldMessage struct {
	Message
	left time.Time
	// luck is its share of the jitter, from 0 to 1.
	luck float64
}

// IsActive reports whether messages must go through the queue. Otherwise the caller delivers
// them itself, so a link with no lag pays only for this call.
func (q *Queue) IsActive() bool { return q.active.Load() }

// Conditions returns those that were last set.
func (q *Queue) Conditions() Conditions {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.conditions
}

// Set changes the conditions, also for the messages that are held already.
func (q *Queue) Set(c Conditions) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.conditions, q.snapshot = c, nil
	q.noteChange()
}

// Flush delivers every message at once from now on, for a link that is ending. It does not wait.
func (q *Queue) Flush() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.flushing = true
	q.noteChange()
}

// Hold adds a message. It never waits.
func (q *Queue) Hold(m Message) {
	q.mu.Lock()
	defer q.mu.Unlock()
	defer q.noteChange()
	next, isCut := &heldMessage{m, time.Now(), rand.Float64()}, q.conditions.cutLeft() > 0
	q.bytes += m.Size
	switch {
	case m.Barrier || !isCut:
		q.snapshot = nil
	case m.Snapshot && q.snapshot != nil:
		q.bytes -= q.snapshot.Size
		*q.snapshot = *next
		return
	case m.Snapshot:
		q.snapshot = next
	}
	if q.held = append(q.held, next); len(q.held) == 1 {
		go q.deliver()
	}
}

// AwaitRoom waits while the queue is over its limits. A sender must call it if delivering can be slow.
func (q *Queue) AwaitRoom() { q.waitWhile(q.isOverLimit) }

// AwaitEmpty waits until every message has been delivered.
func (q *Queue) AwaitEmpty() { q.waitWhile(func() bool { return len(q.held) > 0 }) }

func (q *Queue) waitWhile(condition func() bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for condition() {
		q.changed.Wait()
	}
}

// deliver is the queue's goroutine.
func (q *Queue) deliver() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.held) > 0 {
		first := q.held[0]
		if wait := q.untilDue(first); wait > 0 {
			alarm := time.AfterFunc(wait, q.wake)
			q.changed.Wait()
			alarm.Stop()
			continue
		}
		if q.snapshot == first {
			q.snapshot = nil
		}
		q.mu.Unlock()
		first.Deliver(time.Since(first.left))
		q.mu.Lock()
		q.held[0], q.held, q.bytes = nil, q.held[1:], q.bytes-first.Size
		q.noteChange()
	}
}

func (q *Queue) wake() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.changed.Broadcast()
}

// The methods below must be called with the lock held.

func (q *Queue) untilDue(m *heldMessage) time.Duration {
	if q.flushing || q.isOverLimit() {
		return 0
	}
	c := q.conditions
	return max(c.Delay+time.Duration(m.luck*float64(c.Jitter))-time.Since(m.left), c.cutLeft())
}

func (q *Queue) isOverLimit() bool { return len(q.held) > MostHeld || q.bytes > MostHeldBytes }

func (q *Queue) noteChange() {
	if q.changed.L == nil {
		q.changed.L = &q.mu
	}
	q.active.Store(len(q.held) > 0 || !q.flushing && q.conditions.holdsMessages())
	q.changed.Broadcast()
}
