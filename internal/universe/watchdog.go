package universe

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"time"
)

// abandoned is the pulse of a table that the watchdog has given up on.
const abandoned = -2

// watched runs a game's code under the watchdog's eye. If the watchdog has given up by
// the time it returns, the table is no longer this goroutine's, which ends.
func (t *table) watched(work func() error) error {
	started := t.pulse.Add(1)
	err := work()
	if !t.pulse.CompareAndSwap(started, started+1) {
		runtime.Goexit()
	}
	return err
}

// watchTables sets aside any table whose game's code does not return. Go cannot stop
// that goroutine, but nobody need wait for it.
func (u *Universe) watchTables() {
	ticker := time.NewTicker(hungAfter / 2)
	defer ticker.Stop()
	type sighting struct {
		pulse int64
		times int
	}
	var busy map[*table]sighting
	for {
		select {
		case <-u.closing:
			return
		case <-ticker.C:
		}
		stillBusy := map[*table]sighting{}
		for _, t := range u.loadedTables() {
			now := sighting{pulse: t.pulse.Load()}
			if before := busy[t]; before.pulse == now.pulse {
				now.times = before.times + 1
			}
			switch {
			case now.pulse%2 == 0:
			case now.times < 2:
				stillBusy[t] = now
			case t.pulse.CompareAndSwap(now.pulse, abandoned):
				t.setAside(fmt.Errorf("its rules did not answer within %v", hungAfter))
			}
		}
		busy = stillBusy
	}
}

func (u *Universe) loadedTables() []*table {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Collect(maps.Values(u.tables))
}
