package universe_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/network/link/lag"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// firstPlayer is the id of whoever registered first.
func (r *rig) firstPlayer() int64 { return r.Lags.Players()[1].ID }

func (r *rig) answersIn(w *world, n int64, want time.Duration) {
	r.Helper()
	sent := time.Now()
	if w.Play(`"add"`, n); time.Since(sent) != want {
		r.Errorf("move %d of %s was answered in %v, want %v", n, w.Welcome.Name, time.Since(sent), want)
	}
}

func cutFor(span time.Duration) lag.Conditions { return lag.Conditions{CutUntil: time.Now().Add(span)} }

func TestLagFollowsItsPlayerAndReachesLatecomers(t *testing.T) {
	run(t, func(r *rig) {
		ann, bo := r.sit("Ann"), r.sit("Bo")
		r.Lags.Set(r.firstPlayer(), lag.Conditions{Delay: time.Second})
		r.answersIn(ann, 1, 2*time.Second)
		r.answersIn(bo, 1, 0)

		r.Lags.Set(session.Everybody, lag.Conditions{Delay: 100 * time.Millisecond})
		ann = r.again(ann)
		ann.Join(protocol.Join{Table: "t"})
		r.answersIn(ann, 2, 2*time.Second)
		r.answersIn(r.sit("Cy"), 1, 200*time.Millisecond)

		r.Lags.Clear()
		r.answersIn(ann, 3, 0)
		r.answersIn(bo, 2, 0)
	})
}

func TestMovesHeldByACutAreNotTooFast(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		r.Lags.Set(session.Everybody, cutFor(30*time.Second))
		began := time.Now()
		for n := range int64(250) {
			ann.Move(`"add"`, n+1)
			time.Sleep(100 * time.Millisecond)
		}
		// A move that came out of order would be a repeat, and would not be counted.
		last := universetest.Await(ann, func(v protocol.View) bool { return v.N == 250 })
		if r.read(last).Count != 250 || time.Since(began) != 30*time.Second || r.Lags.IsOn() {
			r.Errorf("after %v the view is %s", time.Since(began), last.View)
		}
	}, func(c *universe.Config) { c.MaxRate = 20 })
}

func TestHeldMovesOutliveTheirConnection(t *testing.T) {
	for name, end := range map[string]func(*rig, *world){
		"closed":    func(_ *rig, w *world) { w.Conn.Close(link.Goodbye) },
		"replaced":  func(*rig, *world) {},
		"shut down": func(r *rig, _ *world) { r.restart() },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r *rig) {
				ann := r.sit("Ann")
				r.Lags.Set(r.firstPlayer(), cutFor(30*time.Second))
				ann.Move(`"add"`, 1)
				ann.Move(`"add"`, 2)
				synctest.Wait()
				end(r, ann)
				if joined := r.again(ann).Join(protocol.Join{Table: "t"}); joined.N != 2 {
					r.Errorf("%d moves of 2 were played", joined.N)
				}
			})
		})
	}
}

func TestEachWorldIsToldOfLagInAWayThatItKnows(t *testing.T) {
	run(t, func(r *rig) {
		old, current := r.register("Old"), r.connect().Register(protocol.Register{Name: "New", Lag: true})
		synctest.Wait()
		began := time.Now()
		r.Lags.Set(session.Everybody, lag.Conditions{Delay: time.Second, CutUntil: began.Add(5 * time.Second), Drift: 50})
		if told := universetest.Expect[protocol.Lag](current); told != (protocol.Lag{Delay: 1000, Cut: 5000, Drift: 50}) {
			r.Errorf("a world that asked was told %+v", told)
		}
		if said := universetest.Expect[protocol.Said](old); said.Text != "Lag for the lesson: link cut for 5 s, delay 1000 ms." || !said.Teacher {
			r.Errorf("an older world was told %+v", said)
		}
		r.Lags.Clear()
		if told := universetest.Expect[protocol.Lag](current); told != (protocol.Lag{}) || time.Since(began) != 0 {
			r.Errorf("after %v it was told %+v", time.Since(began), told)
		}
	})
}
