package ludo

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/ludo/internal/table"
)

type (
	trial     = gametest.Trial[table.State, table.Move, table.View]
	testTable = gametest.Table[table.State, table.Move, table.View]
)

func TestRandomPeopleCannotBreakOrStallATable(t *testing.T) {
	moves := []table.Move{table.Roll, table.Pick(1), {Key: "9"}, table.Do("dance")}
	for _, order := range []table.Order{
		{Do: table.Begin}, {Do: table.GoOn}, {Do: table.TakeOver}, {Do: table.AddComputer, Strategy: "expert"},
		{Do: table.AddPerson, Name: "Zoë"}, {Do: table.PickColour, Colour: "blue"},
		{Do: table.Remove, Player: "yellow"}, {Do: table.Rename, Player: "green", Name: "李"},
	} {
		moves = append(moves, table.Move{Order: order})
	}
	for _, settings := range []string{
		"turn-seconds=1", "players=3 computers=1 rules=short", "rules=console keyboard=Bob turn-seconds=2",
		"teams=on blockades=on players=2 quick=1 pace=50",
	} {
		t.Run(settings, func(t *testing.T) {
			gametest.Check(t, Game, trial{Settings: strings.Fields(settings), Seeds: 6, Steps: 400, Moves: moves, Always: nobodyStalls})
		})
	}
}

// nobodyStalls checks that the move which is due has a clock, unless it is the
// computer's or nobody else is there to be kept waiting.
func nobodyStalls(t *testing.T, tt *testTable) {
	view := tt.View(game.Spectator)
	current, playing := view.Current()
	if !playing || view.Waiting || view.Deadline >= tt.Now() && view.Deadline > 0 ||
		current.Strategy != "" || current.Absence != table.Here {
		return
	}
	for _, other := range view.Players {
		if other.Seat != current.Seat && other.Strategy == "" && other.Absence == table.Here {
			t.Fatalf("%s can keep %s waiting for good: %+v", current.Name, other.Name, view)
		}
	}
}

// wireView has only the fields that the protocol promises.
type wireView struct {
	Turn     string
	Movable  []json.RawMessage
	Standing []string
	Players  []struct {
		Colour string
		Seat   game.Seat
	}
}

// openMatch seats four people at a table that is played in JSON, as a universe does.
func openMatch(t testing.TB, settings map[string]string) *match.Match {
	t.Helper()
	g := anygame.Of(Game)
	header, err := match.NewHeader(&g.Info, settings)
	if err != nil {
		t.Fatal(err)
	}
	m, err := match.New(g, header)
	for seat, name := range []string{"Ann", "Bob", "Cy", "Dee"} {
		if err == nil {
			_, err = m.Apply(&match.Event{Kind: match.Join, Seat: game.Seat(seat), Name: name})
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// simpleMove is all that a client in another language has to do.
func simpleMove(t testing.TB, raw []byte, r *rand.Rand) (event match.Event, over bool) {
	t.Helper()
	var view wireView
	if err := json.Unmarshal(raw, &view); err != nil {
		t.Fatal(err)
	}
	event = match.Event{Kind: match.Move, Move: []byte(`"enter"`)}
	for _, p := range view.Players {
		if p.Colour == view.Turn {
			event.Seat = p.Seat
		}
	}
	if len(view.Movable) > 0 {
		if event.Move = view.Movable[r.IntN(len(view.Movable))]; r.IntN(2) == 0 {
			event.Move = []byte(`"` + string(event.Move) + `"`)
		}
	}
	return event, view.Turn == "" && len(view.Standing) == len(view.Players)
}

// playSimply plays a match to its end, and returns the moves.
func playSimply(t testing.TB, m *match.Match) (events []match.Event) {
	t.Helper()
	for r := rand.New(rand.NewPCG(1, 2)); ; {
		raw, err := m.View(game.Spectator)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(string(raw), "null") || len(raw) > 640 {
			t.Fatalf("this view has a null, or is over 640 bytes: %s", raw)
		}
		event, over := simpleMove(t, raw, r)
		if over {
			return events
		}
		if _, err := m.Apply(&event); err != nil {
			t.Fatalf("%s was refused after %s: %v", event.Move, raw, err)
		}
		events = append(events, event)
	}
}

func TestASimpleClientPlaysToTheEnd(t *testing.T) {
	for _, rules := range []string{"standard", "short", "console"} {
		m := openMatch(t, map[string]string{"seed": "simple", "rules": rules})
		playSimply(t, m)
		if result := m.Result(); result == nil || len(result.Scores) != 4 || !result.Scores[0].Won || result.Scores[1].Won {
			t.Errorf("under the %s rules the result is %+v", rules, result)
		}
	}
}

// BenchmarkMove measures what the universe spends on Ludo for a move: the rules and one view.
func BenchmarkMove(b *testing.B) {
	settings := map[string]string{"seed": "bench", "autoroll": "off"}
	m := openMatch(b, settings)
	events := playSimply(b, m)
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % len(events) {
		if i == 0 {
			m = openMatch(b, settings)
		}
		if _, err := m.Apply(&events[i]); err != nil {
			b.Fatal(err)
		}
		if _, err := m.View(game.Spectator); err != nil {
			b.Fatal(err)
		}
	}
}
