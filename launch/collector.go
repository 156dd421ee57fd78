package launch

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// busyMoves a second is more than a class makes at Ludo, and about what it makes in the dungeon.
	busyMoves = 200
	// busyHeadroom is the extra garbage that a busy universe lets pile up.
	busyHeadroom = 64 << 20
)

// paceCollector has a busy universe collect garbage less often. Its heap is small, so Go
// would collect every second or two, and each time look through every connection's
// stack while moves wait: 12% more CPU time a move. A quiet universe stays small.
func paceCollector(ctx context.Context, moves func() int64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	const usualPercent = 100
	ticker := time.NewTicker(time.Second / 2)
	defer ticker.Stop()
	scanned := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	for before, percent := moves(), usualPercent; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		now, wanted := moves(), usualPercent
		if 2*(now-before) >= busyMoves {
			metrics.Read(scanned)
			wanted += int(100 * busyHeadroom / max(scanned[0].Value.Uint64()+scanned[1].Value.Uint64(), 4<<20))
		}
		if before = now; wanted != percent {
			percent = wanted
			debug.SetGCPercent(percent)
		}
	}
}
