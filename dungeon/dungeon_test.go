package dungeon

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/universe/universe/dungeon/internal/rules"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
)

type table = gametest.Table[rules.State, wire.Move, wire.View]

func TestRandomPlay(t *testing.T) {
	moves := []wire.Move{
		{Key: "E"}, {Key: "x", Repeat: true}, {Key: ">"}, {Key: "banana"}, {Key: "g"},
		{Key: "g", To: &terrain.Point{X: 4, Y: 4}}, {Key: "m", To: &terrain.Point{X: -1}},
	}
	for _, settings := range []string{
		"computers=1",
		"width=14 height=14 monsters=2 loot=1 walls=2 levels=2 computers=2 health=4",
		"length=short width=14 height=14 monsters=2 loot=1 walls=2 computers=3",
		"map=grid health=2",
		"map=grid width=3 height=3 monsters=3 loot=5 walls=0 pace=0 health=9",
	} {
		t.Run(settings, func(t *testing.T) {
			gametest.Check(t, Game, gametest.Trial[rules.State, wire.Move, wire.View]{
				Settings: strings.Fields(settings), Seeds: 3, People: 3, Moves: moves,
				Always: func(t *testing.T, table *table) {
					view := table.View(game.Spectator)
					for _, h := range view.Heroes {
						if view.Map.At(h.Point).IsSolid() {
							t.Fatalf("%s is in a wall at %v", h.Name, h.Point)
						}
					}
				},
			})
		})
	}
}

func TestAViewHasTheFieldsThatOutsideProgramsRead(t *testing.T) {
	table := gametest.Open(t, Game)
	for seat, parts := range map[game.Seat][]string{
		table.Join("Ann"): {`"level":1`, `"you":{"seat":0,"name":"Ann","x":`, `"health":10,"score":0`, `"heroes":[{"seat":0,"name":"Ann","x":`},
		game.Spectator:    {`"score":0,"heroes":[`, `"monsters":[]`, `"loot":[]`, `"rows":["`},
	} {
		text, err := json.Marshal(table.View(seat))
		for _, part := range parts {
			if err != nil || !strings.Contains(string(text), part) || strings.Contains(string(text), "null") {
				t.Errorf("the view of seat %d lacks %s, or has a null: %s", seat, part, text)
			}
		}
	}
}

func TestComputerHeroesFinishARunForAPersonWhoOnlyWatches(t *testing.T) {
	table := gametest.Open(t, Game, "computers=2", "levels=2", "width=14", "height=14", "monsters=4", "loot=2", "walls=2", "health=50")
	table.Join("Ann")
	table.JoinComputers()
	table.Wait(300 * game.Second)
	if result := table.Result(); result == nil || !result.Scores[0].Won {
		t.Fatalf("the result is %+v:\n%s", result, strings.Join(table.Log(0), "\n"))
	}
}

// playUntil has the computer play the first seat.
func playUntil(t *testing.T, table *table, done func(wire.View) bool) {
	t.Helper()
	r := rand.New(rand.NewPCG(1, 1))
	for view := table.View(0); !done(view); view = table.View(0) {
		if move, ok := Game.Computer(view, 0, r); ok {
			table.Move(0, move)
		} else if table.Result() != nil {
			t.Fatal(table.Result().Text)
		}
		table.Wait(125)
	}
}
