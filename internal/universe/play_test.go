package universe_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestARepeatedMoveIsPlayedOnce(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		first := ann.Play(`"add"`, 2)
		for _, n := range []int64{2, 1, 0, -5} {
			ann.Send(move("add", n))
			equal(r, "the event after a repeat", universetest.Expect[protocol.View](ann).Event, first.Event)
		}
		equal(r, "a refused move's n", *r.refusal(ann, move("nonsense", 3), protocol.BadMove).N, 3)
		r.refusal(ann, protocol.Move{Move: []byte(`{"x":1}`)}, protocol.BadMove)
		r.refusal(ann, protocol.Move{Move: []byte(`"add"`), Table: "elsewhere"}, protocol.NoSeat)
		ann.Send(protocol.Move{Move: []byte(`"add"`)})
		last := universetest.Expect[protocol.View](ann)
		equal(r, "n after a move with none", last.N, 2)
		equal(r, "the count", r.read(last).Count, 2)
	})
}

func TestEachSeatGetsItsOwnViewAndMail(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob, watcher := r.sit("Ann"), r.sit("Bob"), r.register("Wat")
		watcher.Join(protocol.Join{Table: "t", Watch: true})
		r.refusal(watcher, move("add", 1), protocol.NoSeat)
		bob.Play(`"whisper"`, 1)
		equal(r, "Bob's mail", string(universetest.Expect[protocol.Mail](bob).Data), `"psst"`)
		synctest.Wait()
		for seat, w := range map[game.Seat]*world{0: ann, game.Spectator: watcher} {
			messages := w.Unread()
			for _, view := range only[protocol.View](messages) {
				equal(r, "the secret", r.read(view).Secret, seat)
			}
			equal(r, "overhearing", slices.ContainsFunc(only[protocol.Mail](messages), func(m protocol.Mail) bool { return m.Data != nil }), false)
		}
	})
}

func TestTheLastViewAndMailComeBeforeDone(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		synctest.Wait()
		ann.Unread()
		ann.Send(move("dismiss", 1))
		synctest.Wait()
		var types []string
		for _, message := range ann.Unread() {
			types = append(types, message.Type())
		}
		equal(r, "the messages", strings.Join(types, " "), "view mail done")
		r.refusal(r.again(ann), protocol.Join{Table: "t", Seat: new(game.Seat(0))}, protocol.NoSeat)
	})
}

func TestGameTimeStandsStillWhileNobodySeatedIsThere(t *testing.T) {
	run(t, func(r *rig) {
		ann, watcher := r.sit("Ann"), r.register("Wat")
		watcher.Join(protocol.Join{Table: "t", Watch: true})
		ann.Play(`"alarm"`, 1)
		time.Sleep(40 * time.Second)
		ann.Conn.Close(link.Goodbye)
		time.Sleep(time.Hour)
		equal(r, "the wakes while away", r.latest(watcher).Wakes, 0)

		watcher.Conn.Close(link.Goodbye)
		time.Sleep(time.Hour) // the table is unloaded
		ann = r.again(ann)
		ann.Join(protocol.Join{Table: "t"})
		time.Sleep(19 * time.Second)
		equal(r, "the wakes after 59 s", r.latest(ann).Wakes, 0)
		time.Sleep(time.Second)
		equal(r, "the wakes after 60 s", r.latest(ann).Wakes, 1)
	})
}

func TestTheComputersMoveDoesNotRaiseN(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		ann.Play(`"clock"`, 1)
		view := universetest.Await(ann, func(v protocol.View) bool { return r.read(v).Count == 1 })
		equal(r, "n", view.N, 1)
		equal(r, "the time", view.Time, game.Second)
	})
}

func TestViewsOnOthersAccountAreSpacedOut(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.sit("Bob")
		synctest.Wait()
		bob.Unread()
		for n := range int64(200) {
			started := time.Now()
			ann.Play(`"add"`, n+1)
			equal(r, "the wait for one's own view", time.Since(started), 0)
			time.Sleep(5 * time.Millisecond)
		}
		time.Sleep(time.Second)
		views := only[protocol.View](bob.Unread())
		if len(views) < 19 || len(views) > 21 {
			r.Fatalf("Bob got %d views in a second, want 20", len(views))
		}
		equal(r, "Bob's last count", r.read(views[len(views)-1]).Count, 200)
	}, func(c *universe.Config) { c.Games[0].ViewRate = 20 })
}

