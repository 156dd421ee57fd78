package gametest_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/testing/testenv"
)

// party is a game in which each player has ten seconds to say one word. Its view is a list
// and not an object, which the waiting room must cope with.
type party struct{ events []string }

func partyGame(seating game.Seating) game.Game[party, string, []string, struct{}] {
	return game.Game[party, string, []string, struct{}]{
		Name: "party", Seating: seating,
		Rules: game.Rules[party, string, []string]{
			Begin: func(p *party, step game.Step) {
				p.events = append(p.events, fmt.Sprint("begin ", step.Players()))
				step.SetClock(step.Host(), 10*game.Second)
			},
			Move: func(p *party, _ game.Step, _ game.Seat, word string) error {
				if word == "" {
					return errors.New("say a word")
				}
				p.events = append(p.events, word)
				return nil
			},
			View: func(p *party, table game.Table, seat game.Seat) []string {
				return append([]string{fmt.Sprint("deadline ", table.Deadline(seat))}, p.events...)
			},
		},
		Screen: game.Screen[struct{}, string, []string]{
			Draw: func(w *game.World[struct{}, []string], c *game.Canvas) { c.Text(0, 0, w.View[1], game.Style{}) },
		},
		Computer: func(view []string, _ game.Seat, _ *rand.Rand) (string, bool) { return "beep", view[0] != "deadline 0" },
	}
}

var hosted = game.Seating{Least: 3, Most: 5, HostStarts: true}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("got %v, want %q", got, want)
	}
}

func TestATableBeginsWhenItIsFull(t *testing.T) {
	table := gametest.Open(t, partyGame(game.Seating{Least: 2, Most: 4}), "players=3")
	ann := table.Join("Ann")
	table.Leave(table.Join("Bob"))
	table.Join("Cy")
	expect(t, table.TryMove(ann, "early"), "has not started")
	expect(t, table.World(ann).Press(game.KeyEnter), "<nil>")
	expect(t, table.View(ann), "[deadline 0]")
	table.Join("Di")
	expect(t, table.World(ann).Draw(80, 18), "begin [0 2 3]")
	_, err := table.TryJoin("Ed")
	expect(t, err, "no room")
	table.Leave(ann)
	expect(t, table.Result(), "Ann gave up. [{0 Ann 0 false} {2 Cy 0 true} {3 Di 0 true}]")
}

func TestAWaitingRoomEndsWithItsLastPerson(t *testing.T) {
	table := gametest.Open(t, partyGame(hosted), "computers=1")
	ann := table.Join("Ann")
	table.JoinComputers()
	table.Leave(ann)
	expect(t, table.Result(), "Ann gave up. [{0 Ann 0 false}]")
	expect(t, table.World(game.Spectator).Draw(80, 18), "The game did not start.")
}

func TestOnlyTheHostStartsAndComputersMakeUpTheNumber(t *testing.T) {
	table := gametest.Open(t, partyGame(hosted))
	ann, bob := table.Join("Ann"), table.Join("Bob")
	expect(t, table.World(bob).Press(game.KeyEnter, "c"), "<nil>")
	expect(t, table.Begun(), "false")
	table.Away(ann)
	expect(t, table.World(bob).Press(game.KeyEnter), "<nil>")
	expect(t, table.View(bob), "[deadline 10000 begin [0 1 2]]")
}

func TestWaitingRoomScreens(t *testing.T) {
	table := gametest.Open(t, partyGame(hosted))
	host := table.World(table.Join("Ann"))
	bob := table.Join("Bob")
	table.Away(table.Join("Cy"))
	expect(t, host.Press("C"), "<nil>")
	testenv.Golden(t, "room-host", host.Draw(80, 18).String())
	testenv.Golden(t, "room-narrow", table.World(bob).Draw(48, 24).String())

	for y, row := range strings.Split(host.Draw(80, 18).String(), "\n") {
		if strings.Contains(row, "start now") {
			expect(t, host.Click(40, y), "<nil>")
		}
	}
	expect(t, table.View(bob), "begin [0 1 2 3]")

	crowd := gametest.Open(t, partyGame(game.Seating{Least: 30, Most: 30}))
	for i := range 20 {
		crowd.Join(fmt.Sprint("Player ", i))
	}
	expect(t, crowd.World(0).Draw(80, 18), "and 13 more")
}

func TestTheComputerMovesWhenATurnClockRunsOut(t *testing.T) {
	table := gametest.Open(t, partyGame(game.Seating{Least: 1, Most: 1}))
	ann := table.Join("Ann")
	table.Wait(10*game.Second - 1)
	expect(t, table.TryMove(ann, ""), "say a word")
	expect(t, table.View(ann), "[deadline 10000 begin [0]]")
	table.Wait(1)
	expect(t, table.View(ann), "[deadline 0 begin [0] beep]")
}

func TestTimeoutHearsOfATurnClockThatNoMoveStopped(t *testing.T) {
	g := partyGame(game.Seating{Least: 1, Most: 1})
	g.Computer = nil
	g.Rules.Timeout = func(p *party, step game.Step, seat game.Seat) {
		p.events = append(p.events, step.Name(seat)+" is late")
	}
	slow, quick := gametest.Open(t, g), gametest.Open(t, g)
	slow.Join("Ann")
	slow.Wait(60 * game.Second)
	expect(t, slow.View(0), "[deadline 0 begin [0] Ann is late]")
	quick.Move(quick.Join("Bob"), "hello")
	quick.Wait(60 * game.Second)
	expect(t, quick.View(0), "[deadline 0 begin [0] hello]")
}

func TestRandomGamesLeaveTheWaitingRoom(t *testing.T) {
	begun := false
	gametest.Check(t, partyGame(hosted), gametest.Trial[party, string, []string]{
		Seeds: 3, Always: func(_ *testing.T, table *gametest.Table[party, string, []string]) { begun = begun || table.Begun() },
	})
	expect(t, begun, "true")
}

func TestTheHostChoosesWhomToRemove(t *testing.T) {
	table := gametest.Open(t, partyGame(hosted))
	host := table.World(table.Join("Ann"))
	table.Join("Bob")
	table.Join("Cy")
	for _, offer := range []string{"Enter  remove Bob", "Enter  remove Cy", "Enter  start now", "Enter  remove Bob"} {
		expect(t, host.Press("x"), "<nil>")
		expect(t, host.Draw(80, 18), offer)
	}
	expect(t, host.Press(game.KeyEnter), `not "remove"`) // only a universe removes people
}
