package anygame

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/universe/universe/game"
)

type (
	view struct {
		Shown  int
		hidden int
	}
	world    = game.World[int, view]
	testGame = game.Game[int, int, view, int]
)

func smallest() testGame {
	return testGame{
		Name: "small",
		Rules: game.Rules[int, int, view]{
			Move: func(*int, game.Step, game.Seat, int) error { return nil },
			View: func(*int, game.Table, game.Seat) view { return view{Shown: 1, hidden: 2} },
		},
		Screen: game.Screen[int, int, view]{Draw: func(w *world, c *game.Canvas) { c.Text(0, 0, fmt.Sprint(w.Local), game.Style{}) }},
	}
}

func TestAWronglyDeclaredGameSaysWhy(t *testing.T) {
	for want, spoil := range map[string]func(*testGame){
		"lower case": func(g *testGame) { g.Name = "My Game" },
		"required":   func(g *testGame) { g.Rules.View = nil },
		"Default":    func(g *testGame) { g.Settings = []game.Setting{{Name: "size", Default: "9", Max: 5}} },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic is %q, want %q in it", got, want)
				}
			}()
			g := smallest()
			spoil(&g)
			Of(g)
		}()
	}
}

func TestTheComputerSeesOnlyWhatAWorldWould(t *testing.T) {
	g := smallest()
	g.Computer = func(v view, _ game.Seat, _ *rand.Rand) (int, bool) { return 10*v.Shown + v.hidden, true }
	hidden := Of(g)
	raw, _ := hidden.NewState().View(nil, 0)
	if move, err := hidden.Computer(raw, 0, nil); err != nil || string(move) != "10" {
		t.Errorf("the move is %s, %v", move, err)
	}
	if len(hidden.Settings) != 2 || len(Of(smallest()).Settings) != 1 {
		t.Errorf("only a game with a computer should take computers beside seed: %v", hidden.Settings)
	}
}

func TestAScreenKeepsItsOwnStateAndReturnsMovesAsJSON(t *testing.T) {
	g := smallest()
	g.Screen.Update = func(w *world, previous view) { w.Local += w.View.Shown - previous.Shown }
	g.Screen.Key = func(w *world, key game.Key) (int, bool) { return w.Local, key == game.KeyEnter }
	screen := Of(g).NewScreen()
	for _, raw := range []string{`{"Shown":3}`, `{"Shown":7}`} {
		if err := screen.Update(json.RawMessage(raw)); err != nil {
			t.Fatal(err)
		}
	}
	if sent, unsent := screen.Key(game.KeyEnter), screen.Key("x"); string(sent) != "7" || unsent != nil || screen.Tick() != nil {
		t.Errorf("the moves are %s and %s", sent, unsent)
	}
	if screen.Update(json.RawMessage(`[]`)) == nil {
		t.Error("a view of the wrong shape was taken")
	}
}
