package universe_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/protocol"
	"github.com/universe/universe/war"
)

// This file is about how tables treat people: waiting, returning, playing again and scoring.

func withLudoAndWar(c *universe.Config) {
	c.Games = append(c.Games, runner.Compiled(ludo.Game), runner.Compiled(war.Game))
}

// asking returns a join from a game's name and settings like "players=3".
func asking(name string, settings ...string) protocol.Join {
	join := protocol.Join{Game: name, Settings: protocol.Settings{}}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		join.Settings[key] = value
	}
	return join
}

// arrive registers a player, and returns them with the table that they joined.
func (r *rig) arrive(name string, join protocol.Join) (*world, string) {
	r.Helper()
	w := r.register(name)
	return w, w.Join(join).Table
}

func (r *rig) wait(span time.Duration) {
	time.Sleep(span)
	synctest.Wait()
}

// hears checks that a world's unread mail has each of some texts, once.
func (r *rig) hears(w *world, texts ...string) {
	r.Helper()
	synctest.Wait()
	all := fmt.Sprint(only[protocol.Mail](w.Unread()))
	for _, text := range texts {
		if strings.Count(all, text) != 1 {
			r.Fatalf("%s was not told %q just once, in %s", w.Welcome.Name, text, all)
		}
	}
}

func (r *rig) recorded(name, text string) int {
	r.Helper()
	synctest.Wait()
	var record strings.Builder
	r.ok(r.config.Store.Export(name, &record))
	return strings.Count(record.String(), text)
}

func (r *rig) tableOf(name string) string {
	r.Helper()
	synctest.Wait()
	players := r.Players()
	return players[slices.IndexFunc(players, func(p universe.Player) bool { return p.Name == name })].Table
}

var ludoForTwo = asking("ludo", "players=2", "autoroll=off")

func TestAReloadCostsNoTurn(t *testing.T) {
	run(t, func(r *rig) {
		ann, name := r.arrive("Ann", ludoForTwo)
		bob, _ := r.arrive("Bob", ludoForTwo)
		ann.Conn.Close(link.Goodbye)
		r.wait(table.Grace - time.Second)
		r.hears(bob, "Waiting up to 10 seconds for Ann")
		r.again(ann).Join(protocol.Join{Table: name})
		r.wait(5 * time.Second)
		r.hears(bob, "Ann is back")
		equal(r, "the moves and absences", r.recorded(name, `"move"`)+r.recorded(name, `"away"`), 0)
	}, withLudoAndWar)
}

func TestWhoeverReturnsIsToldWhatWasPlayedForThem(t *testing.T) {
	for _, test := range []struct {
		name    string
		join    protocol.Join
		away    time.Duration
		restart bool
		told    string
	}{
		{"after the wait", ludoForTwo, 12 * time.Second, false, "The computer "},
		{"after a restart", ludoForTwo, 12 * time.Second, true, "The computer "},
		{"the clock ends the wait", asking("war", "clock=3"), 4 * time.Second, false, "The computer played your "},
	} {
		t.Run(test.name, func(t *testing.T) {
			run(t, func(r *rig) {
				ann, name := r.arrive("Ann", test.join)
				r.arrive("Bob", test.join)
				ann.Conn.Close(link.Goodbye)
				if r.wait(test.away); test.restart {
					r.restart()
				}
				ann = r.again(ann)
				ann.Join(protocol.Join{Table: name})
				r.hears(ann, "made for you while you were away. "+test.told)
			}, withLudoAndWar)
		})
	}
}

func TestTimeStopsAtOnceWhenEverybodyHasDropped(t *testing.T) {
	run(t, func(r *rig) {
		ann, name := r.arrive("Ann", asking("war", "clock=3"))
		bob, _ := r.arrive("Bob", asking("war", "clock=3"))
		ann.Conn.Close(link.Goodbye)
		bob.Conn.Close(link.Goodbye)
		r.wait(20 * time.Second)
		equal(r, "the moves", r.recorded(name, `"move"`), 0)
	}, withLudoAndWar)
}

func TestAnIdleHostLosesTheRole(t *testing.T) {
	for name, addComputer := range map[string]string{"ludo": `{"do":"add-computer"}`, "war": `{"waitingRoom":"add-computer"}`} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r *rig) {
				ann, at := r.arrive("Ann", asking(name, "players=4"))
				r.wait(5 * time.Minute) // alone, she keeps nobody waiting
				bob, _ := r.arrive("Bob", asking(name, "players=4"))
				r.wait(20 * time.Second)
				ann.Send(protocol.Say{Text: "one moment"})
				r.wait(table.HostPatience - time.Second)
				r.refusal(bob, protocol.Move{Move: json.RawMessage(addComputer)}, protocol.BadMove)
				r.wait(2 * time.Second)
				r.hears(bob, "Ann is idle, so Bob is now the host")
				bob.Play(addComputer, 1)
				ann.Play(`{"waitingRoom":"here"}`, 1)
				equal(r, "Ann's returns", r.recorded(at, `"back"`), 1)
				r.wait(5 * time.Minute)
				bob.Play(addComputer, 2)
				equal(r, "Ann's returns, once the game has begun", r.recorded(at, `"back"`), 2)
			}, withLudoAndWar)
		})
	}
}