func TestAPatchedViewEqualsTheWholeOne(t *testing.T) {
	run(t, func(r *rig) {
		big := protocol.Join{Game: "counter", Table: "t", Settings: protocol.Settings{"players": "50", "computers": "30", "start": "3"}}
		ann, whole := r.register("Ann"), r.register("Whole")
		patched := r.connect().Register(protocol.Register{Name: "Patched", Patches: true})
		ann.Join(big)
		for round := range int64(2) { // the second round shows that a joined starts afresh
			whole.Join(protocol.Join{Table: "t", Watch: true})
			patched.Join(protocol.Join{Table: "t", Watch: true})
			text := universetest.Expect[protocol.View](patched).View
			universetest.Expect[protocol.View](whole)
			for n := range int64(10) {
				ann.Play(`"add"`, round*10+n+1)
				var err error
				text, err = universetest.Expect[protocol.View](patched).Patch.Apply(text)
				r.ok(err)
				equal(r, "the patched view", string(text), string(universetest.Expect[protocol.View](whole).View))
			}
		}
	})
}

func TestMailAndReasonsGiveNoOrdersToATerminal(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		ann.Play(`"bell"`, 1)
		equal(r, "the mail", universetest.Expect[protocol.Mail](ann).Text, "ring[2J ring")
		refused := r.refusal(ann, protocol.Move{Move: []byte("[\"\u009b2J\"]")}, protocol.BadMove)
		equal(r, "the reason", refused.Reason, `["2J"] is not a move in this game`)
	})
}

func TestACrowdPlaysInBeatsAndADeferredMoveWaitsForTheNextView(t *testing.T) {
	run(t, func(r *rig) {
		crowd := protocol.Join{Game: "counter", Table: "t", Settings: protocol.Settings{"players": "50"}}
		var worlds []*world
		for range 30 {
			worlds = append(worlds, r.register("Hero"))
			worlds[len(worlds)-1].Join(crowd)
		}
		ann := worlds[0]
		ann.Play(`"add"`, 1)
		synctest.Wait() // a move that comes before the table has caught up is in the same beat
		started := time.Now()
		ann.Play(`"add"`, 2)
		equal(r, "the wait for the next beat", time.Since(started), 25*time.Millisecond)
		started = time.Now()
		ann.Play(`"hold"`, 3)
		if took := time.Since(started); took < 150*time.Millisecond || took > 175*time.Millisecond {
			r.Fatalf("a deferred move was answered after %v", took)
		}
	}, func(c *universe.Config) { c.Games[0].ViewRate = 20 })
}

func TestMailWaitsForAViewOfItsEvent(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.sit("Bob")
		ann.Play(`"add"`, 1)
		time.Sleep(time.Second)
		bob.Unread()
		ann.Play(`"add"`, 2) // Bob's next view must now wait
		event := ann.Play(`"bell"`, 3).Event
		seen := int64(0)
		for message := bob.Next(); message.Type() != "mail"; message = bob.Next() {
			seen = message.(protocol.View).Event
		}
		equal(r, "the event of Bob's view when the mail came", seen, event)
	}, func(c *universe.Config) { c.Games[0].ViewRate = 20 })
}

func TestChatDoesNotOvertakeMail(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.sit("Bob")
		time.Sleep(time.Second)
		bob.Unread()
		ann.Play(`"add"`, 1) // Bob's next view must now wait
		ann.Play(`"bell"`, 2)
		ann.Send(protocol.Say{Text: "hello"})
		time.Sleep(time.Second)
		var types []string
		for _, message := range bob.Unread() {
			types = append(types, message.Type())
		}
		equal(r, "Bob's messages", strings.Join(types, " "), "view view mail said")
	}, func(c *universe.Config) { c.Games[0].ViewRate = 20 })
}

func TestARefusalSaysWhichRequestItAnswers(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		for _, m := range []protocol.Message{move("nonsense", 1), protocol.Join{}, protocol.Say{}, protocol.Fetch{}, protocol.Register{}} {
			ann.Send(m)
			equal(r, "the request", universetest.Expect[protocol.Refused](ann).Request, m.Type())
		}
	})
}
