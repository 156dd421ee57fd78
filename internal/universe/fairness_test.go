package universe_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/accounts"
	"github.com/universe/universe/internal/universe/lobby"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table/roster"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// These tests are about what one student can do to the rest of the class.

func limited(c *universe.Config) { c.MaxRate = universe.DefaultMaxRate }

func withDungeon(c *universe.Config) { c.Games = append(c.Games, runner.Compiled(dungeon.Game)) }

// fromClassroom connects a world from the classroom's one address.
func (r *rig) fromClassroom() *world {
	return universetest.Dial(r.T, r.Dialer(universe.Peer{Address: "192.0.2.1:5"}))
}

// accepted sends messages, and counts those that are not refused for their speed.
func (r *rig) accepted(w *world, count int, message func(i int) protocol.Message) int {
	for i := range count {
		w.Send(message(i))
	}
	time.Sleep(time.Duration(count) * 3 * time.Millisecond)
	synctest.Wait()
	for _, refused := range only[protocol.Refused](w.Unread()) {
		if refused.Code == protocol.TooFast {
			count--
		}
	}
	return count
}

func chatter(int) protocol.Message { return protocol.Say{Text: "spam"} }

func TestConnectingAgainRenewsNoAllowance(t *testing.T) {
	tables := 0
	for name, c := range map[string]struct {
		message func(int) protocol.Message
		most    int
	}{
		"chat": {chatter, 22},
		"tables": {func(int) protocol.Message {
			tables++
			return protocol.Join{Game: "counter", Table: fmt.Sprint(tables), Watch: true}
		}, 61},
		"lists": {func(int) protocol.Message { return protocol.List{} }, 103},
		"bytes": {func(int) protocol.Message { return move(strings.Repeat("x", 60_000), 1) }, 37},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(r *rig) {
				ann, total := r.register("Ann"), 0
				for range 4 {
					ann = r.again(ann)
					total += r.accepted(ann, 30, c.message)
				}
				if total > c.most || total < c.most*9/10 {
					r.Fatalf("%d were accepted, want nearly %d", total, c.most)
				}
			}, limited)
		})
	}
}

func TestAPlayerCanWriteOnlySoMuchInAnHour(t *testing.T) {
	run(t, func(r *rig) {
		allowances, err := accounts.New(r.config.Store, nil, "", universe.DefaultMaxRate, nil)
		r.ok(err)
		hog, ordinary, written := allowances.Allowance(1, "a"), allowances.Allowance(2, "a"), 0
		for range 3600 * 5 {
			if hog.Message(36_000) == nil {
				written += 36_000
			}
			r.ok(ordinary.Message(6 * 80)) // as much as a key held down
			time.Sleep(time.Second / 5)
		}
		if written > 61<<20 {
			r.Fatalf("one player sent %d MiB", written>>20)
		}
	})
}

func TestDownloadsAreSlowedButNotRefused(t *testing.T) {
	run(t, func(r *rig) {
		allowances, err := accounts.New(r.config.Store, nil, "", universe.DefaultMaxRate, nil)
		r.ok(err)
		started := time.Now()
		for range 4 {
			allowances.Allowance(1, "a").AwaitDownload(32 << 20)
		}
		equal(r, "the time for 128 MiB", time.Since(started), 16*time.Second)
	})
}

func TestMoreNamesBringLittleMoreAllowance(t *testing.T) {
	run(t, func(r *rig) {
		ann, total := r.fromClassroom().Register(protocol.Register{Name: "Ann"}), 0
		for range 30 {
			w := r.fromClassroom().Register(protocol.Register{Name: "Eve"})
			total += r.accepted(w, 20, chatter)
			w.Conn.Close(link.Goodbye)
		}
		if total > 210 {
			r.Fatalf("30 names said %d lines", total)
		}
		equal(r, "the lines that Ann may still say", r.accepted(ann, 2, chatter), 2)
	}, limited)
}

