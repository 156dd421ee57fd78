package guest

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/internal/network/link"
)

func TestGuestsKeepToTheBudgetAndPlayersComeFirst(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	synctest.Test(t, func(t *testing.T) {
		const span = time.Minute
		type guest struct {
			cost           time.Duration
			seated, active bool
			frames         int
		}
		player, waiter, small := &guest{time.Millisecond, true, true, 0}, &guest{time.Millisecond, true, false, 0}, &guest{cost: time.Millisecond}
		guests := []*guest{player, waiter, small}
		for range 120 {
			guests = append(guests, &guest{cost: 5 * time.Millisecond})
		}
		began := time.Now()
		b := budget{spare: spare{used: func() time.Duration { return time.Since(began) }}} // The tables leave nothing.
		var running sync.WaitGroup
		for _, g := range guests {
			s := b.join()
			s.seated = g.seated
			running.Go(func() {
				defer b.leave(s)
				for started := time.Now(); time.Since(started) < 2*span; time.Sleep(s.rest(g.cost, g.active)) {
					if time.Since(started) > span {
						g.frames++
					}
				}
			})
		}
		running.Wait()
		var work time.Duration
		for _, g := range guests {
			work += time.Duration(g.frames) * g.cost
		}
		if part := work.Seconds() / span.Seconds(); part > guestsPart*1.1 || part < guestsPart*0.8 {
			t.Errorf("the guests used %.2f of the processor", part)
		}
		large := guests[len(guests)-1]
		if player.frames < 4*waiter.frames || waiter.frames < 4*small.frames || small.frames < 4*large.frames || large.frames < 10 {
			t.Errorf("frames in a minute: %d playing, %d waiting, %d watching, %d watching a large window", player.frames, waiter.frames, small.frames, large.frames)
		}
	})
}

// Thirty players and thirty watchers would each like a tenth of the processor.
func TestPlayersGetWhatTheTablesLeave(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, tables := range []float64{0, 0.3, 0.7} {
		synctest.Test(t, func(t *testing.T) {
			const span, cost, frame = 30 * time.Second, 5 * time.Millisecond, 50 * time.Millisecond
			var playing, watching atomic.Int64
			began := time.Now()
			b := budget{spare: spare{used: func() time.Duration {
				return time.Duration(tables*float64(time.Since(began))) + time.Duration(playing.Load()+watching.Load())
			}}}
			var running sync.WaitGroup
			for n := range 60 {
				s, worked := b.join(), &watching
				if s.seated = n%2 == 0; s.seated {
					worked = &playing
				}
				running.Go(func() {
					for time.Sleep(time.Duration(n) * cost); time.Since(began) < span; time.Sleep(max(s.rest(cost, false), frame)) {
						worked.Add(int64(cost))
					}
				})
			}
			running.Wait()
			players, watchers := float64(playing.Load())/float64(span), float64(watching.Load())/float64(span)
			if want := max(busiest-tables, guestsPart); math.Abs(players+watchers-want) > 0.07 || watchers > guestsPart/4 {
				t.Errorf("with tables using %.2f, players used %.2f and watchers %.2f", tables, players, watchers)
			}
		})
	}
}

func TestTheProcessorsTimeIsCounted(t *testing.T) {
	for before, began := processorTime(), time.Now(); processorTime() <= before; {
		if time.Since(began) > time.Minute {
			t.Fatalf("it stayed at %v", before)
		}
	}
}

func TestARestingGuestSkipsViewsButNoMail(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(budget).join()
		s.restEnds = time.Now().Add(time.Second)
		near, far := link.Pipe()
		conn := skipViews(near, s)
		defer conn.Close(link.Goodbye)
		message := func(kind string, n int) string { return fmt.Sprintf(`{"type":%q,"n":%d}`, kind, n) }
		for n, kind := range []string{"view", "view", "joined", "view", "mail", "view", "mail", "view"} {
			_ = far.Write([]byte(message(kind, n)))
		}
		for _, step := range []struct {
			after time.Duration
			want  []string
		}{
			{0, []string{message("view", 1), message("joined", 2)}},
			{time.Second - decodeAhead, []string{message("view", 7), message("mail", 4), message("mail", 6)}},
		} {
			var got []string
			started := time.Now()
			for range step.want {
				data, _ := conn.Read()
				got = append(got, string(data))
			}
			if !slices.Equal(got, step.want) || time.Since(started) != step.after {
				t.Errorf("after %v came %q, want %q", time.Since(started), got, step.want)
			}
		}
	})
}

func TestOthersMovesWaitAfterAnAnswerOnlyInACrowd(t *testing.T) {
	for _, players := range []int{2, 40} {
		synctest.Test(t, func(t *testing.T) {
			var b budget
			for n := range 40 {
				s := b.join()
				s.table, s.seated = "t", n < players
			}
			near, far := link.Pipe()
			conn := skipViews(near, b.shares[0])
			defer conn.Close(link.Goodbye)
			wait := min(time.Duration(players)*waitPerGuest, longestWait)
			for _, view := range []struct {
				answers int
				after   time.Duration
			}{{1, 0}, {2, 0}, {2, wait}, {2, 0}} {
				started := time.Now()
				_ = far.Write(fmt.Appendf(nil, `{"type":"view","n":%d,"view":0}`, view.answers))
				if _, _ = conn.Read(); time.Since(started) != view.after {
					t.Errorf("with %d players, %+v came after %v", players, view, time.Since(started))
				}
			}
		})
	}
}
