package messages

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

// recorder keeps the latest messages. The universe's goroutines write to it, and its
// lock is never held for longer than a copy takes.
type recorder struct {
	mu sync.Mutex
	// filtered is a second history, of the messages that pass the filter. Without it, a
	// busy table would push out the messages of the quiet one that the teacher follows.
	all, filtered history
	filter        filter
	counts        map[kind]int
	// current counts the messages of this second, and last those of the one before.
	current, last rate
}

// rate is how many messages went each way in one second.
type rate struct {
	second               int64
	fromWorlds, toWorlds int
}

// tick starts a new count if a new second has begun.
func (r *recorder) tick(now time.Time) {
	second := now.Unix()
	if second == r.current.second {
		return
	}
	if r.last = r.current; r.last.second != second-1 {
		r.last = rate{}
	}
	r.current = rate{second: second}
}

// kind is a type of message, with its direction.
type kind struct {
	name      string
	fromWorld bool
}

func kindOf(t universe.Traffic) kind {
	if t.Message == nil {
		return kind{"unreadable", t.FromWorld}
	}
	return kind{t.Message.Type(), t.FromWorld}
}

// filter selects messages. The zero value passes them all.
type filter struct {
	player, table string
	noViews       bool
}

func (f filter) passes(t universe.Traffic) bool {
	_, isView := t.Message.(protocol.View)
	return (f.player == "" || f.player == t.Player) && (f.table == "" || f.table == t.Table) && (!f.noViews || !isView)
}

func (f filter) apply(messages []universe.Traffic) []universe.Traffic {
	return slices.DeleteFunc(slices.Clone(messages), func(t universe.Traffic) bool { return !f.passes(t) })
}

func (r *recorder) add(t universe.Traffic) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.counts[kindOf(t)]++
	if r.tick(time.Now()); t.FromWorld {
		r.current.fromWorlds++
	} else {
		r.current.toWorlds++
	}
	r.all.add(t)
	if r.filter != (filter{}) && r.filter.passes(t) {
		r.filtered.add(t)
	}
}

func (r *recorder) setFilter(f filter) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.filter, r.filtered = f, history{}
	if f != (filter{}) {
		for _, t := range f.apply(r.all.messages) {
			r.filtered.add(t)
		}
	}
}

func (r *recorder) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.all, r.filtered = history{}, history{}
}

// recording is a copy of what a recorder held at one moment.
type recording struct {
	at            time.Time
	all, filtered []universe.Traffic
	counts        map[kind]int
	rate          rate
}

func (r *recorder) copy() recording {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	r.tick(now)
	copied := recording{at: now, all: slices.Clone(r.all.messages), counts: maps.Clone(r.counts), rate: r.last}
	if copied.filtered = copied.all; r.filter != (filter{}) {
		copied.filtered = slices.Clone(r.filtered.messages)
	}
	return copied
}

// history is the latest messages, oldest first.
type history struct {
	messages []universe.Traffic
	bytes    int
}

// The most that a history holds.
const (
	keptMessages = 4000
	keptBytes    = 8 << 20
)

func (h *history) add(t universe.Traffic) {
	h.messages, h.bytes = append(h.messages, t), h.bytes+weight(t)
	for len(h.messages) > keptMessages || h.bytes > keptBytes {
		h.bytes -= weight(h.messages[0])
		h.messages[0] = universe.Traffic{}
		h.messages = h.messages[1:]
	}
}

// weight estimates the bytes of memory that a message uses.
func weight(t universe.Traffic) int {
	switch m := t.Message.(type) {
	case protocol.View:
		return max(t.Size, len(m.View)) // it is kept whole, though a patch was sent
	case protocol.Record:
		return len(m.Text) // the universe has replaced the long text with a short one
	}
	return t.Size
}
