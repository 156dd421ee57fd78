package pace

import (
	"maps"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// This file limits what tables do unasked: their alarms, and their computers' moves. A crowd
// of computers then plays more slowly, instead of slowing everybody else.

// unaskedBytesPerSecond is how fast a table may add to its record unasked.
const unaskedBytesPerSecond = 64 << 10

// Rest is one table's rest.
type Rest struct {
	// Until is when the table may next do something unasked.
	Until time.Time
}

// Add follows some unasked work. It keeps a table to a quarter of a core, after a short burst,
// and to less while many tables are busy. Writing counts as work too.
func (r *Rest) Add(busy *BusyTables, table int64, workingSince time.Time, bytesWritten int) {
	const burst, leastRatio = 200 * time.Millisecond, 4
	if earliest := workingSince.Add(-burst); r.Until.Before(earliest) {
		r.Until = earliest
	}
	now := time.Now()
	writing := time.Duration(bytesWritten) * time.Second / unaskedBytesPerSecond / leastRatio
	ratio := max(leastRatio, busy.ratio.Load())
	r.Until = r.Until.Add(time.Duration(ratio) * max(now.Sub(workingSince), writing))
	if r.Until.After(now) {
		busy.note(table, r.Until)
	}
}

// BusyTables are those that have had to rest lately. They share half of the cores, so opening
// many tables of computers gains nothing. A table that does little is never one of them.
type BusyTables struct {
	// ratio is how long each must take over a unit of work. It may be out of date, but then
	// it makes a table rest, which corrects it.
	ratio atomic.Int64

	mu        sync.Mutex
	restUntil map[int64]time.Time
	swept     time.Time
}

func (b *BusyTables) note(table int64, restUntil time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.restUntil == nil {
		b.restUntil = map[int64]time.Time{}
	}
	b.restUntil[table] = restUntil
	if time.Since(b.swept) > time.Second {
		maps.DeleteFunc(b.restUntil, func(_ int64, until time.Time) bool { return time.Since(until) > time.Second })
		b.swept = time.Now()
	}
	b.ratio.Store(int64(2 * len(b.restUntil) / runtime.GOMAXPROCS(0)))
}
