package console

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
	// chosen has those that pass the filter, apart, so that a busy table cannot push a
	// quiet one's messages out while the teacher follows them.
	all, chosen history
	filter      filter
	tally       map[kind]int
	// current counts the messages of this second, and last those of the one before.
	current, last pace
}

// pace is how many messages went each way in one second.
type pace struct {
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
		r.last = pace{}
	}
	r.current = pace{second: second}
}

// kind is a type of message, going one way.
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

// filter chooses messages. The zero value passes them all.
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

func (r *recorder) hear(t universe.Traffic) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tally[kindOf(t)]++
	if r.tick(time.Now()); t.FromWorld {
		r.current.fromWorlds++
	} else {
		r.current.toWorlds++
	}
	r.all.add(t)
	if r.filter != (filter{}) && r.filter.passes(t) {
		r.chosen.add(t)
	}
}

func (r *recorder) setFilter(f filter) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.filter, r.chosen = f, history{}
	if f != (filter{}) {
		for _, t := range f.apply(r.all.messages) {
			r.chosen.add(t)
		}
	}
}

// recording is a copy of what a recorder held at one moment.
type recording struct {
	at          time.Time
	all, chosen []universe.Traffic
	tally       map[kind]int
	pace        pace
}

func (r *recorder) copy() recording {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	r.tick(now)
	copied := recording{at: now, all: slices.Clone(r.all.messages), tally: maps.Clone(r.tally), pace: r.last}
	if copied.chosen = copied.all; r.filter != (filter{}) {
		copied.chosen = slices.Clone(r.chosen.messages)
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

// weight is about the memory that a message keeps alive.
func weight(t universe.Traffic) int {
	switch m := t.Message.(type) {
	case protocol.View:
		return max(t.Size, len(m.View)) // it is kept whole, though a patch was sent
	case protocol.Record:
		return len(m.Text) // and this is not kept at all
	}
	return t.Size
}
