package match

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
)

// dice is a game whose state is the rolls so far.
var dice = anygame.Of(game.Game[[]int, string, []int, struct{}]{
	Name: "dice",
	Rules: game.Rules[[]int, string, []int]{
		Move: func(rolls *[]int, step game.Step, seat game.Seat, move string) error {
			roll := step.Roll(1000)
			switch move {
			case "roll":
				*rolls = append(*rolls, roll)
			case "win":
				step.Finish("Won.", game.Score{Seat: seat, Won: true})
			case "panic":
				step.Tell(99, "nobody")
			default:
				// Everything that a step can be asked, none of which may last.
				step.Announce("no")
				step.Begin()
				step.SetRoom(false)
				step.SetAlarm(5)
				step.SetRematch("a", "b")
				step.AskComputer(step.AddComputer("Ghost"), 1)
				step.Dismiss(seat, "no")
				step.Finish("no")
				return errors.New("say roll")
			}
			return nil
		},
		View: func(rolls *[]int, _ game.Table, _ game.Seat) []int { return *rolls },
	},
	Screen:   game.Screen[struct{}, string, []int]{Draw: func(*game.World[struct{}, []int], *game.Canvas) {}},
	Computer: func(rolls []int, _ game.Seat, _ *rand.Rand) (string, bool) { return "roll", len(rolls) == 0 },
})

// play seats Ann, tries some moves, and returns the match.
func play(t testing.TB, moves ...string) *Match {
	t.Helper()
	header, err := NewHeader(&dice.Info, map[string]string{"seed": "1"})
	if err != nil {
		t.Fatal(err)
	}
	m, err := New(dice, header)
	if err != nil {
		t.Fatal(err)
	}
	events := []Event{{Kind: Join, Name: "Ann"}}
	for _, move := range moves {
		events = append(events, Event{Kind: Move, Move: []byte(`"` + move + `"`)})
	}
	for _, event := range events {
		_, _ = m.Apply(&event) // Some moves are meant to be refused.
	}
	return m
}

func describe(m *Match) string {
	view, _ := m.View(0)
	return fmt.Sprint(string(view), m.Status())
}

func TestARefusalLeavesNoTraceAndUsesNoLuck(t *testing.T) {
	plain := play(t, "roll", "roll")
	refused := play(t, "x", "roll", "x", "x", "roll", "x")
	if describe(plain) != describe(refused) {
		t.Errorf("without refusals: %s\nwith them: %s", describe(plain), describe(refused))
	}
}

// Every stored game depends on these numbers. If this fails after an upgrade of Go, the
// old generator must be kept for the old records.
func TestASeedGivesTheSameRollsForGood(t *testing.T) {
	m := play(t, "roll", "roll", "roll")
	if view, _ := m.View(0); string(view) != "[997,455,848]" {
		t.Errorf("the rolls are %s", view)
	}
}

func TestAPanicIsAnError(t *testing.T) {
	m := play(t)
	_, err := m.Apply(&Event{Kind: Move, Move: []byte(`"panic"`)})
	if panicked, ok := errors.AsType[*Panic](err); !ok || !strings.Contains(panicked.Value, "no seat 99") {
		t.Errorf("got %v", err)
	}
}

func TestAComputerIsAskedOnceAfterEachEvent(t *testing.T) {
	m := play(t)
	join := new(m.Status()).ComputerJoin(100)
	if _, err := m.Apply(&join); err != nil {
		t.Fatal(err)
	}
	if early, _ := m.Next(100+computerPause-1, nil); early != nil {
		t.Fatalf("it moved early: %v", early)
	}
	move, _ := m.Next(100+computerPause, nil)
	if move == nil || move.Seat != 1 || !move.Computer {
		t.Fatalf("the move is %v", move)
	}
	if _, err := m.Apply(move); err != nil {
		t.Fatal(err)
	}
	declined, _ := m.Next(10_000, nil)
	if _, due := m.Due(); declined != nil || due {
		t.Errorf("with nothing to do it made the move %v, and is due: %v", declined, due)
	}
}

func TestGivingUpEndsAGameWithNoLeaveHandler(t *testing.T) {
	m := play(t)
	for _, event := range []Event{{Kind: Join, Seat: 1, Name: "Bob"}, {Kind: Leave}} {
		if _, err := m.Apply(&event); err != nil {
			t.Fatal(err)
		}
	}
	if got := fmt.Sprint(m.Result()); got != "&{Ann gave up. [{0 Ann 0 false} {1 Bob 0 true}]}" {
		t.Errorf("the result is %s", got)
	}
}

func TestAComputerIsAskedAtTheGamesPace(t *testing.T) {
	for name, c := range map[string]struct {
		beat, ownPace game.Time
		least, most   int
	}{
		"in real time":         {beat: 50, least: 58, most: 60},
		"with a slow alarm":    {beat: 1000, least: 4, most: 5},
		"at the rules' choice": {beat: 50, ownPace: 1000, least: 2, most: 3},
	} {
		moves := 0
		g := anygame.Of(game.Game[int, int, int, int]{
			Name: "beat",
			Rules: game.Rules[int, int, int]{
				Start: func(_ *int, step game.Step) error {
					if seat := step.AddComputer("Computer"); c.ownPace > 0 {
						step.AskComputer(seat, c.ownPace)
					}
					step.SetAlarm(c.beat)
					return nil
				},
				Wake: func(_ *int, step game.Step) { step.SetAlarm(step.Now() + c.beat) },
				Move: func(_ *int, step game.Step, seat game.Seat, _ int) error {
					if moves++; c.ownPace > 0 {
						step.AskComputer(seat, c.ownPace)
					}
					return nil
				},
				View: func(*int, game.Table, game.Seat) int { return 0 },
			},
			Screen:   game.Screen[int, int, int]{Draw: func(*game.World[int, int], *game.Canvas) {}},
			Computer: func(int, game.Seat, *rand.Rand) (int, bool) { return 1, true },
		})
		header, _ := NewHeader(&g.Info, nil)
		m, err := New(g, header)
		for err == nil && m.Now() < 3*game.Second {
			var event *Event
			due, _ := m.Due()
			if event, err = m.Next(due, nil); err == nil {
				_, err = m.Apply(event)
			}
		}
		if err != nil || moves < c.least || moves > c.most {
			t.Errorf("%s, the computer moved %d times in 3 s (%v)", name, moves, err)
		}
	}
}