func TestAClassRegistersAtOnceButAFloodWaits(t *testing.T) {
	run(t, func(r *rig) {
		started, first := time.Now(), r.fromClassroom().Register(protocol.Register{Name: "Ann"})
		for i := 1; i < accounts.NewPlayersAtOnce; i++ {
			r.fromClassroom().Register(protocol.Register{Name: fmt.Sprint("P", i)}).Conn.Close(link.Goodbye)
		}
		equal(r, "the wait of a class", time.Since(started), 0)
		var flood []*world
		for range 20 {
			flood = append(flood, r.fromClassroom())
			flood[len(flood)-1].Send(protocol.Register{Protocol: 1, Name: "Eve"})
		}
		r.fromClassroom().Register(protocol.Register{Token: first.Welcome.Token})
		r.register("Elsewhere")
		equal(r, "the wait of those who return, or are elsewhere", time.Since(started), 0)
		welcomed := 0
		for _, w := range flood {
			if _, ok := w.Next().(protocol.Welcome); ok {
				welcomed++
			}
		}
		equal(r, "the flood's new players", welcomed, 5)
		r.fromClassroom().Register(protocol.Register{Name: "Late"})
	}, limited)
}

func TestTablesOpenedToWatchCountForADay(t *testing.T) {
	run(t, func(r *rig) {
		ann := r.register("Ann")
		r.sit("Bob")
		for i := range lobby.TablesPerPlayer {
			ann.Join(protocol.Join{Game: "counter", Table: fmt.Sprint(i), Watch: true})
		}
		r.restart()
		ann = r.again(ann)
		for _, join := range []protocol.Join{{Game: "counter", Table: "more", Watch: true}, {Game: "counter", Watch: true}, {Game: "counter"}} {
			r.refusal(ann, join, protocol.OverLimit)
		}
		ann.Join(protocol.Join{Game: "counter", Table: "t", Watch: true})
		time.Sleep(25 * time.Hour)
		ann.Join(protocol.Join{Game: "counter", Table: "more", Watch: true})
	})
}

func TestLongAbsentHeroesMakeRoomAndComeBack(t *testing.T) {
	run(t, func(r *rig) {
		small := protocol.Join{Game: "dungeon", Settings: protocol.Settings{"seats": "3"}}
		ann, bob, cy, di := r.register("Ann"), r.register("Bob"), r.register("Cy"), r.register("Di")
		name := ann.Join(small).Table
		for _, w := range []*world{bob, cy} {
			w.Join(small)
		}
		for _, w := range []*world{cy, bob} {
			w.Conn.Close(link.Goodbye)
			time.Sleep(2 * time.Second)
		}
		r.refusal(di, protocol.Join{Table: name}, protocol.NoRoom)
		equal(r, "the room after a short absence", r.lobby(di).Tables[0].Room, false)
		universetest.Await(di, func(l protocol.Tables) bool { return l.Tables[0].Room })
		equal(r, "where Di is placed", di.Join(small).Table, name)
		equal(r, "the players", fmt.Sprint(r.stored(name).Players), "[Ann Bob Di]")

		r.restart()
		cy = r.again(cy)
		seat := r.lobby(cy).Tables[0].Seat
		equal(r, "Cy's seat on returning", cy.Join(protocol.Join{Table: name, Seat: seat}).Seat, 2)
		r.register("Ed").Join(protocol.Join{Table: name, Watch: true})
		time.Sleep(roster.LongAbsence)
		r.register("Flo").Join(protocol.Join{Table: name})
		equal(r, "the players at last", len(r.stored(name).Players), 3)
		equal(r, "Bob's seat on returning", r.again(bob).Join(protocol.Join{Table: name}).Seat, 1)
	}, withDungeon)
}

func TestNobodyIsDisplacedFromAFixedCompany(t *testing.T) {
	run(t, func(r *rig) {
		for _, name := range []string{"Ann", "Bob", "Cy", "Di"} {
			r.sit(name).Conn.Close(link.Goodbye)
		}
		time.Sleep(time.Hour)
		r.refusal(r.register("Ed"), protocol.Join{Table: "t"}, protocol.NoRoom)
		equal(r, "the players", len(r.stored("t").Players), 4)
	})
}

