package lantest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/universe/universe/internal/testing/termtest"
)

func awaitConnection(world *termtest.Terminal) {
	world.Await("the connection", func(screen string) bool { return !strings.Contains(screen, "Reconnecting") })
}

func TestSeatsSurviveAPulledCableAndAKilledUniverse(t *testing.T) {
	c, data := newClassroom(t, 3), t.TempDir()
	universe := c.serve(1, "--data", data)
	ann, _ := c.sit(2, "Ann")
	bob, _ := c.sit(3, "Bob")

	c.ip("link set cable2 down")
	ann.Expect("Reconnecting")
	bob.Type("\tI can play on" + termtest.Enter)
	bob.Expect("Bob: I can play on")
	c.ip("link set cable2 up")
	awaitConnection(ann)

	universe.Kill()
	ann.Expect("Reconnecting")
	bob.Expect("Reconnecting")
	c.serve(1, "--data", data)
	awaitConnection(ann)
	awaitConnection(bob)
	ann.Type("\tboth back" + termtest.Enter)
	bob.Expect("Ann: both back")
}

func TestPlayersOnOtherHostsRegainTheirSeatsAtANewAddress(t *testing.T) {
	c, data := newClassroom(t, 4), t.TempDir()
	universe := c.serve(1, "--data", data)
	ann, code := c.sit(2, "Ann")
	ann.Kill()
	universe.Kill()

	c.serve(3, "--data", data)
	ann = c.openJoin(4, "Ann")
	ann.Answer("10.77.0.3", termtest.Enter)
	ann.Answer("Return with a code", "r")
	ann.Answer("Your name", termtest.Enter)
	ann.Answer("Your return code", strings.ToLower(code)+termtest.Enter)
	ann.Answer("your seat", termtest.Enter)
	ann.Answer("Return to my seat", termtest.Enter)
	if screen := ann.Expect("Health"); !strings.Contains(screen, "cave") || !strings.Contains(screen, "Ann") {
		t.Errorf("Ann came back to:\n%s", screen)
	}
}

func TestThirtyWorldsJoinOneDungeonAtOnce(t *testing.T) {
	const class = 30
	c := newClassroom(t, class+1)
	c.serve(1)
	var worlds []*termtest.Terminal
	for i := range class {
		worlds = append(worlds, c.openJoin(i+2, "Student"))
	}
	// Everybody takes each step together, under one name.
	together := func(steps ...string) {
		for _, step := range steps {
			for _, world := range worlds {
				world.Expect(step)
			}
			for _, world := range worlds {
				world.Type(termtest.Enter)
			}
		}
	}
	together("nearby: dungeon", "Yes, I am")
	// All but the first are asked whether they have been here before, and say that they are new.
	const asked = "Is that you?"
	for _, world := range worlds {
		screen := world.Await("the lobby or a question", func(screen string) bool {
			return strings.Contains(screen, "Lobby") || strings.Contains(screen, asked)
		})
		if strings.Contains(screen, asked) {
			world.Type(termtest.Down + termtest.Enter)
			world.Answer("get a number", termtest.Enter)
		}
	}
	together("Lobby", "Sit down")
	titles := map[string]bool{}
	for _, world := range worlds {
		title, _, _ := strings.Cut(world.Expect("Health"), "·")
		if !strings.Contains(title, "dungeon-1 ") {
			t.Errorf("a student is elsewhere: %s", title)
		}
		titles[title] = true
	}
	worlds[0].Type(fmt.Sprint("\tall ", len(titles), " are here", termtest.Enter))
	for _, world := range worlds {
		world.Expect("all 30 are here")
	}
}
