package universe_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/lobby"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestABadMessageIsRefusedAndTheWorldGoesOn(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		for frame, code := range map[string]protocol.Code{
			``: protocol.BadMessage, `{"type":`: protocol.BadMessage, `[]`: protocol.BadMessage, `null`: protocol.BadMessage,
			`{}`: protocol.BadMessage, `{"type":7}`: protocol.BadMessage, `{"type":"dance"}`: protocol.BadMessage,
			`{"type":"welcome"}`: protocol.BadMessage, `{"type":"move"}`: protocol.BadMessage,
			`{"type":"move","move":"add","n":1.5}`:                                               protocol.BadMessage,
			`{"type":"join","game":"counter","settings":{"start":[]}}`:                           protocol.BadMessage,
			`{"type":"move","move":"add","n":9007199254740992}`:                                  protocol.BadMessage,
			`{"type":"register","protocol":1,"name":"Again"}`:                                    protocol.BadMessage,
			"{\"type\":\"move\",\"move\":\"\xff\"}":                                              protocol.BadMessage,
			`{"type":"say","text":"` + strings.Repeat("x", 301) + `"}`:                           protocol.OverLimit,
			`{"type":"move","move":"` + strings.Repeat("x", link.LargestFromWorld) + `"}`:        protocol.OverLimit,
			`{"type":"move","move":` + strings.Repeat("[", 100) + strings.Repeat("]", 100) + `}`: protocol.OverLimit,
			`{"type":"move","move":"` + strings.Repeat(`[\"`, 200) + `"}`:                        protocol.BadMove,
		} {
			r.ok(ann.Conn.Write([]byte(frame)))
			r.refused(ann, code)
		}
		r.ok(ann.Conn.Write([]byte(`{"colour":"red","n":1,"move":"add","table":"T","type":"move"}`)))
		equal(r, "the count", r.latest(ann).Count, 1)
	})
}

func TestAWorldMustRegisterFirstAndSoon(t *testing.T) {
	run(t, func(r *rig) {
		w, ann := r.connect(), r.register("Ann")
		w.Send(protocol.Identify{})
		equal(r, "the universe", universetest.Expect[protocol.Identity](w).Universe, ann.Welcome.Universe)
		r.refusal(w, anyCounter, protocol.Unregistered)
		r.refusal(w, protocol.Register{Protocol: 2, Name: "Bob"}, protocol.BadProtocol)
		started := time.Now()
		_ = w.Closed()
		equal(r, "the time allowed", time.Since(started), 10*time.Second)
		ann.Join(anyCounter)
	})
}

func TestAFloodIsRefusedMoveByMove(t *testing.T) {
	run(t, func(r *rig) {
		ann, bob := r.sit("Ann"), r.sit("Bob")
		for n := range int64(500) {
			ann.Send(move("add", n+1))
		}
		started := time.Now()
		bob.Play(`"add"`, 1)
		equal(r, "Bob's wait", time.Since(started), 0)
		time.Sleep(5 * time.Second)
		refused := len(only[protocol.Refused](ann.Unread()))
		if refused < 400 {
			r.Fatalf("only %d of 500 moves were refused", refused)
		}
		equal(r, "the count, as every move is played or refused", r.read(ann.Play(`"add"`, 501)).Count, 500-refused+2)
	}, func(c *universe.Config) { c.MaxRate = 20 })
}

func TestLargeMovesCountForMore(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		for n := range int64(40) {
			ann.Send(move(strings.Repeat("x", 60_000), n+1))
		}
		time.Sleep(time.Second)
		codes := map[protocol.Code]int{}
		for _, refused := range only[protocol.Refused](ann.Unread()) {
			codes[refused.Code]++
		}
		equal(r, "the moves that were too much", codes[protocol.TooFast], 6)
	}, func(c *universe.Config) { c.MaxRate = universe.DefaultMaxRate })
}

func TestChatAndCostlyRequestsHaveTheirOwnRates(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.register("Ann")
		for range 21 {
			ann.Send(protocol.Say{Text: "spam"})
		}
		r.refused(ann, protocol.TooFast)
		for i := range 60 {
			ann.Join(protocol.Join{Game: "counter", Table: fmt.Sprint(i), Watch: true})
		}
		r.refusal(ann, protocol.Join{Game: "counter", Table: "one more", Watch: true}, protocol.TooFast)
	}, func(c *universe.Config) { c.MaxRate = universe.DefaultMaxRate })
}