func TestAHostRemovesSomebodyForGood(t *testing.T) {
	for _, name := range []string{"ludo", "war"} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r *rig) {
				join := asking(name, "players=3")
				ann, at := r.arrive("Ann", join)
				bob, _ := r.arrive("Bob", join)
				r.refusal(bob, protocol.Move{Move: json.RawMessage(`{"waitingRoom":"remove","seat":0}`)}, protocol.BadMove)
				for _, seat := range []string{"0", "-1", "7", "null"} {
					r.refusal(ann, protocol.Move{Move: json.RawMessage(`{"waitingRoom":"remove","seat":` + seat + "}")}, protocol.BadMove)
				}
				ann.Play(`{"waitingRoom":"remove","seat":1}`, 1)
				equal(r, "the reason", universetest.Expect[protocol.Left](bob).Reason, "the host, Ann, has removed you from the waiting room")
				r.restart()
				r.again(ann).Join(join)
				bob = r.again(bob)
				r.refusal(bob, protocol.Join{Table: at}, protocol.NoRoom)
				bob.Join(join)
				r.wait(time.Minute)
				equal(r, "their sharing a table", r.tableOf("Bob") == r.tableOf("Ann"), false)
			}, withLudoAndWar)
		})
	}
}

func TestThoseWhoWaitWithOtherSettingsAreToldOfEachOther(t *testing.T) {
	run(t, func(r *rig) {
		ann, first := r.arrive("Ann", asking("ludo"))
		bob, second := r.arrive("Bob", asking("ludo", "rules=short"))
		r.arrive("Secret", protocol.Join{Game: "ludo", Private: true})
		r.arrive("Warrior", asking("war"))
		r.wait(time.Minute)
		r.hears(ann, "Also waiting", "Bob at "+second+" (rules=short)")
		r.hears(bob, "Also waiting", "Ann at "+first+" (the usual settings)")
		r.restart()
		ann, bob = r.again(ann), r.again(bob)
		ann.Join(protocol.Join{Table: first})
		bob.Join(protocol.Join{Table: second})
		r.wait(5 * time.Second)
		r.hears(ann, "Bob at "+second)
	}, withLudoAndWar)
}

func TestHalfFullRoomsMergeAfterARestart(t *testing.T) {
	for _, arranged := range []bool{false, true} {
		t.Run(fmt.Sprint("arranged ", arranged), func(t *testing.T) {
			run(t, func(r *rig) {
				join := asking("ludo", "players=3")
				ann, first := r.arrive("Ann", join)
				r.restart()
				bob, second := r.arrive("Bob", join)
				cy, _ := r.arrive("Cy", join)
				want, moved := first, cy
				if arranged { // Bob keeps his colour, so it is Ann who moves
					bob.Play(`{"do":"colour","colour":"blue"}`, 1)
				}
				if ann = r.again(ann); arranged {
					want, moved = second, ann
				}
				ann.Join(protocol.Join{Table: first})
				r.wait(4 * time.Second)
				r.hears(moved, "moved to "+want)
				tables := r.Tables()
				equal(r, "the tables", len(tables), 1)
				equal(r, "the table", fmt.Sprint(tables[0].Table, tables[0].Status, tables[0].Present), fmt.Sprint(want, protocol.Playing, 3))
			}, withLudoAndWar)
		})
	}
}

func TestAPrivateTableIsFoundOnlyByItsCode(t *testing.T) {
	run(t, func(r *rig) {
		ann, code := r.arrive("Ann", protocol.Join{Game: "counter", Private: true})
		equal(r, "the code's length", len(code), 6)
		r.hears(ann, "code, "+code)
		r.restart()
		ann = r.again(ann)
		equal(r, "the owner's list", r.lobby(ann).Tables[0].Table, code)
		ann.Join(protocol.Join{Table: code})
		bob := r.register("Bob")
		equal(r, "a stranger's list", len(r.lobby(bob).Tables), 0)
		equal(r, "the teacher's list", r.Tables()[0].Private, true)
		equal(r, "placing a stranger", bob.Join(anyCounter).Table == code, false)
		equal(r, "joining by the code", bob.Join(protocol.Join{Table: " " + strings.ToLower(code)}), protocol.Joined{Table: code, Game: "counter", Seat: 1, Private: true})
		ann.Play(`"win"`, 1)
		equal(r, "the rematch's privacy", ann.Join(protocol.Join{Again: true}).Private, true)
		equal(r, "the tables that a stranger sees", len(r.lobby(r.register("Cy")).Tables), 1)
	})
}

