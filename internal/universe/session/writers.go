package session

import "sync"

// writers are the goroutines that empty outboxes. One goes from outbox to outbox, and while
// others are waiting it keeps a spare ready to run. So if a world is slow to take its
// messages, the spare goes on with the rest.
//
// Starting a goroutine for each outbox would be simpler, but costs 8% more CPU time a move.
type writers struct {
	mu       sync.Mutex
	waiting  []*outbox
	hasSpare bool
}

func (w *writers) add(o *outbox) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiting = append(w.waiting, o)
	w.keepSpareLocked()
}

func (w *writers) keepSpareLocked() {
	if len(w.waiting) > 0 && !w.hasSpare {
		w.hasSpare = true
		go w.run()
	}
}

func (w *writers) run() {
	b, _ := batches.Get().(*batch)
	defer batches.Put(b)
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.hasSpare = false; len(w.waiting) > 0; {
		o := w.waiting[0]
		w.waiting[0], w.waiting = nil, w.waiting[1:]
		w.keepSpareLocked()
		w.mu.Unlock()
		o.write(b)
		w.mu.Lock()
	}
}

// batch is the memory that a writer works in.
type batch struct {
	messages []outgoing
	text     []byte
	frames   [][]byte
}

var batches = sync.Pool{New: func() any { return new(batch) }}
