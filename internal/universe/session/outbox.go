package session

import (
	"cmp"
	"encoding/json"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/network/link/lag"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// A world with this much waiting for it has stopped reading, and is dropped.
const (
	MostQueued      = 4096
	mostQueuedBytes = 16 << 20
)

// outgoing is a message on its way to one world.
type outgoing struct {
	message protocol.Message
	// barrier stops later messages from replacing earlier ones, and views from being patched
	// against earlier ones.
	barrier bool
	// private, table and held, which is the lag that it was given, are for the tap.
	private bool
	table   *table.Table
	held    time.Duration
	// record is the text of a [protocol.Record], which is too long to hold.
	record *io.SectionReader
}

// outbox sends a world its messages, in order. Putting one in never waits, so a slow world
// cannot slow a table: it skips views, and in the end is dropped.
type outbox struct {
	// lagged holds messages back, before they are waiting. It is nil until the teacher first adds lag.
	lagged atomic.Pointer[lag.Queue]

	mu      sync.Mutex
	waiting []outgoing
	bytes   int
	// view and tables say where in waiting the message of each of those types is, counting
	// from 1. Zero is nowhere.
	view, tables int
	// writing is true from asking for a writer until it has sent everything.
	writing bool
	// farewell is set once no more messages are taken.
	farewell link.Farewell

	conn    link.Conn
	writers *writers
	owner   sender
	// patches is set if the world asked for them.
	patches atomic.Bool
	// lastView belongs to the writer. Patches are made against it.
	lastView json.RawMessage
	log      *slog.Logger
	// closed is closed after the connection is.
	closed chan struct{}
}

// sender hears of each message that its outbox sends, with its size on the wire.
type sender interface{ sent(o outgoing, size int) }

func (o *outbox) put(next outgoing) {
	if queue := o.lagged.Load(); queue != nil && queue.IsActive() {
		o.hold(queue, next)
		return
	}
	o.putNow(next)
}

func (o *outbox) putNow(next outgoing) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.farewell != 0 {
		return
	}
	o.startWriter()
	if len(o.waiting) >= MostQueued || o.bytes > mostQueuedBytes {
		o.waiting, o.farewell = nil, link.TryLater
		go o.conn.Close(link.TryLater) // the writer is stuck in the connection, and closing may take a moment
		return
	}
	if next.barrier {
		o.view, o.tables = 0, 0
	}
	switch next.message.(type) {
	case protocol.View:
		o.replace(&o.view, next)
		return
	case protocol.Tables:
		o.replace(&o.tables, next)
		return
	case protocol.Mail, protocol.Piece:
		o.bytes += payload(next.message)
	}
	o.waiting = append(o.waiting, next)
}

// replace puts a message in the place of an older one that was not sent yet.
func (o *outbox) replace(position *int, next outgoing) {
	if *position == 0 {
		o.waiting = append(o.waiting, next)
		*position = len(o.waiting)
	}
	o.waiting[*position-1] = next
}

// close sends what is held back or waiting, and then closes the connection. It never waits.
func (o *outbox) close(farewell link.Farewell) {
	if queue := o.lagged.Load(); queue != nil {
		if queue.Flush(); queue.IsActive() {
			queue.Hold(lag.Message{Deliver: func(time.Duration) { o.closeNow(farewell) }})
			return
		}
	}
	o.closeNow(farewell)
}

func (o *outbox) closeNow(farewell link.Farewell) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.farewell = cmp.Or(o.farewell, farewell)
	o.startWriter()
}

// startWriter must be called with the lock held.
func (o *outbox) startWriter() {
	if !o.writing {
		o.writing = true
		o.writers.add(o)
	}
}

// write sends messages until there are no more. One writer runs it at a time.
func (o *outbox) write(b *batch) {
	for {
		farewell := o.take(b)
		if len(b.messages) == 0 && farewell == 0 {
			return
		}
		o.encode(b)
		clear(b.messages)
		if len(b.frames) > 0 && o.conn.Write(b.frames...) != nil {
			farewell = link.TryLater
			o.closeNow(farewell)
		}
		if farewell != 0 {
			o.conn.Close(farewell)
			close(o.closed)
			return // writing stays true, so no other writer starts
		}
	}
}

// take moves the waiting messages to a batch. If there is nothing to do, the writer must end.
func (o *outbox) take(b *batch) link.Farewell {
	o.mu.Lock()
	defer o.mu.Unlock()
	b.messages, o.waiting = o.waiting, b.messages[:0]
	o.bytes, o.view, o.tables = 0, 0, 0
	o.writing = len(b.messages) > 0 || o.farewell != 0
	return o.farewell
}

func (o *outbox) encode(b *batch) {
	b.text, b.frames = b.text[:0], b.frames[:0]
	for _, next := range b.messages {
		if next.record != nil {
			o.stream(b, next)
			continue
		}
		start := len(b.text)
		var err error
		if b.text, err = protocol.Append(b.text, o.patched(next)); err != nil {
			o.log.Error("cannot send a message", "error", err)
			continue
		}
		b.frames = append(b.frames, b.text[start:])
		o.owner.sent(next, len(b.text)-start)
	}
}

// patched returns a view as a patch to the one before, if that is wanted and worth the work.
func (o *outbox) patched(next outgoing) protocol.Message {
	const smallestPatched = 256
	if next.barrier {
		o.lastView = nil
	}
	view, isView := next.message.(protocol.View)
	if !isView || !o.patches.Load() {
		return next.message
	}
	last := o.lastView
	if o.lastView = view.View; last != nil && len(view.View) >= smallestPatched {
		view.View, view.Patch = nil, protocol.Diff(last, view.View)
	}
	return view
}
