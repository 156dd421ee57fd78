package universe

import (
	"encoding/json"
	"sync"

	"github.com/universe/universe/internal/link"
	"github.com/universe/universe/protocol"
)

// letter is a message on its way to one world.
type letter struct {
	message protocol.Message
	// from is the visit that a table sent it to. It is dropped if the world has moved on.
	from *visit
	// private marks what is meant for one seat alone.
	private bool
}

// outbox holds a world's letters until its writer takes them. Posting never waits, so
// a slow world cannot slow a table: it skips views, and in the end is dropped.
//
// It also knows where the world is, because that changes exactly where joined or left
// falls among the letters.
type outbox struct {
	conn  link.Conn
	ready chan struct{}

	mu      sync.Mutex
	letters []letter
	bytes   int
	// view and tables are where the unsent letter of each of those types is, or -1.
	view, tables int
	at           *visit
	patches      bool
	// farewell is set once no more letters are taken.
	farewell link.Farewell
}

func newOutbox(conn link.Conn) outbox {
	return outbox{conn: conn, ready: make(chan struct{}, 1), view: -1, tables: -1}
}

// place returns the world's visit to a table, or nil in the lobby.
func (o *outbox) place() *visit {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.at
}

func (o *outbox) allowPatches() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.patches = true
}

func (o *outbox) post(l letter) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.follow(l) || o.farewell != 0 {
		return
	}
	if len(o.letters) >= queuedMessages || o.bytes > queuedBytes {
		o.letters, o.farewell = nil, link.TooSlow
		// The writer is stuck in the connection, and closing it may take a moment.
		go o.conn.Close(link.TooSlow)
		return
	}
	switch m := l.message.(type) {
	case protocol.View:
		o.replace(&o.view, l)
	case protocol.Tables:
		o.replace(&o.tables, l)
	case protocol.Mail:
		o.letters, o.bytes = append(o.letters, l), o.bytes+len(m.Text)+len(m.Data)
	case protocol.Record:
		o.letters, o.bytes = append(o.letters, l), o.bytes+len(m.Text)
	default:
		o.letters = append(o.letters, l)
	}
	nudge(o.ready)
}

// follow keeps track of where the world is, and reports whether a letter still applies.
func (o *outbox) follow(l letter) bool {
	switch l.message.(type) {
	case protocol.Joined:
		o.at, o.view, o.tables = l.from, -1, -1 // no view may cross a joined
		return true
	case protocol.Loading:
		return o.at != l.from
	case protocol.Left:
		if o.at != l.from {
			return false
		}
		o.at, o.view, o.tables = nil, -1, -1
		return true
	}
	return l.from == nil || l.from == o.at
}

// replace puts a letter in the place of an older one that was not sent yet.
func (o *outbox) replace(slot *int, l letter) {
	if *slot < 0 {
		*slot, o.letters = len(o.letters), append(o.letters, l)
	}
	o.letters[*slot] = l
}

// finish has the writer send what is waiting, and then close the connection.
func (o *outbox) finish(farewell link.Farewell) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.farewell == 0 {
		o.farewell = farewell
	}
	nudge(o.ready)
}

// take swaps the waiting letters for an empty slice.
func (o *outbox) take(empty []letter) (letters []letter, patches bool, farewell link.Farewell) {
	o.mu.Lock()
	defer o.mu.Unlock()
	letters, o.letters, o.bytes, o.view, o.tables = o.letters, empty, 0, -1, -1
	return letters, o.patches, o.farewell
}

// write sends the world its letters until the connection ends.
func (w *world) write() {
	var letters []letter
	var frames [][]byte
	var lastView json.RawMessage
	for range w.out.ready {
		var patches bool
		var farewell link.Farewell
		letters, patches, farewell = w.out.take(letters[:0])
		for _, l := range letters {
			message := l.message
			if patches {
				message, lastView = patched(message, lastView)
			}
			frame, err := protocol.Encode(message)
			if err != nil {
				w.u.log.Error("cannot send a message", "error", err)
				continue
			}
			frames = append(frames, frame)
			w.tap(l.message, Traffic{Size: len(frame), Private: l.private}, l.from)
		}
		if len(frames) > 0 && w.conn.Write(frames...) != nil {
			farewell = link.TooSlow
			w.out.finish(farewell)
		}
		if farewell != 0 {
			w.conn.Close(farewell)
			return
		}
		clear(letters)
		clear(frames)
		frames = frames[:0]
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