func TestARematchSaysWhoHasAskedAndWhoHasGone(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob, cy := r.sit("Ann"), r.sit("Bob"), r.sit("Cy")
		ann.Play(`"win"`, 1)
		cy.Send(protocol.Leave{})
		ann.Join(protocol.Join{Again: true})
		r.wait(5 * time.Second)
		r.hears(bob, "Ann wants to play again")
		r.hears(ann, "Cy has gone", "Bob has been asked")
		bob.Conn.Close(link.Goodbye)
		r.wait(5 * time.Second)
		r.hears(ann, "Bob has gone")
	})
}

func TestARematchHoldsTheSeatOfALoserWhoWasDisconnected(t *testing.T) {
	run(t, func(r *rig) {
		join := asking("war", "cards=1", "clock=1", "rounds=50")
		ann, first := r.arrive("Ann", join)
		bob, _ := r.arrive("Bob", join)
		if result := universetest.Await(ann, func(v protocol.View) bool { return v.Result != nil }).Result; !result.Scores[0].Won {
			ann, bob = bob, ann
		}
		universetest.Expect[protocol.Done](bob)
		stranger := r.register("Cy")
		again := protocol.Join{Table: first, Again: true}
		r.refusal(stranger, again, protocol.NoRoom)
		next := ann.Join(again).Table
		r.restart()
		r.again(ann).Join(protocol.Join{Table: next})
		stranger, bob = r.again(stranger), r.again(bob)
		hasRoom := func(w *world) bool {
			return slices.ContainsFunc(r.lobby(w).Tables, func(t protocol.Table) bool { return t.Table == next && t.Room })
		}
		equal(r, "room for a stranger", hasRoom(stranger), false)
		equal(r, "room for the loser", hasRoom(bob), true)
		r.refusal(stranger, again, protocol.NoRoom)
		r.refusal(stranger, protocol.Join{Table: next}, protocol.NoRoom)
		r.refusal(stranger, protocol.Join{Table: next, Seat: new(game.Seat(1))}, protocol.NoSeat)
		stranger.Join(join)
		r.wait(30 * time.Second)
		equal(r, "placing or merging the stranger", r.tableOf("Cy") == next, false)
		equal(r, "the loser's table", bob.Join(again).Table, next)
	}, withLudoAndWar)
}

func TestResigningEarnsNothing(t *testing.T) {
	for _, returns := range []bool{false, true} {
		t.Run(fmt.Sprint("returning ", returns), func(t *testing.T) {
			run(t, func(r *rig) {
				join := asking("ludo", "players=3", "quick=1", "turn-seconds=1", "pace=100")
				ann, name := r.arrive("Ann", join)
				bob, _ := r.arrive("Bob", join)
				r.arrive("Cy", join)
				ann.Send(protocol.Leave{Resign: true})
				if returns {
					ann.Join(protocol.Join{Table: name})
				}
				universetest.Await(bob, func(v protocol.View) bool { return v.Result != nil })
				scores := r.lobby(r.register("Di")).Scores
				equal(r, "the players with a score", len(scores), 2)
				equal(r, "a score for Ann", strings.Contains(fmt.Sprint(scores), "Ann"), false)
			}, withLudoAndWar)
		})
	}
}

func TestBotsHaveHighScoresOfTheirOwn(t *testing.T) {
	run(t, func(r *rig) {
		bot := r.connect().Register(protocol.Register{Name: "Robo", Bot: true})
		for _, w := range []*world{bot, r.register("Ann")} {
			w.Join(counterWith("computers", "1"))
			w.Play(`"win"`, 1)
		}
		r.restart()
		lobby := r.lobby(r.again(bot))
		equal(r, "people and bots", fmt.Sprint(lobby.Scores, lobby.BotScores), "[{counter Ann 0 1 1}] [{counter Robo 0 1 1}]")
	})
}

func TestAbandonedTablesAreIdleAndFew(t *testing.T) {
	run(t, func(r *rig) {
		var first *world
		for i := range 12 {
			w, _ := r.arrive(fmt.Sprint("P", i), counterWith("computers", "3"))
			if w.Send(protocol.Leave{}); i == 0 {
				first = w
			}
			r.wait(time.Second)
		}
		r.arrive("Ann", counterWith("computers", "3"))
		statuses := func(w *world) (all string) {
			for _, line := range r.lobby(w).Tables {
				all += string(line.Status) + " "
			}
			return all
		}
		equal(r, "a newcomer's lobby", statuses(r.register("Bob")), "playing idle idle idle idle idle ")
		equal(r, "the oldest table, for its player", r.lobby(first).Tables[0].Table, "counter-1")
		r.restart()
		equal(r, "the lobby after a restart", statuses(r.register("Cy")), "idle idle idle idle idle ")
	})
}
