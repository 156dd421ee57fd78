package strategy

import (
	_ "embed"
	"math/rand/v2"
	"sync"

	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/strategy/odds"
)

// weights are what ludo/cmd/train wrote.
//
//go:embed expert.weights
var weights []byte

var trained = sync.OnceValue(func() *odds.Network {
	network := new(odds.Network)
	if err := network.UnmarshalBinary(weights); err != nil {
		panic("expert.weights does not fit the network; run ludo/cmd/train: " + err.Error())
	}
	return network
})

// expert makes the move after which a trained network gives it the best odds.
func expert(g *engine.Game, _ *rand.Rand) engine.Pawn { return trained().Choose(g) }
