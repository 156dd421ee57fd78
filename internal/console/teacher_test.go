package console

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/buttons"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestSendEveryone(t *testing.T) {
	onBench(t, setUp{}, func(t *testing.T, b *bench) {
		b.keys("s", game.KeyEnter, game.KeyEnter)
		b.shows("nobody is connected")

		class := b.class(30)
		b.keys("s", "r", game.KeyEnter)
		b.shows("Everyone is at 8 tables of Race.")
		var sizes []int
		for _, table := range b.u.Tables() {
			sizes = append(sizes, table.Present)
		}
		if want := []int{4, 4, 4, 4, 4, 4, 3, 3}; !slices.Equal(sizes, want) {
			t.Errorf("the tables have %v, want %v", sizes, want)
		}
		for i, w := range class {
			universetest.Expect[protocol.Joined](w)
			if i%4 != 1 {
				w.Play([]string{"2", "0", "5", "7"}[i%4], 1)
			}
		}
		class[29].Play("10", 2)
		b.keys(game.KeyDown, "p")
		b.keys(slices.Repeat([]game.Key{"4"}, 10)...) // until the notice has gone
		testenv.Golden(t, "class", b.String())
	})
}

func TestTheCursorFollowsTheClass(t *testing.T) {
	onBench(t, setUp{}, func(_ *testing.T, b *bench) {
		b.pair()
		racket := universetest.Dial(b.t, b.u.Dialer(universe.Peer{SingleGame: true})).Register(protocol.Register{Name: "Rae"})
		racket.Join(protocol.Join{Game: "race"})
		b.keys("3", "4", "s", "r", game.KeyEnter)
		b.shows("1 player left out", "Rae: “your program cannot change games.”")
		b.keys(game.KeyEnter)
		b.shows("race-2", "▸ race-3")
		b.keys("3", "c", "type 1", game.KeyEnter)
		b.shows("▸ race-3", "race-3 has no room for a computer.")
	})
}

func TestTableKeys(t *testing.T) {
	onBench(t, setUp{}, func(t *testing.T, b *bench) {
		b.keys("o", game.KeyEnter, game.KeyDown, "type a/b", game.KeyEnter, game.KeyUp, game.KeyEnter)
		b.shows("a table's name has")
		b.keys("o", game.KeyEnter)
		b.shows("a/b")
		b.keys(game.KeyDown, "type final", game.KeyEnter, game.KeyUp, game.KeyEnter)
		b.shows("final is open.", "▸ final")
		ann := b.register("Ann")
		ann.Join(protocol.Join{Table: "final"})

		b.keys("c", "type x", game.KeyEnter)
		b.shows("from 1 to 99")
		b.keys("c", "type 9", game.KeyEnter)
		b.shows("Added 3 computers to final.")
		for _, want := range []protocol.Status{protocol.Paused, protocol.Playing} {
			if b.keys("P"); b.status("final") != want {
				t.Errorf("the table is %s, want %s", b.status("final"), want)
			}
		}
		b.keys("r", game.KeyEnter, "x", game.KeyEscape)
		if b.status("final") != protocol.Playing {
			t.Errorf("the table is %s after two changes of mind", b.status("final"))
		}
		b.keys("r", "y")
		next := universetest.Expect[protocol.Joined](ann).Table
		b.shows("▸ " + next)
		b.keys("x", "y")
		if left := universetest.Expect[protocol.Left](ann); left.Table != next {
			t.Errorf("Ann left %s, want %s", left.Table, next)
		}
	})
}

func TestPlayerKeys(t *testing.T) {
	onBench(t, setUp{}, func(t *testing.T, b *bench) {
		ann, bo := b.pair()
		b.keys("2", game.KeyDown, "u")
		bo.Send(protocol.Say{Text: "hello"})
		if refused := universetest.Expect[protocol.Refused](bo); refused.Code != protocol.Muted {
			t.Errorf("muted chat got %+v", refused)
		}
		b.shows("muted", "unmute")

		b.keys("r", "type Bob", game.KeyEnter)
		if renamed := universetest.Expect[protocol.Renamed](bo); renamed.Name != "Bob" {
			t.Errorf("Bo became %q", renamed.Name)
		}
		b.keys("l")
		b.hides(bo.Welcome.Code)
		b.keys(game.KeyEnter)
		b.shows("The return code of Bob is " + bo.Welcome.Code)

		b.keys(game.KeyEnter, "x")
		b.shows("Remove Bob?")
		// The list changes behind the question, which must still be about Bob.
		ann.Conn.Close(0)
		b.register("Cy")
		b.keys("y")
		if done := universetest.Expect[protocol.Done](bo); done.Code != protocol.Removed {
			t.Errorf("Bob got %+v", done)
		}
		b.keys("1", "l", "type  ann ", game.KeyEnter)
		b.shows(ann.Welcome.Code)
	})
}

func TestClassKeys(t *testing.T) {
	onBench(t, setUp{}, func(t *testing.T, b *bench) {
		ann, _ := b.pair()
		b.keys(game.KeyTab, "type Five minutes left", game.KeyEnter)
		if said := universetest.Expect[protocol.Said](ann); !said.Teacher || said.Text != "Five minutes left" {
			t.Errorf("the announcement came as %+v", said)
		}
		for _, want := range []bool{true, false} {
			if b.keys("g"); b.u.RegistrationClosed() != want {
				t.Errorf("registration closed is not %v", want)
			}
		}
		if b.keys("e", "y"); b.status("race-1") != protocol.Paused {
			t.Errorf("after the end of the class the table is %s", b.status("race-1"))
		}
		b.shows("The class has ended")
		if b.keys("e"); b.status("race-1") != protocol.Playing {
			t.Errorf("after resuming the table is %s", b.status("race-1"))
		}
	})
}

func TestEveryKeyIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "console.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range new(console).helpSections() {
		heading, _, _ := strings.Cut(section.heading, ",")
		_, text, _ := strings.Cut(string(manual), "### "+heading+"\n")
		text, _, _ = strings.Cut(text, "\n#")
		for _, command := range section.keys {
			if key := "`" + buttons.KeyLabel(command.Key) + "`"; !strings.Contains(text, key) {
				t.Errorf("docs/console.md has no %s under %q", key, heading)
			}
		}
	}
}
