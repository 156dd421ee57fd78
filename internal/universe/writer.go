package universe

import (
	"encoding/json"
	"sync"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

// writers write to the worlds that have letters. One goroutine goes from world to world,
// which is much cheaper than one each. While others are waiting it keeps a spare ready to
// run, so that if a world is slow to take its letters, the spare goes on with the rest.
type writers struct {
	mu       sync.Mutex
	waiting  []*world
	hasSpare bool
}

// desk is the memory that a writer works in.
type desk struct {
	letters []letter
	text    []byte
	frames  [][]byte
}

var desks = sync.Pool{New: func() any { return new(desk) }}

func (ws *writers) add(w *world) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	ws.waiting = append(ws.waiting, w)
	ws.keepSpareLocked()
}

func (ws *writers) keepSpareLocked() {
	if len(ws.waiting) > 0 && !ws.hasSpare {
		ws.hasSpare = true
		go ws.run()
	}
}

func (ws *writers) run() {
	d, _ := desks.Get().(*desk)
	defer desks.Put(d)
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for ws.hasSpare = false; len(ws.waiting) > 0; {
		w := ws.waiting[0]
		ws.waiting[0], ws.waiting = nil, ws.waiting[1:]
		ws.keepSpareLocked()
		ws.mu.Unlock()
		w.write(d)
		ws.mu.Lock()
	}
}

// write sends the world its letters until there are no more. One runs at a time.
func (w *world) write(d *desk) {
	for {
		letters, farewell, ok := w.out.take(d.letters[:0])
		if d.letters = letters; !ok {
			return
		}
		w.encode(d)
		if len(d.frames) > 0 && w.conn.Write(d.frames...) != nil {
			farewell = link.TryLater
			w.out.finish(farewell)
		}
		clear(d.letters)
		if farewell != 0 {
			w.conn.Close(farewell)
			close(w.written)
			return // the outbox still counts this writer, so no other starts
		}
	}
}

// encode turns a desk's letters into its frames.
func (w *world) encode(d *desk) {
	d.text, d.frames = d.text[:0], d.frames[:0]
	for _, l := range d.letters {
		message := l.message
		if w.patches.Load() {
			message, w.lastView = patched(message, w.lastView)
		}
		start := len(d.text)
		var err error
		if d.text, err = protocol.Append(d.text, message); err != nil {
			w.u.log.Error("cannot send a message", "error", err)
			continue
		}
		d.frames = append(d.frames, d.text[start:])
		w.tap(l.message, Traffic{Size: len(d.text) - start, Private: l.private}, l.from)
	}
}

// smallestPatched is the size from which a view is worth the work of a patch.
const smallestPatched = 256

// patched returns a view as a patch to the one before, and the view to patch next.
func patched(message protocol.Message, last json.RawMessage) (protocol.Message, json.RawMessage) {
	switch m := message.(type) {
	case protocol.Joined:
		return message, nil
	case protocol.View:
		whole := m.View
		if last == nil || len(whole) < smallestPatched {
			return message, whole
		}
		m.View, m.Patch = nil, protocol.Diff(last, whole)
		return m, whole
	}
	return message, last
}