func TestTheLobbyStaysSmallWhateverAnybodyDoes(t *testing.T) {
	run(t, func(r *rig) {
		_, err := r.OpenTable("counter", "lesson", nil)
		r.ok(err)
		heavy := "x" + strings.Repeat("\u0301", 15)
		eve, ann := r.register(strings.Repeat(heavy, 30)), r.register("Ann")
		time.Sleep(time.Second)
		name := func(i int) string { return fmt.Sprint(i, strings.Repeat(heavy, 37)) }
		for i := range lobby.TablesPerPlayer {
			eve.Join(protocol.Join{Game: "counter", Table: name(i), Settings: protocol.Settings{"seed": strings.Repeat("<", 1000)}})
		}
		_, err = r.OpenTable("counter", "next lesson", nil)
		r.ok(err)
		r.lobby(ann)
		const seconds = 60
		for range seconds * 5 {
			eve.Join(protocol.Join{Table: name(0)})
			eve.Send(protocol.Leave{})
			time.Sleep(time.Second / 5)
		}
		total := 0
		for _, list := range only[protocol.Tables](ann.Unread()) {
			frame, err := protocol.Encode(list)
			r.ok(err)
			if total += len(frame); len(frame) > lobby.ListedBytes+200 || !strings.Contains(string(frame), `"next lesson"`) {
				r.Fatalf("a list of %d bytes came: %.300s", len(frame), frame)
			}
		}
		if total == 0 || total > (seconds+20)*lobby.UpdateBytesPerSecond {
			r.Fatalf("Ann was sent %d KiB in a minute", total>>10)
		}
	})
}

func TestACrowdIsListedBrieflyAndCounted(t *testing.T) {
	run(t, func(r *rig) {
		r.register("Ann").Join(protocol.Join{Game: "counter", Settings: protocol.Settings{"players": "100", "computers": "99"}})
		line := r.lobby(r.register("Bob")).Tables[0]
		if line.MorePlayers == 0 || len(line.Players)+line.MorePlayers != 100 {
			r.Fatalf("%d players are named, and %d more counted", len(line.Players), line.MorePlayers)
		}
	})
}

func TestSendEveryoneLeavesOutOnlyThoseWhoCannotCome(t *testing.T) {
	run(t, func(r *rig) {
		eve := r.register("Eve")
		for i := range lobby.TablesPerPlayer {
			eve.Join(protocol.Join{Game: "counter", Table: fmt.Sprint(i)})
		}
		class := []*world{r.register("Ann"), r.register("Bob"), r.register("Cy")}
		sent, err := r.SendEveryone("counter", nil)
		r.ok(err)
		for _, w := range class {
			equal(r, "the table", universetest.Expect[protocol.Joined](w).Table, sent.Tables[0])
		}
		equal(r, "its status", r.stored(sent.Tables[0]).Status, protocol.Playing)
		if len(sent.LeftOut) != 1 || sent.LeftOut[0].Name != "Eve" || !strings.Contains(sent.LeftOut[0].Reason, "100 unfinished") {
			r.Fatalf("left out: %+v", sent.LeftOut)
		}
		universetest.Await(eve, func(m protocol.Mail) bool { return strings.Contains(m.Text, "could not send you") })
	})
}

func TestNamesThatLookTheSameAreTheSame(t *testing.T) {
	run(t, func(r *rig) {
		for i, name := range []string{"Cleo", "Cleo\u200d", "Cl\u00adeo", "\u0421l\u0435\u043e", "CIeo", "CLE0", "Cleo\ufe0f", "Cleo\u3164", "𝐂𝐥𝐞𝐨", "Cleo\u2800"} {
			if got := r.register(name).Welcome.Name; i > 0 && got != fmt.Sprint(name, " ", i+1) {
				r.Errorf("%+q became %+q", name, got)
			}
		}
		for _, name := range []string{"Cléo", "Clio", "Клео", "李明", "محمد", "علی\u200cرضا", "प्रिया", "민준", "👩‍🚀", "❤️", "🇬🇧", "Tea", "My teacher"} {
			equal(r, "a name of its own", r.register(name).Welcome.Name, name)
		}
		for _, blank := range []string{"\u3164", "\uffa0", "\u115f\u1160", "\u2800", "\u200d", "\u3164\u0301", "\U000e0041"} {
			r.refusal(r.connect(), protocol.Register{Protocol: 1, Name: blank}, protocol.BadName)
		}
	})
}

