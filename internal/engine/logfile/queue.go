package logfile

import (
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"
)

// Queue passes log lines on without ever waiting, so that a terminal stopped with
// Ctrl+S, or a pipe that nobody reads, cannot stop a table. It drops lines instead.
type Queue struct {
	// lines ends with a nil one.
	lines   chan []byte
	dropped atomic.Int64
	done    chan struct{}
}

// NewQueue returns a queue to a writer. Close it to stop its goroutine.
func NewQueue(w io.Writer) *Queue {
	q := &Queue{lines: make(chan []byte, 1024), done: make(chan struct{})}
	go func() {
		defer close(q.done)
		for line := <-q.lines; line != nil; line = <-q.lines {
			if dropped := q.dropped.Swap(0); dropped > 0 {
				fmt.Fprintf(w, "(%d log lines were dropped, as they were not read in time)\n", dropped)
			}
			_, _ = w.Write(line) // there is nowhere else to report this
		}
	}()
	return q
}

// Write adds one line, or drops it.
func (q *Queue) Write(line []byte) (int, error) {
	select {
	case q.lines <- slices.Clone(line):
	default:
		q.dropped.Add(1)
	}
	return len(line), nil
}

// Close gives the last lines a moment to be written.
func (q *Queue) Close() {
	patience := time.After(time.Second)
	select {
	case q.lines <- nil:
	case <-patience:
		return
	}
	select {
	case <-q.done:
	case <-patience:
	}
}
