package odds

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
)

// crowded has as many features as there can be: every pawn is chased by every other.
func crowded() *Situation {
	g := engine.New(engine.Rules{NothingSafe: true}, board.Colours[:])
	g.Pawns = [4][4]board.Position{{45, 45, 45, 45}, {31, 31, 31, 31}, {17, 17, 17, 17}, {3, 3, 3, 3}}
	s := new(Situation)
	s.Describe(&g, board.Red)
	return s
}

func TestLearningLeadsTheOddsToTheTarget(t *testing.T) {
	network, situation := Untrained(rand.New(rand.NewPCG(1, 1))), crowded()
	for _, target := range []float32{0.9, 0.1} {
		for range 500 {
			network.Learn(situation, target, 0.005)
		}
		if got := network.Odds(situation); math.Abs(float64(got-target)) > 0.01 {
			t.Errorf("the odds are %v, want %v", got, target)
		}
	}
}

func TestWeightsSurviveAFile(t *testing.T) {
	saved, loaded := Untrained(rand.New(rand.NewPCG(1, 1))), new(Network)
	file, err := saved.MarshalBinary()
	if err == nil {
		err = loaded.UnmarshalBinary(file)
	}
	if err != nil || *loaded != *saved {
		t.Errorf("the weights changed: %v", err)
	}
	if loaded.UnmarshalBinary(file[1:]) == nil {
		t.Error("a short file was accepted")
	}
}
