package racket

import (
	"context"
	"sync"

	"github.com/universe/universe/internal/engine/conversation"
)

// cost is about how many bytes a datum takes, in memory or in a record.
func cost(d conversation.Datum) int { return len(d.Text) + 100 }

// queue holds data in order, for one goroutine to take. Putting one in never waits.
type queue struct {
	ready chan struct{}

	mu      sync.Mutex
	waiting []conversation.Datum
	bytes   int
}

func newQueue() *queue { return &queue{ready: make(chan struct{}, 1)} }

// put returns the cost of all that is now waiting.
func (q *queue) put(d conversation.Datum) int {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting, q.bytes = append(q.waiting, d), q.bytes+cost(d)
	select {
	case q.ready <- struct{}{}:
	default:
	}
	return q.bytes
}

// take waits for data, and returns as many as are worth committing together. It returns none once
// the context has ended.
func (q *queue) take(ctx context.Context) []conversation.Datum {
	for ctx.Err() == nil {
		if batch := q.cut(); len(batch) > 0 {
			return batch
		}
		select {
		case <-q.ready:
		case <-ctx.Done():
		}
	}
	return nil
}

func (q *queue) cut() (batch []conversation.Datum) {
	const largestBatch = 32 << 10
	q.mu.Lock()
	defer q.mu.Unlock()
	for before := q.bytes; len(q.waiting) > 0 && before-q.bytes < largestBatch; q.waiting = q.waiting[1:] {
		batch, q.bytes = append(batch, q.waiting[0]), q.bytes-cost(q.waiting[0])
		q.waiting[0] = conversation.Datum{}
	}
	return batch
}
