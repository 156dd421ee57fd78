package universe_test

import (
	"bufio"
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

var anyCounter = protocol.Join{Game: "counter"}

func counterWith(name, value string) protocol.Join {
	return protocol.Join{Game: "counter", Settings: protocol.Settings{name: value}}
}

func TestAClassThatJoinsAtOnceFillsTables(t *testing.T) {
	run(t, func(r *rig) {
		var class []*world
		for i := range 30 {
			class = append(class, r.register(fmt.Sprint("P", i)))
		}
		r.delay.Store(int64(30 * time.Millisecond))
		for _, w := range class {
			w.Send(anyCounter)
		}
		sizes := map[string]int{}
		for _, w := range class {
			sizes[universetest.Expect[protocol.Joined](w).Table]++
		}
		equal(r, "the number of tables", len(sizes), 8)
		seeds := map[string]bool{}
		for name := range sizes {
			record, err := r.config.Store.Record(r.stored(name).ID)
			r.ok(err)
			line, err := bufio.NewReader(record).ReadBytes('\n')
			r.ok(err)
			header, err := match.ParseHeader(line)
			r.ok(err)
			seeds[header.Seed] = true
		}
		equal(r, "the number of seeds", len(seeds), 8)
	})
}

func TestPlacement(t *testing.T) {
	run(t, func(r *rig) {
		r.sit("Named")
		ann := r.register("Ann")
		first := ann.Join(anyCounter).Table
		equal(r, "a named table's use", first == "t", false)
		equal(r, "the table with the defaults spelt out", r.register("Bob").Join(protocol.Join{Game: " Counter", Settings: protocol.Settings{"Players": " 4"}}).Table, first)
		cy := r.register("Cy")
		other := cy.Join(counterWith("start", "5")).Table
		equal(r, "sharing across settings", other == first, false)

		cy.Send(protocol.Leave{})
		universetest.Expect[protocol.Left](cy)
		synctest.Wait()
		equal(r, "placing at an empty table", r.register("Di").Join(counterWith("start", "5")).Table == other, false)
		equal(r, "the player's own table", cy.Join(counterWith("start", "5")).Table, other)

		watcher := r.register("Wat").Join(protocol.Join{Game: "counter", Watch: true})
		equal(r, "the watcher's place", watcher, protocol.Joined{Table: first, Game: "counter", Seat: game.Spectator})
	})
}

func TestNobodyIsPlacedWithTheAbsentOrAtAPausedTable(t *testing.T) {
	run(t, func(r *rig) {
		gone, ann := r.register("Gone"), r.register("Ann")
		first := gone.Join(anyCounter).Table
		r.register("Wat").Join(protocol.Join{Table: first, Watch: true})
		gone.Conn.Close(link.Goodbye)
		synctest.Wait()
		second := ann.Join(anyCounter).Table
		equal(r, "placing with a spectator alone", second == first, false)
		r.ok(r.PauseTable(second, true))
		equal(r, "placing at a paused table", r.register("Bob").Join(anyCounter).Table == second, false)
	})
}

func TestARematchKeepsSeatsForTheOldCompanyForAWhile(t *testing.T) {
	run(t, func(r *rig) {
		pair := protocol.Join{Game: "counter", Settings: protocol.Settings{"players": "2", "start": "7"}}
		ann, bob := r.register("Ann"), r.register("Bob")
		ann.Join(pair)
		bob.Join(pair)
		ann.Play(`"win"`, 1)
		next := ann.Join(protocol.Join{Again: true}).Table
		equal(r, "a stranger taking Bob's seat", r.register("Cy").Join(pair).Table == next, false)
		time.Sleep(2 * time.Minute)
		equal(r, "the table of a later stranger", r.register("Di").Join(pair).Table, next)
	})
}

func TestARefusedJoinChangesNothing(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.register("Bob")
		bob.Join(protocol.Join{Game: "counter", Table: "Full", Settings: protocol.Settings{"players": "2", "computers": "1"}})
		for code, joins := range map[protocol.Code][]protocol.Join{
			protocol.NoGame:      {{}, {Game: "chess"}},
			protocol.NoTable:     {{Table: "nowhere"}, {Game: "counter", Table: "nowhere", Seat: new(game.Seat(0))}, {Table: "nowhere", Again: true}},
			protocol.NoRoom:      {{Table: "full"}},
			protocol.NoSeat:      {{Table: "full", Seat: new(game.Seat(0))}, {Table: "full", Seat: new(game.Seat(1))}, {Table: "t", Seat: new(game.Seat(1))}},
			protocol.NotOver:     {{Table: "t", Again: true}},
			protocol.BadName:     {{Game: "counter", Table: "a/b"}, {Game: "counter", Table: "t~2"}, {Game: "counter", Table: strings.Repeat("x", 41)}},
			protocol.BadSettings: {counterWith("size", "1"), counterWith("start", "101"), counterWith("start", "13"), counterWith("computers", "5")},
		} {
			for _, join := range joins {
				r.refusal(ann, join, code)
			}
		}
		equal(r, "the count", r.read(ann.Play(`"add"`, 1)).Count, 1)
		equal(r, "the number of tables", len(r.lobby(bob).Tables), 2)
	})
}

func TestComputersSitAfterTheOpenerOrInTheirPlace(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.register("Ann"), r.register("Bob")
		equal(r, "the opener's seat", ann.Join(counterWith("computers", "3")).Seat, 0)
		equal(r, "the opener's seat at a full table", bob.Join(counterWith("computers", "4")).Seat, game.Spectator)
		time.Sleep(10 * time.Second)
		view := r.latest(bob)
		equal(r, "the players", strings.Join(view.Names, ","), "Computer 1,Computer 2,Computer 3,Computer 4")
		equal(r, "the computers' count", view.Count, 3)
	})
}

