package universe_test

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestNobodySeesAMoveBeforeItIsCommitted(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.sit("Bob")
		synctest.Wait()
		ann.Unread()
		bob.Unread()
		r.delay.Store(int64(30 * time.Millisecond))
		ann.Send(move("add", 1))
		synctest.Wait()
		// Neither a repeat, a refusal nor a spectator's first view may give it away.
		ann.Send(move("add", 1))
		bob.Send(move("nonsense", 1))
		time.Sleep(29 * time.Millisecond)
		equal(r, "the messages before the commit", len(ann.Unread())+len(bob.Unread()), 0)
		time.Sleep(time.Millisecond)
		equal(r, "the count after it", r.latest(bob).Count, 1)
	})
}

func TestATableRunsAheadOfASlowDisk(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		r.delay.Store(int64(30 * time.Millisecond))
		started := time.Now()
		for n := range int64(100) {
			ann.Send(move("add", n+1))
			time.Sleep(time.Millisecond)
		}
		universetest.Await(ann, func(v protocol.View) bool { return v.N == 100 })
		// The last move waits for the commit that is under way, and then for its own.
		if took := time.Since(started); took > 160*time.Millisecond {
			r.Fatalf("100 moves in 100 ms were answered after %v", took)
		}
	})
}

func TestATableGoesOnAfterARestart(t *testing.T) {
	run(t, func(r *rig) {
		ann, _ := r.sit("Ann"), r.sit("Bob")
		before := r.read(ann.Play(`"add"`, 7))
		r.restart()
		ann = r.again(ann)
		equal(r, "n", ann.Join(protocol.Join{Table: "t", Seat: new(game.Seat(0))}).N, 7)
		after := r.latest(ann)
		equal(r, "the luck", after.Luck, before.Luck)
		equal(r, "who is present", [2]bool(after.Present), [2]bool{true, false})
	})
}

func TestAFullDiskRefusesMovesUntilThereIsRoom(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob, cy := r.sit("Ann"), r.sit("Bob"), r.register("Cy")
		ann.Play(`"add"`, 1)
		r.delay.Store(int64(10 * time.Millisecond))
		r.failing.Store(true)
		ann.Send(move("add", 2))
		ann.Send(move("dismiss", 3))
		for n := range int64(2) {
			refused := r.refused(ann, protocol.NotSaved)
			equal(r, "the refused n", *refused.N, n+2)
			equal(r, "naming the cause", strings.Contains(refused.Reason, "disk is full"), true)
		}
		r.refusal(cy, protocol.Join{Table: "t"}, protocol.NotSaved)
		r.refusal(cy, protocol.Join{Game: "counter"}, protocol.NotSaved)
		r.refusal(bob, protocol.Leave{Resign: true}, protocol.NotSaved)
		r.refusal(r.connect(), protocol.Register{Protocol: 1, Name: "Di"}, protocol.NotSaved)
		cy.Join(protocol.Join{Table: "t", Watch: true})
		time.Sleep(time.Minute)
		for _, view := range only[protocol.View](bob.Unread()) {
			equal(r, "a count that Bob saw", r.read(view).Count <= 1, true)
		}

		r.failing.Store(false)
		view := r.read(ann.Play(`"add"`, 4))
		equal(r, "the count", view.Count, 2)
		equal(r, "the players", strings.Join(view.Names, ","), "Ann,Bob")
		equal(r, "Cy's seat", cy.Join(protocol.Join{Table: "t"}).Seat, 2)
		bob.Play(`"add"`, 1)
		equal(r, "Di's name", r.register("Di").Welcome.Name, "Di")
	})
}

func TestAPanicCostsOnlyItsMove(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.sit("Bob")
		for i, bad := range []string{"panic", "poison", "panic"} { // in a handler, and in a view
			n := int64(2 * i)
			ann.Play(`"add"`, n+1)
			equal(r, "the refused n", *r.refusal(ann, move(bad, n+2), protocol.TableBroken).N, n+2)
			view := r.latest(bob)
			equal(r, "the count", view.Count, i+1)
			equal(r, "who is present", [2]bool(view.Present), [2]bool{true, true})
		}
	})
}

func TestASecondPanicSetsTheTableAsideUntilARestart(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.sit("Bob")
		ann.Play(`"add"`, 1)
		r.refusal(ann, move("panic", 2), protocol.TableBroken)
		r.refusal(ann, move("panic", 3), protocol.TableBroken)
		equal(r, "telling Bob why", strings.Contains(universetest.Expect[protocol.Left](bob).Reason, "set aside"), true)
		equal(r, "the status", r.lobby(bob).Tables[0].Status, protocol.Broken)
		r.refusal(bob, protocol.Join{Table: "t"}, protocol.TableBroken)

		r.restart()
		bob = r.again(bob)
		bob.Join(protocol.Join{Table: "t"})
		equal(r, "the count", r.latest(bob).Count, 1)
		equal(r, "the status", r.stored("t").Status, protocol.Waiting)
	})
}

