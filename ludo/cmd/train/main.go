// Train teaches the network behind Ludo's expert, by temporal-difference learning:
// it plays, and moves each estimate of its odds towards the estimates that followed.
//
//	go run ./ludo/cmd/train ludo/internal/strategy/expert.weights
package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"

	"github.com/alecthomas/kong"

	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/strategy"
	"github.com/universe/universe/ludo/internal/strategy/odds"
	"github.com/universe/universe/ludo/internal/tournament"
)

type options struct {
	File   string  `arg:"" help:"Where to write the weights."`
	Games  int     `default:"300000" help:"How many games to learn from."`
	Rate   float64 `default:"0.02" help:"The first learning rate. It falls to a twentieth."`
	Lambda float32 `default:"0.7" help:"How far ahead an estimate looks for its target, from 0 to 1."`
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("train"), kong.Description("Train Ludo's expert from nothing."))
	command.FatalIfErrorf(run(o, os.Stdout))
}

func run(o options, out io.Writer) error {
	// Tournaments use another kind of generator, so none can be played on these dice.
	r := rand.New(rand.NewChaCha8([32]byte{}))
	l := learner{network: odds.Untrained(r), r: r, lambda: o.Lambda}
	const reports = 10
	batch := max(o.Games/reports, 1)
	for played := 0; played < o.Games; played += batch {
		won := 0
		for game := played; game < played+batch; game++ {
			opponent, err := strategy.Find(sparring[game%len(sparring)].opponent)
			if err != nil {
				return err
			}
			outcome := l.play(opponent, sparring[game%len(sparring)].players)
			l.learn(outcome, float32(o.Rate*math.Pow(0.05, float64(game)/float64(o.Games))))
			won += int(outcome)
		}
		fmt.Fprintf(out, "%d games: won %.1f%% of the last %d\n", played+batch, 100*float64(won)/float64(batch), batch)
	}
	weights, err := l.network.MarshalBinary()
	if err != nil {
		return err
	}
	return os.WriteFile(o.File, weights, 0o644)
}

// sparring is the round of games that training repeats.
var sparring = []struct {
	opponent string
	players  int
}{
	{"heuristic", 4}, {"random", 4}, {"heuristic", 4}, {"random", 4}, {"random", 4}, {"heuristic", 3},
	{"heuristic", 4}, {"random", 4}, {"heuristic", 4}, {"random", 4}, {"random", 4}, {"heuristic", 2},
}

type learner struct {
	network *odds.Network
	r       *rand.Rand
	lambda  float32
	// seen has the situation after each of the learner's rolls in the last game.
	seen []odds.Situation
}

// play plays until somebody has finished. It returns 1 if that is the learner, else 0.
func (l *learner) play(opponent strategy.Strategy, players int) float32 {
	colours := tournament.Seating(players)
	me := colours[l.r.IntN(players)]
	self := strategy.Strategy{Choose: func(g *engine.Game, _ *rand.Rand) engine.Pawn { return l.network.Choose(g) }}
	l.seen = l.seen[:0]
	g := engine.New(engine.Rules{}, colours)
	for len(g.Standing()) == 0 {
		if g.Turn != me {
			tournament.Turn(&g, opponent, l.r)
			continue
		}
		if tournament.Turn(&g, self, l.r); g.Won(me) {
			return 1
		}
		l.seen = append(l.seen, odds.Situation{})
		l.seen[len(l.seen)-1].Describe(&g, me)
	}
	return 0
}

// learn goes back through the last game, blending the outcome with later estimates.
func (l *learner) learn(outcome, rate float32) {
	target := outcome
	for i := len(l.seen) - 1; i >= 0; i-- {
		estimate := l.network.Learn(&l.seen[i], target, rate)
		target = l.lambda*target + (1-l.lambda)*estimate
	}
}