func TestLeavingKeepsTheSeatAndResigningGivesItUp(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.sit("Bob")
		ann.Play(`"add"`, 5)
		ann.Send(protocol.Leave{})
		universetest.Expect[protocol.Left](ann)
		equal(r, "Ann's presence", r.latest(bob).Present[0], false)
		r.refusal(ann, move("add", 6), protocol.NoSeat)
		equal(r, "Ann's seat in the lobby", *r.lobby(ann).Tables[0].Seat, 0)
		equal(r, "n", ann.Join(protocol.Join{Table: "T", Seat: new(game.Seat(0))}).N, 5)

		ann.Send(protocol.Leave{Resign: true})
		universetest.Expect[protocol.Left](ann)
		line := r.lobby(ann).Tables[0]
		equal(r, "a seat in the lobby", line.Seat, nil)
		equal(r, "the players", strings.Join(line.Players, ","), "Bob")
		r.refusal(ann, protocol.Join{Table: "t", Seat: new(game.Seat(0))}, protocol.NoSeat)
		equal(r, "the seat on rejoining", ann.Join(protocol.Join{Table: "t"}).Seat, 0)
	})
}

func TestAllWhoAskAgainShareOneSuccessor(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.register("Ann"), r.register("Bob")
		seeded := counterWith("seed", "1")
		first := ann.Join(seeded).Table
		bob.Join(seeded)
		ann.Play(`"win"`, 1)
		r.refusal(bob, move("add", 1), protocol.TableOver)
		r.refusal(r.register("Late"), protocol.Join{Table: first}, protocol.TableOver)

		next := ann.Join(protocol.Join{Table: first, Again: true}).Table
		r.restart()
		ann, bob = r.again(ann), r.again(bob)
		equal(r, "the seat after the end", bob.Join(protocol.Join{Table: first, Seat: new(game.Seat(1))}).Seat, 1)
		equal(r, "the result", universetest.Expect[protocol.View](bob).Result.Text, "Won.")
		equal(r, "Bob's table", bob.Join(protocol.Join{Again: true}).Table, next)
		equal(r, "the rematch's count", r.latest(bob).Count, 7)
		equal(r, "the successor's seed", r.stored(next).Settings["seed"], "")
		equal(r, "a newcomer's table", r.register("Cy").Join(counterWith("start", "7")).Table, next)

		bob.Play(`"win"`, 1)
		equal(r, "the table for one who missed a round", ann.Join(protocol.Join{Table: first, Again: true}).Table, first+"~3")
	})
}

func TestTheLobbyFollowsTablesAndScores(t *testing.T) {
	run(t, func(r *rig) {
		looker := r.register("Looker")
		equal(r, "the tables at first", len(r.lobby(looker).Tables), 0)
		ann := r.sit("Ann")
		line := universetest.Await(looker, func(l protocol.Tables) bool { return len(l.Tables) == 1 }).Tables[0]
		if line.Table != "t" || line.Status != protocol.Waiting || !line.Room || line.Present != 1 || line.Players[0] != "Ann" {
			r.Fatalf("the line is %+v", line)
		}
		ann.Play(`"add"`, 1)
		ann.Play(`"win"`, 2)
		cheat := r.register("Cheat")
		cheat.Join(counterWith("seed", "lucky"))
		cheat.Play(`"win"`, 1)
		r.restart()
		lobby := r.lobby(r.again(looker))
		equal(r, "the chosen seed", lobby.Tables[0].Settings["seed"], "lucky")
		equal(r, "the status", lobby.Tables[1].Status, protocol.Over)
		equal(r, "the scores", fmt.Sprint(lobby.Scores), "[{counter Ann 1 1 1}]")
	})
}

func TestOnlyAFinishedRecordIsPublicAndItHoldsNoToken(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		r.refusal(ann, protocol.Fetch{Table: "t"}, protocol.NotOver)
		r.refusal(ann, protocol.Fetch{Table: "u"}, protocol.NoTable)
		ann.Play(`"win"`, 1)
		ann.Send(protocol.Fetch{Table: "t"})
		text := universetest.Expect[protocol.Record](ann).Text
		if strings.Contains(text, ann.Welcome.Token) || strings.Contains(text, ann.Welcome.Code) {
			r.Fatalf("the record holds a secret:\n%s", text)
		}
		file, err := runner.Read(r.Games(), strings.NewReader(text))
		r.ok(err)
		equal(r, "the result", file.End.Result.Text, "Won.")
	})
}

func TestAnImportedGameIsClaimedAndPlayedOn(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.sit("Bob")
		luck := r.read(ann.Play(`"add"`, 3)).Luck
		bob.Conn.Close(link.Goodbye)
		var exported bytes.Buffer
		r.ok(r.config.Store.Export("t", &exported))
		file, err := runner.Read(r.Games(), &exported)
		r.ok(err)
		name, err := r.Import(file)
		r.ok(err)

		cy := r.register("Cy")
		equal(r, "the seat and n", cy.Join(protocol.Join{Table: name, Seat: new(game.Seat(0))}), protocol.Joined{Table: name, Game: "counter", N: 3})
		equal(r, "the luck", r.latest(cy).Luck, luck)
		r.refusal(ann, protocol.Join{Table: name, Seat: new(game.Seat(0))}, protocol.NoSeat)
		equal(r, "the unclaimed seats", fmt.Sprint(r.stored(name).Unclaimed), "[{1 Bob}]")
		equal(r, "a namesake's seat", r.again(bob).Join(protocol.Join{Table: name}).Seat, 1)
		cy.Play(`"win"`, 4)
		equal(r, "the scores earned", len(r.lobby(cy).Scores), 0)
	})
}
