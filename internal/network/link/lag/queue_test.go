package lag

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// arrivals notes what a queue delivers.
type arrivals struct {
	Queue
	numbers []int
	held    []time.Duration
}

func (a *arrivals) send(number int, m Message) {
	m.Deliver = func(held time.Duration) { a.numbers, a.held = append(a.numbers, number), append(a.held, held) }
	a.Hold(m)
}

func withQueue(t *testing.T, c Conditions, cut time.Duration, test func(t *testing.T, a *arrivals)) {
	synctest.Test(t, func(t *testing.T) {
		a := new(arrivals)
		c.CutUntil = time.Now().Add(cut)
		a.Set(c)
		test(t, a)
	})
}

func TestJitterVariesTheDelayAndKeepsTheOrder(t *testing.T) {
	withQueue(t, Conditions{Delay: time.Second, Jitter: time.Second}, 0, func(t *testing.T, a *arrivals) {
		for i := range 200 {
			a.send(i, Message{Snapshot: true})
			time.Sleep(100 * time.Millisecond)
		}
		a.AwaitEmpty()
		if len(a.numbers) != 200 || !slices.IsSorted(a.numbers) {
			t.Errorf("these came: %v", a.numbers)
		}
		if least, most := slices.Min(a.held), slices.Max(a.held); least < time.Second || most > 2*time.Second || least == most {
			t.Errorf("they were held from %v to %v", least, most)
		}
	})
}

func TestACutKeepsOnlyTheNewestSnapshotBeforeEachBarrier(t *testing.T) {
	withQueue(t, Conditions{}, 5*time.Second, func(t *testing.T, a *arrivals) {
		for i, m := range []Message{{Snapshot: true}, {}, {Snapshot: true}, {Barrier: true}, {Snapshot: true}, {Snapshot: true}} {
			a.send(i, m)
		}
		a.AwaitEmpty()
		if !slices.Equal(a.numbers, []int{2, 1, 3, 5}) || slices.Min(a.held) != 5*time.Second {
			t.Errorf("%v came after %v", a.numbers, a.held)
		}
		if a.IsActive() {
			t.Error("messages must still go through the queue")
		}
	})
}

func TestPastALimitTheOldestGoesEarly(t *testing.T) {
	for size, count := range map[int]int{0: MostHeld, MostHeldBytes / 4: 4} {
		withQueue(t, Conditions{}, time.Minute, func(t *testing.T, a *arrivals) {
			for i := range count + 2 {
				a.send(i, Message{Size: size})
				a.AwaitRoom()
			}
			if synctest.Wait(); !slices.Equal(a.numbers, []int{0, 1}) {
				t.Errorf("during the cut came %v", a.numbers)
			}
			a.Set(Conditions{})
			a.AwaitEmpty()
			if len(a.numbers) != count+2 || !slices.IsSorted(a.numbers) || slices.Max(a.held) != 0 {
				t.Errorf("%d came after clearing, held for up to %v", len(a.numbers), slices.Max(a.held))
			}
		})
	}
}
