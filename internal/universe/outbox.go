package universe

import (
	"sync"

	"github.com/universe/universe/internal/network/link"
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
	conn link.Conn
	// callWriter asks for a writer, when there is something to send and none is on its way.
	callWriter func()

	mu      sync.Mutex
	letters []letter
	bytes   int
	// view and tables are where the unsent letter of each of those types is, or -1.
	view, tables int
	at           *visit
	writing      bool
	// farewell is set once no more letters are taken.
	farewell link.Farewell
}

// place returns the world's visit to a table, or nil in the lobby.
func (o *outbox) place() *visit {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.at
}

func (o *outbox) post(l letter) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.follow(l) || o.farewell != 0 {
		return
	}
	if len(o.letters) >= queuedMessages || o.bytes > queuedBytes {
		o.letters, o.farewell = nil, link.TryLater
		// The writer is stuck in the connection, and closing it may take a moment.
		go o.conn.Close(link.TryLater)
		o.startWriter()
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
	o.startWriter()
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
	o.startWriter()
}

// startWriter must be called with the lock held.
func (o *outbox) startWriter() {
	if !o.writing {
		o.writing = true
		o.callWriter()
	}
}

// take swaps the waiting letters for an empty slice. If there is nothing to do, it
// reports false, and the writer must end.
func (o *outbox) take(empty []letter) (letters []letter, farewell link.Farewell, ok bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.letters) == 0 && o.farewell == 0 {
		o.writing = false
		return empty, 0, false
	}
	letters, o.letters, o.bytes, o.view, o.tables = o.letters, empty, 0, -1, -1
	return letters, o.farewell, true
}
