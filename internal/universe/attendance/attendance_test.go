package attendance_test

import (
	"encoding/csv"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/attendance"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

// In tap, the move "win" wins, and "help" has the computer move for seat 1.
var games = runner.List{runner.Compiled(game.Game[int, string, int, struct{}]{
	Name: "tap", Seats: 2,
	Rules: game.Rules[int, string, int]{
		Join: func(_ *int, step game.Step, _ game.Seat) error {
			step.Begin()
			return nil
		},
		Move: func(_ *int, step game.Step, seat game.Seat, move string) error {
			switch move {
			case "win":
				step.Finish("Won.", game.Score{Seat: seat, Score: 7, Won: true}, game.Score{Seat: 1 - seat})
			case "help":
				step.AskComputer(1, game.Second)
			}
			return nil
		},
		View: func(*int, game.Table, game.Seat) int { return 0 },
	},
	Screen:   game.Screen[struct{}, string, int]{Draw: func(*game.World[struct{}, int], *game.Canvas) {}},
	Computer: func(int, game.Seat, *rand.Rand) (string, bool) { return "tap", true },
})}

// class is a universe in fake time, which starts on Saturday 1 January 2000.
type class struct {
	*universe.Universe
	t       *testing.T
	store   *store.Store
	full    atomic.Bool
	commits atomic.Int64
}

func inClass(t *testing.T, test func(*testing.T, *class)) {
	synctest.Test(t, func(t *testing.T) {
		c := &class{t: t, store: universetest.Store(t, t.TempDir())}
		c.pass(10 * time.Hour)
		c.Universe = universetest.Start(t, universe.Config{Games: games, Store: c.store, BeforeCommit: func() error {
			if c.commits.Add(1); c.full.Load() {
				return errors.New("the disk is full")
			}
			return nil
		}})
		test(t, c)
	})
}

func (c *class) pass(d time.Duration) {
	synctest.Wait()
	<-time.After(d)
	synctest.Wait()
}

func (c *class) register(m protocol.Register) *universetest.World {
	return universetest.Connect(c.t, c.Universe).Register(m)
}

func read(t *testing.T, s *store.Store, when string) *attendance.Report {
	t.Helper()
	days, err := attendance.ParseDays(when, time.Now().UTC())
	if err != nil {
		t.Fatal(err)
	}
	report, err := attendance.Read(t.Context(), s, days)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// expect checks a report's text, and returns it.
func expect(t *testing.T, s *store.Store, when string, wanted ...string) string {
	t.Helper()
	var text strings.Builder
	if err := read(t, s, when).WriteText(&text); err != nil {
		t.Fatal(err)
	}
	for _, want := range wanted {
		if !strings.Contains(text.String(), want) {
			t.Errorf("%q is not in:\n%s", want, text.String())
		}
	}
	for line := range strings.SplitSeq(text.String(), "\n") {
		if game.Width(line) >= 80 {
			t.Errorf("%q is too wide", line)
		}
	}
	return text.String()
}

func TestALessonIsReported(t *testing.T) {
	inClass(t, func(t *testing.T, c *class) {
		bo, ann := c.register(protocol.Register{Name: "Bo"}), c.register(protocol.Register{Name: "Ann"})
		émile := c.register(protocol.Register{Name: "Émile"})
		c.register(protocol.Register{Name: "A bot", Bot: true})
		ann.Join(protocol.Join{Game: "tap", Table: "ours"})
		bo.Join(protocol.Join{Table: "ours"})
		bo.Play(`"tap"`, 1)
		ann.Play(`"help"`, 1)
		c.pass(20 * time.Minute)
		émile.Conn.Close(link.Goodbye)
		ann.Play(`"win"`, 2)
		handIn := func(sender string) *store.Change {
			g := store.Game{Name: "snake", Team: "key", Waiting: &store.Version{Sender: sender, Received: time.Now().Unix()}}
			return &store.Change{Games: &store.GameChange{Game: &g, File: &store.GameFile{Compressed: []byte("x")}}}
		}
		c.pass(45 * time.Minute)
		c.Close()
		place := store.SQL(`INSERT INTO places VALUES (1, 'tap', ?, 1, 2, 8)`, time.Now().Unix())
		if err := c.store.Commit(handIn("ann"), handIn("ANN"), handIn("Team 3"), &store.Change{Statements: []store.Statement{place, store.SQL(`INSERT INTO tournaments VALUES (1, 'tap', false, '{}')`)}}); err != nil {
			t.Fatal(err)
		}
		const want = `Who was there on Sat 1 Jan 2000

People who came: 3
  Ann: 10:00-11:05 (1 h 05 min)
    tap: won, score 7; 2 own moves, 0 by a stand-in
    handed in: snake (2 times)
  Bo: 10:00-11:05 (1 h 05 min)
    tap: lost; 1 own move, 1 by a stand-in
    tournament: tap, place 2 of 8 so far
  Émile: 10:00-10:20 (20 min), did not play

Bots: 1
  A bot: 10:00-11:05 (1 h 05 min), did not play

Games were also handed in under names that no player has:
  Team 3: not connected
    handed in: snake
`
		expect(t, c.store, "today", want)
		expect(t, c.store, "yesterday", "Nobody is known")

		tables, _ := c.store.Tables(store.Filter{})
		summary, err := attendance.Summarise(t.Context(), c.store, tables)
		if err = errors.Join(err, c.store.Delete(tables), c.store.Commit(&summary)); err != nil {
			t.Fatal(err)
		}
		expect(t, c.store, "today", want)
	})
}

func TestEachDayHasItsOwnMovesAndMinutes(t *testing.T) {
	inClass(t, func(t *testing.T, c *class) {
		c.pass(13*time.Hour + 50*time.Minute)
		ann := c.register(protocol.Register{Name: "Ann"})
		ann.Join(protocol.Join{Game: "tap"})
		ann.Play(`"tap"`, 1)
		c.pass(10 * time.Minute)
		ann.Play(`"tap"`, 2)
		ann.Play(`"tap"`, 3)
		c.pass(5*time.Minute + 30*time.Second)
		// This is what a crash would leave.
		expect(t, c.store, "yesterday..today", "Ann: 2 days, 15 min", "23:50-23:59 (10 min)\n    tap: unfinished; 1 own move", "00:00-00:05 (5 min)\n    tap: unfinished; 2 own moves")
	})
}

func TestOnlyAPersonsOwnPartOfARecordCounts(t *testing.T) {
	inClass(t, func(t *testing.T, c *class) {
		c.register(protocol.Register{Name: "Ann"})
		c.Close()
		commit := func(id int64, table *store.Table, events ...string) {
			change := store.Change{TableID: id, Table: table, Events: []byte(strings.Join(events, "\n") + "\n"), Seats: []store.Seat{{Player: 1}}}
			if table != nil {
				change.Header = []byte("{}\n")
			}
			if err := c.store.Commit(&change); err != nil {
				t.Fatal(err)
			}
		}
		const own, computers = `{"event":"move","move":1}`, `{"event":"move","move":1,"computer":true}`
		commit(1, &store.Table{Table: protocol.Table{Table: "a", Game: "late"}}, computers, computers)
		commit(1, nil, `{"event":"rename","name":"Ann","takesOver":true}`, own, computers)
		commit(2, &store.Table{Table: protocol.Table{Table: "b", Game: "imported"}, Imported: true}, own, own, own)
		commit(2, nil, own, `{"event":"timeout"}`, `{"event":"leave"}`, "damage")
		commit(3, &store.Table{Table: protocol.Table{Table: "c", Game: "racket-server"}},
			`{"event":"move","move":{"from":"world","text":"1"}}`, `{"event":"move","move":{"from":"server","text":"2"}}`)
		commit(4, &store.Table{Table: protocol.Table{Table: "d", Game: "late"}}, `{"event":"join"}`, `{"event":"leave"}`)
		expect(t, c.store, "today", "late: unfinished; 1 own move, 1 by", "imported: gave up; 1 own move, 1 by", "racket-server: unfinished; 1 own move, 0 by", "1 event could not")
	})
}

func TestReconnectingJoinsUpAndWritesLittle(t *testing.T) {
	inClass(t, func(t *testing.T, c *class) {
		ann := c.register(protocol.Register{Name: "Ann"})
		token := protocol.Register{Token: ann.Welcome.Token}
		before := c.commits.Load()
		for range 100 {
			ann = c.register(token)
		}
		ann.Conn.Close(link.Goodbye)
		if c.pass(attendance.LongestBreak); c.commits.Load() != before+1 {
			t.Errorf("there were %d commits", c.commits.Load()-before)
		}
		c.register(token).Conn.Close(link.Goodbye)
		c.pass(time.Hour)
		c.full.Store(true)
		c.register(token)
		c.pass(10*time.Minute + 30*time.Second)
		c.full.Store(false)
		c.pass(time.Minute)
		expect(t, c.store, "today", "10:00-10:05, 11:05-11:16 (16 min)")
	})
}

func TestADeadConnectionBeginsNoVisit(t *testing.T) {
	inClass(t, func(t *testing.T, c *class) {
		c.register(protocol.Register{Name: "Ann"}).Conn.Close(link.Goodbye)
		c.pass(24 * time.Hour)
		c.Close()
		recorder := attendance.Start(func(change store.Change) error { return c.store.Commit(&change) }, func() []int64 { return nil })
		recorder.Departed(1)
		recorder.Close()
		expect(t, c.store, "today", "Nobody is known")
	})
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	inClass(t, func(t *testing.T, c *class) {
		want := map[string]bool{}
		for _, name := range []string{"'=1+1", "'+1", "'-2", "'@SUM(1)", "'＝2+2", "'007", "'1/2", "'TRUE", "'May 5", "'$5", "''x", "May", "Mark 2", `Zoë "李", نور`, "a;'=1+1"} {
			want[name] = true
			c.register(protocol.Register{Name: strings.Replace(name, "'", "", 1)})
		}
		c.Close()
		var text strings.Builder
		if err := read(t, c.store, "today").WriteCSV(&text); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
		if err != nil || len(rows) != len(want)+1 || rows[0][0] != "\ufeffdate" || !strings.Contains(text.String(), `"a;`) {
			t.Fatalf("%v in\n%s", err, text.String())
		}
		for _, row := range rows[1:] {
			if !want[row[1]] || row[6] != "1" {
				t.Errorf("there is a row %q", row)
			}
		}
	})
}

func TestAnOldDatabaseReportsWhatItKnows(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(t), "testdata", "schema-1"))); err != nil {
		t.Fatal(err)
	}
	wanted := []string{"Zoë 李\n  Fri 25 Dec 2026: times not known", "dungeon: won 1, unfinished 1, best score 300", "An earlier release wrote"}
	old, err := store.OpenReadOnly(dir)
	if err != nil {
		t.Fatal(err)
	}
	before, _, _ := strings.Cut(expect(t, old, "all", wanted...), "An earlier")
	if err := old.Close(); err != nil {
		t.Fatal(err)
	}
	migrated := universetest.Store(t, dir)
	if err := migrated.Commit(&store.Change{Statements: []store.Statement{store.SQL(`UPDATE tables SET updated = 1900000000`)}}); err != nil {
		t.Fatal(err)
	}
	expect(t, migrated, "all", append(wanted, before)...)
}
