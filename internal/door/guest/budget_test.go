package guest

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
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
		var b budget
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
