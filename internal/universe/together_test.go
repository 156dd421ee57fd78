package universe_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/classroom"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/war"
)

// sendEveryone sends the class to the counter game, and returns its first table.
func (r *rig) sendEveryone(given map[string]string) string {
	r.Helper()
	sent, err := r.SendEveryone("counter", given)
	r.ok(err)
	return sent.Tables[0]
}

// openLobby has a world ask for the lobby, as ours do first. It returns where that took it, and why.
func (r *rig) openLobby(w *world, then ...protocol.Message) (at protocol.Joined, why string) {
	w.Send(protocol.List{})
	for _, m := range then {
		w.Send(m)
	}
	synctest.Wait()
	for _, message := range w.Unread() {
		switch m := message.(type) {
		case protocol.Joined:
			at = m
		case protocol.Said:
			why = m.Text
		case protocol.Refused:
			r.Fatalf("refused: %s", m.Reason)
		}
	}
	return at, why
}

func TestALatecomerTakesAComputersSeatAndTheNextWatches(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.register("Ann")
		name := r.sendEveryone(nil)
		r.restart()
		equal(r, "what the class is doing", r.Doing() != "", true)
		bob := r.register("Bob")
		at, why := r.openLobby(bob, anyCounter)
		equal(r, "Bob's place", at, protocol.Joined{Table: name, Game: "counter", Seat: 1})
		equal(r, "telling Bob why", strings.Contains(why, "computer's seat"), true)
		equal(r, "the name at the seat", r.read(bob.Play(`"add"`, 1)).Names[1], "Bob")

		at, why = r.openLobby(r.register("Cleo"))
		equal(r, "Cleo's seat", at.Seat, game.Spectator)
		equal(r, "telling Cleo why", strings.Contains(why, "watching "+name), true)

		r.restart()
		for seat, w := range []*world{ann, bob} {
			at, _ = r.openLobby(r.again(w))
			equal(r, "the seat after a restart", at.Seat, game.Seat(seat))
		}
	})
}

func TestALatecomerTakesAFreeSeatFirst(t *testing.T) {
	crowd := offering(func(g *counterDeclaration) { g.Seats, g.Settings = 0, g.Settings[1:] })
	run(t, func(r *rig) {
		r.register("Ann")
		name := r.sendEveryone(map[string]string{"computers": "1"})
		at, _ := r.openLobby(r.register("Bob"))
		equal(r, "Bob's place", at, protocol.Joined{Table: name, Game: "counter", Seat: 2})
	}, crowd)
}

func TestSomebodyWhoWasAwayFollowsTheClassUntilTheyChooseToLeave(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		name := r.sendEveryone(nil)
		backToOldSeat := protocol.Join{Table: "t", Seat: new(game.Seat(0))}
		ann = r.again(ann)
		at, why := r.openLobby(ann, backToOldSeat)
		equal(r, "her table", at.Table, name)
		equal(r, "telling her why", strings.Contains(why, "The class is playing"), true)

		ann.Send(protocol.Leave{})
		universetest.Expect[protocol.Left](ann)
		synctest.Wait()
		r.restart()
		at, why = r.openLobby(r.again(ann), backToOldSeat)
		equal(r, "her table after leaving", at.Table+why, "t")
	})
}

func TestLatecomersFollowARestartedTable(t *testing.T) {
	run(t, func(r *rig) {
		r.register("Ann")
		away := r.register("Bob")
		name := r.sendEveryone(nil)
		away.Conn.Close(link.Goodbye)
		synctest.Wait()
		next, err := r.RestartTable(name)
		r.ok(err)
		for _, w := range []*world{r.again(away), r.register("Cleo")} {
			at, _ := r.openLobby(w)
			equal(r, w.Welcome.Name+"'s table", at.Table, next)
		}
	})
}

func TestNobodyIsTakenToAGameThatTheClassHasLeft(t *testing.T) {
	for name, end := range map[string]func(r *rig, table string){
		"freed":     func(r *rig, _ string) { r.Free() },
		"ended":     func(r *rig, _ string) { r.ok(r.EndClass(true)) },
		"closed":    func(r *rig, table string) { r.ok(r.CloseTable(table)) },
		"next week": func(*rig, string) { time.Sleep(classroom.LongestSending + time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r *rig) {
				r.register("Ann")
				table := r.sendEveryone(nil)
				r.restart()
				end(r, table)
				r.restart()
				at, why := r.openLobby(r.register("Bob"))
				equal(r, "his table, its reason and the class's game", at.Table+why+r.Doing(), "")
			})
		})
	}
}

func TestSendingEveryoneLeavesTheOldTablesPaused(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.register("Bob")
		bob.Join(protocol.Join{Game: "counter", Table: "u"})
		r.ok(r.EndClass(true))
		name := r.sendEveryone(nil)
		r.restart()
		paused := func() (names string) {
			for _, table := range r.Tables() {
				if table.Status == protocol.Paused {
					names += table.Table
				}
			}
			return names
		}
		equal(r, "the paused tables", paused(), "ut")
		ann = r.again(ann)
		ann.Join(protocol.Join{Table: name})
		ann.Play(`"add"`, 1)
		ann.Join(protocol.Join{Table: "t"})
		r.refusal(ann, move("add", 1), protocol.TablePaused)

		r.ok(r.PauseTable("t", false))
		ann.Play(`"add"`, 2)
		equal(r, "those paused after resuming one", paused(), "u")
		r.ok(r.EndClass(false))
		equal(r, "those paused after resuming all", paused(), "")
	})
}

func TestALatecomerPlaysOnFromWhereTheComputerWas(t *testing.T) {
	for _, g := range []*runner.Game{runner.Compiled(ludo.Game), runner.Compiled(war.Game)} {
		t.Run(g.Name, func(t *testing.T) {
			run(t, func(r *rig) {
				r.register("Ann")
				sent, err := r.SendEveryone(g.Name, nil)
				r.ok(err)
				time.Sleep(5 * time.Second)
				bob := r.register("Bob")
				bob.Send(protocol.List{})
				view := universetest.Expect[protocol.View](bob)
				equal(r, "a computer is in the view", strings.Contains(string(view.View), "Computer") || strings.Contains(string(view.View), "strategy"), false)

				// Nobody presses a key, so the turn clocks play the game to its end.
				for end := time.Now().Add(24 * time.Hour); !r.stored(sent.Tables[0]).IsFinished() && time.Now().Before(end); bob.Unread() {
					time.Sleep(time.Minute)
				}
				bob.Send(protocol.Join{Again: true})
				universetest.Expect[protocol.Joined](bob)
				equal(r, "the players at the rematch", strings.Join(r.stored(sent.Tables[0]+"~2").Players, ","), "Bob")
			}, func(c *universe.Config) { c.Games = runner.List{g} })
		})
	}
}

// quietConn is a link whose pings have had no answer for a while.
type quietConn struct{ link.Conn }

func (quietConn) RoundTrip() time.Duration { return 7 * time.Second }

func TestTheTeacherSeesWhoseLinkIsQuiet(t *testing.T) {
	run(t, func(r *rig) {
		r.register("Ann")
		near, far := link.Pipe()
		go r.Serve(quietConn{far}, universe.Peer{})
		universetest.Dial(r.T, func(context.Context) (link.Conn, error) { return near, nil }).Register(protocol.Register{Name: "Bob"})
		equal(r, "how long Ann has been quiet", r.Players()[0].Quiet, 0)
		equal(r, "how long Bob has been quiet", r.Players()[1].Quiet, 7*time.Second)
	})
}