func TestNobodyPassesForTheTeacher(t *testing.T) {
	run(t, func(r *rig) {
		for _, name := range []string{"Teacher", "teacher", "\u0422\u0435acher", "Tea\u200dcher", "[Teacher]", "T e a c h e r", "Teacher: go home", "Teachér"} {
			if got := r.register(name).Welcome.Name; !strings.HasPrefix(got, "Player "+name) {
				r.Errorf("%+q became %+q", name, got)
			}
		}
	})
}

func TestStoredPlayersReturnWhateverTheyAreCalled(t *testing.T) {
	run(t, func(r *rig) {
		r.Close()
		names := []string{"Cleo", "Cleo\u200d", "\u0421leo", "\u3164", "Teacher"}
		for i, name := range names {
			player := store.Player{ID: int64(i + 1), Name: name, Code: fmt.Sprint("CODE", i)}
			r.ok(r.config.Store.Commit(&store.Change{Player: &player, Token: &store.Token{Secret: name, Player: player.ID}}))
		}
		r.restart()
		for i, name := range names {
			equal(r, "the name by token", r.connect().Register(protocol.Register{Token: name}).Welcome.Name, name)
			equal(r, "the name by code", r.connect().Register(protocol.Register{Name: name, Code: fmt.Sprint("CODE", i)}).Welcome.Name, name)
			code, err := r.ReturnCode(name)
			r.ok(err)
			equal(r, "the code that the teacher looks up", code, fmt.Sprint("CODE", i))
		}
		equal(r, "the name as it looks", r.connect().Register(protocol.Register{Name: "Cleo", Code: "CODE1"}).Welcome.Name, names[1])
		impostor := r.connect().Register(protocol.Register{Token: "Teacher"})
		impostor.Send(protocol.Say{Text: "class is cancelled"})
		equal(r, "who says it", universetest.Expect[protocol.Said](impostor).Name, "Player Teacher")
	})
}

func TestASuccessorBelongsToItsTableNotToItsName(t *testing.T) {
	for _, firstRelease := range []bool{false, true} {
		t.Run(fmt.Sprint("stored by the first release: ", firstRelease), func(t *testing.T) {
			run(t, func(r *rig) {
				ann := r.register("Ann")
				winAt := func(join protocol.Join) {
					ann.Join(join)
					ann.Play(`"win"`, 1)
				}
				again := func(name string) protocol.Join { return protocol.Join{Table: name, Again: true} }
				winAt(protocol.Join{Game: "counter", Table: "demo"})
				if firstRelease {
					_, err := r.OpenTable("counter", "old", nil)
					r.ok(err)
					r.Close()
					old := r.stored("old")
					header, err := r.config.Games[0].NewHeader(nil)
					r.ok(err)
					line, err := header.AppendLine(nil)
					r.ok(err)
					old.Table.Table = "demo~2"
					r.ok(r.config.Store.Commit(&store.Change{TableID: old.ID + 1, Table: &old, Header: line}))
					r.restart()
					ann = r.again(ann)
				}
				equal(r, "the first rematch", ann.Join(again("demo")).Table, "demo~2")
				r.Close()
				r.ok(r.config.Store.Delete([]store.Table{r.stored("demo")}))
				r.restart()
				ann = r.again(ann)
				winAt(protocol.Join{Game: "counter", Table: "demo"})
				equal(r, "the new table's rematch", ann.Join(again("demo")).Table, "demo~3")
				equal(r, "the seat of the next to ask", r.register("Bob").Join(again("demo")).Seat, game.Seat(1))
				winAt(protocol.Join{Table: "demo~2"})
				equal(r, "the old table's rematch", ann.Join(again("demo~2")).Table, "demo~4")
			})
		})
	}
}