func TestAHandlerThatNeverReturnsHangsOnlyItsTable(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob, cy := r.sit("Ann"), r.sit("Bob"), r.register("Cy")
		cy.Join(anyCounter)
		ann.Send(move("hang", 1))
		started := time.Now()
		cy.Play(`"add"`, 1)
		equal(r, "the other table's wait", time.Since(started), 0)
		equal(r, "telling Bob why", strings.Contains(universetest.Expect[protocol.Left](bob).Reason, "did not answer"), true)
		equal(r, "the status", r.stored("t").Status, protocol.Broken)
		bob.Join(anyCounter)

		cy.Send(move("hang", 2))
		synctest.Wait()
		started = time.Now()
		r.Close()
		if took := time.Since(started); took > 6*time.Second {
			r.Fatalf("shutting down took %v", took)
		}
	})
}

func TestATableThatHangsAsItOpensIsNotOpenedAgain(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.register("Ann")
		for _, name := range []string{"", "t"} {
			started := time.Now()
			r.refusal(ann, protocol.Join{Game: "counter", Table: name, Settings: protocol.Settings{"start": "99"}}, protocol.TableBroken)
			equal(r, "giving up in time", time.Since(started) <= 15*time.Second, true)
		}
		ann.Join(protocol.Join{Game: "counter", Table: "t"})
	})
}

func TestChatIsAnsweredWhileTheDiskIsFull(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.sit("Bob")
		r.failing.Store(true)
		bob.Conn.Close(link.Goodbye)
		synctest.Wait()
		r.refusal(ann, protocol.Say{Text: "hello"}, protocol.NotSaved)
	})
}

func TestADamagedRecordCostsOnlyItsTable(t *testing.T) {
	for name, damage := range map[string]string{
		"garbage":         `UPDATE events SET lines = 'garbage' WHERE id = (SELECT max(id) FROM events WHERE table_id = 1)`,
		"an illegal move": `UPDATE events SET lines = replace(lines, 'add', 'sub') WHERE table_id = 1`,
		"a missing row":   `DELETE FROM events WHERE id = (SELECT min(id) FROM events WHERE table_id = 1)`,
		"a loop":          `UPDATE events SET previous = id WHERE table_id = 1`,
		"the header":      `UPDATE tables SET header = '' WHERE id = 1`,
		"the details":     `UPDATE tables SET details = '{' WHERE id = 1`,
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r *rig) {
				ann, bob := r.register("Ann"), r.register("Bob")
				damaged := ann.Join(anyCounter).Table
				bob.Join(protocol.Join{Game: "counter", Table: "sound"})
				ann.Play(`"add"`, 1)
				bob.Play(`"add"`, 1)
				r.Close()
				db, err := sql.Open("sqlite", filepath.Join(r.config.Store.Dir(), "universe.db"))
				r.ok(err)
				_, err = db.Exec(damage)
				r.ok(err)
				r.ok(db.Close())

				r.restart()
				ann, bob = r.again(ann), r.again(bob)
				equal(r, "n at the sound table", bob.Join(protocol.Join{Table: "sound"}).N, 1)
				r.refusal(ann, protocol.Join{Table: damaged}, protocol.TableBroken)
				equal(r, "the status", r.stored(damaged).Status, protocol.Broken)
				equal(r, "n at a fresh table", ann.Join(anyCounter).N, 0)
			})
		})
	}
}

func TestEditedRulesGiveAFreshTableAndOneSentence(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.register("Ann")
		old := ann.Join(anyCounter).Table
		r.Close()
		r.config.Games = variant(func(g *counterDeclaration) { g.Rules.Draft = "second" })
		r.restart()
		ann = r.again(ann)
		equal(r, "returning to the old table", ann.Join(anyCounter).Table == old, false)
		news := universetest.Await(ann, func(m protocol.Mail) bool { return strings.Contains(m.Text, old) })
		equal(r, "saying why", strings.Contains(news.Text, "edited"), true)
	}, offering(func(g *counterDeclaration) { g.Rules.Draft = "first" }))
}

func TestASlowJoinSaysThatItIsLoading(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.register("Ann")
		r.delay.Store(int64(time.Second))
		ann.Send(protocol.Join{Game: "counter", Table: "t"})
		equal(r, "the first message", ann.Next(), protocol.Message(protocol.Loading{Table: "t"}))
		equal(r, "the second", ann.Next().Type(), "joined")
	})
}