func TestAWorldThatStopsReadingIsDroppedAndSlowsNobody(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		deaf, err := r.Dialer(universe.Peer{})(r.Context())
		r.ok(err)
		r.ok(deaf.Write([]byte(`{"type":"register","protocol":1,"name":"Deaf"}`), []byte(`{"type":"join","table":"t"}`)))
		synctest.Wait()
		started := time.Now()
		present := true
		for n := int64(1); present; n++ {
			if present = r.read(ann.Play(`"shout"`, n)).Present[1]; n > 10_000 {
				r.Fatal("the deaf world was never dropped")
			}
		}
		equal(r, "Ann's wait", time.Since(started), 0)
	})
}

func TestAPlayerKeepsOnlySoManySeats(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.register("Ann")
		for i := range 100 {
			ann.Join(protocol.Join{Game: "counter", Table: fmt.Sprint(i)})
		}
		r.refusal(ann, protocol.Join{Game: "counter", Table: "one more"}, protocol.OverLimit)
		ann.Join(protocol.Join{Table: "7"})
		ann.Send(protocol.Leave{Resign: true})
		ann.Join(protocol.Join{Game: "counter", Table: "one more"})
	})
}

func TestOneAddressHasOnlySoManyConnections(t *testing.T) {
	run(t, func(r *rig) {
		from := func(address string) *world { return universetest.Dial(r.T, r.Dialer(universe.Peer{Address: address})) }
		for range 1000 {
			_, err := r.Dialer(universe.Peer{Address: "192.0.2.1:5"})(r.Context())
			r.ok(err)
		}
		synctest.Wait()
		r.refused(from("192.0.2.1:6"), protocol.OverLimit)
		from("192.0.2.2:5").Register(protocol.Register{Name: "Ann"})
		time.Sleep(time.Minute) // the silent ones are dropped
		from("192.0.2.1:6").Register(protocol.Register{Name: "Bob"})
	})
}

func TestTheUniverseHasOnlySoManyPlayers(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.register("Ann")
		r.Close()
		r.ok(r.config.Store.Commit(&store.Change{Player: &store.Player{ID: accounts.MostPlayers, Name: "Last"}}))
		r.restart()
		r.refusal(r.connect(), protocol.Register{Protocol: 1, Name: "Bob"}, protocol.OverLimit)
		r.again(ann)
	})
}

func TestATableHasOnlySoManyWorlds(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.sit("Ann")
		for range 499 {
			conn := r.Observe()
			r.ok(conn.Write([]byte(`{"type":"join","table":"t","watch":true}`)))
		}
		synctest.Wait()
		r.refusal(r.register("Bob"), protocol.Join{Table: "t", Watch: true}, protocol.OverLimit)
		r.ok(r.CloseTable("t"))
		r.refusal(ann, protocol.Join{Table: "t"}, protocol.TableOver)
		ann.Join(protocol.Join{Table: "t", Again: true})
	})
}

func TestTheDocsStateTheLimits(t *testing.T) {
	page, err := os.ReadFile("../../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	for name, limit := range map[string]int{
		"Nesting of a message":                 session.DeepestNesting,
		"Messages from a world":                universe.DefaultMaxRate,
		"Time to register":                     int(session.TimeToRegister.Seconds()),
		"Connections":                          session.MostConnections,
		"Connections from an address":          session.ConnectionsPerAddress,
		"New players from an address":          accounts.NewPlayersAtOnce,
		"Players":                              accounts.MostPlayers,
		"Tables of a player":                   lobby.TablesPerPlayer,
		"Worlds at a table":                    table.MostWorlds,
		"A player's name":                      accounts.LongestName,
		"A table's name":                       lobby.LongestTableName,
		"A line of chat":                       lobby.LongestChat,
		"A record":                             match.LargestRecord >> 20,
		"A record sent by `fetch`":             lobby.LargestFetch >> 20,
		"Waiting for a world":                  session.MostQueued,
		"One call of a compiled game's rules":  int(runner.RulesDeadline.Seconds()),
		"One call of a compiled game's screen": int(runner.ScreenDeadline.Seconds()),
		"A computer's refused moves":           match.ComputerTries,
	} {
		if row := regexp.MustCompile(fmt.Sprintf(`\| %s \| %d\b`, name, limit)); !row.MatchString(strings.ReplaceAll(string(page), ",", "")) {
			t.Errorf("docs/limits.md has no row like %s", row)
		}
	}
}
