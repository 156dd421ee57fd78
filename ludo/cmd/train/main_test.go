package main

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/strategy/odds"
)

func TestALittleTrainingTeachesThatBeingAheadIsGood(t *testing.T) {
	o := options{File: filepath.Join(t.TempDir(), "weights"), Games: 300, Rate: 0.03, Explore: 0.15, Lambda: 0.9}
	if err := run(o, io.Discard); err != nil {
		t.Fatal(err)
	}
	network := odds.Untrained(rand.New(rand.NewPCG(1, 1)))
	weights, err := os.ReadFile(o.File)
	if err == nil {
		err = network.UnmarshalBinary(weights)
	}
	if err != nil {
		t.Fatal(err)
	}
	g := engine.New(engine.Rules{}, []board.Colour{board.Red, board.Yellow})
	g.Pawns[board.Red] = [engine.PawnsEach]board.Position{57, 57, 57, 55}
	var ahead, behind odds.Situation
	ahead.Describe(&g, board.Red)
	behind.Describe(&g, board.Yellow)
	if network.Odds(&ahead) < 0.8 || network.Odds(&behind) > 0.2 {
		t.Errorf("the odds are %v when far ahead, and %v when far behind", network.Odds(&ahead), network.Odds(&behind))
	}
}
