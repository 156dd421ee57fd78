package pace

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestBusyTablesShareALimit(t *testing.T) {
	// written has some tables write without a pause for ten seconds, and returns their bytes a second.
	written := func(tables int) int64 {
		var total atomic.Int64
		var working sync.WaitGroup
		busy, end := new(BusyTables), time.Now().Add(10*time.Second)
		for id := range int64(tables) {
			var rest Rest
			working.Go(func() {
				for time.Now().Before(end) {
					total.Add(1000)
					rest.Add(busy, id, time.Now(), 1000)
					time.Sleep(time.Until(rest.Until))
				}
			})
		}
		working.Wait()
		return total.Load() / 10
	}
	synctest.Test(t, func(t *testing.T) {
		shares := int64(2 * runtime.GOMAXPROCS(0)) // the quarters of a core in half of the cores
		for tables, want := range map[int]int64{1: unaskedBytesPerSecond, 10 * int(shares): shares * unaskedBytesPerSecond} {
			if got := written(tables); got < want*9/10 || got > want*13/10 {
				t.Errorf("%d tables wrote %d bytes a second, want about %d", tables, got, want)
			}
		}
	})
}
