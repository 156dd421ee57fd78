package universe_test

import (
	"strings"
	"testing"

	"github.com/universe/universe/internal/engine/packed"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/testing/testgame"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
	"github.com/universe/universe/protocol"
)

func TestAPackedGamesMistakeCostsOnlyItsMove(t *testing.T) {
	g, err := packed.Load(testgame.File(t), packed.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ann := universetest.Register(t, universetest.Start(t, universe.Config{Games: runner.List{g}}), "Ann")
	ann.Join(protocol.Join{Game: "faulty", Table: "t", Settings: map[string]string{"computers": "1", "goal": "1000"}})
	for i, mistake := range []string{"loop", "exit", "view"} {
		n := int64(2 * i)
		ann.Move(`"`+mistake+`"`, n+1)
		if refused := universetest.Expect[protocol.Refused](ann); !strings.Contains(refused.Reason, "that did not happen") {
			t.Errorf("%s: %+v", mistake, refused)
		}
		ann.Play(`"add"`, n+2)
	}
}

func TestALatecomerTakesAComputersSeatInAPackedGame(t *testing.T) {
	g, err := packed.Load(testgame.File(t), packed.Options{})
	if err != nil {
		t.Fatal(err)
	}
	u := universetest.Start(t, universe.Config{Games: runner.List{g}})
	universetest.Connect(t, u).Register(protocol.Register{Name: "Ann", Packed: true})
	if _, err := u.SendEveryone("faulty", map[string]string{"goal": "1000"}); err != nil {
		t.Fatal(err)
	}
	bob := universetest.Connect(t, u).Register(protocol.Register{Name: "Bob", Packed: true})
	bob.Send(protocol.List{})
	at := universetest.Expect[protocol.Joined](bob)
	if at.Seat != 1 {
		t.Fatalf("Bob is at %+v", at)
	}
	bob.Play(`"add"`, at.N+1)
}
