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
	"slices"

	"github.com/alecthomas/kong"

	"github.com/universe/universe/internal/engine/wholefile"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/strategy"
	"github.com/universe/universe/ludo/internal/strategy/odds"
	"github.com/universe/universe/ludo/internal/tournament"
)

type options struct {
	File    string  `arg:"" help:"Where to write the weights."`
	Games   int     `default:"500000" help:"How many games to learn from."`
	Rate    float64 `default:"0.03" help:"The first learning rate. It falls to a fiftieth."`
	Explore float64 `default:"0.15" help:"The share of its choices that the learner makes at random."`
	Lambda  float32 `default:"0.3" help:"How far ahead an estimate looks for its target, from 0 to 1."`
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("train"), kong.Description("Train Ludo's expert from nothing."))
	command.FatalIfErrorf(run(o, os.Stdout))
}

func run(o options, out io.Writer) error {
	// Tournaments use another kind of generator, so none can be played on these dice.
	r := rand.New(rand.NewChaCha8([32]byte{}))
	l := learner{network: odds.Untrained(r), r: r, lambda: o.Lambda, explore: o.Explore}
	const reports = 10
	batch := max(o.Games/reports, 1)
	for played := 0; played < o.Games; played += batch {
		won := 0
		for game := played; game < played+batch; game++ {
			opponent, err := strategy.Find(trainingGames[game%len(trainingGames)].opponent)
			if err != nil {
				return err
			}
			outcome := l.play(opponent, trainingGames[game%len(trainingGames)].players)
			l.learn(outcome, float32(o.Rate*math.Pow(0.02, float64(game)/float64(o.Games))))
			won += int(outcome)
		}
		fmt.Fprintf(out, "%d games: won %.1f%% of the last %d\n", played+batch, 100*float64(won)/float64(batch), batch)
	}
	weights, err := l.network.MarshalBinary()
	if err != nil {
		return err
	}
	return wholefile.Replace(o.File, weights, 0o644)
}

// trainingGames lists the games that training plays, over and over.
var trainingGames = []struct {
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
	explore float64
	// turns has each of the learner's rolls in the last game.
	turns []turn
}

type turn struct {
	after odds.Situation
	// explored is true of a move made at random, and estimate is then the odds after the best.
	explored bool
	estimate float32
}

// play plays until somebody has finished. It returns 1 if that is the learner, else 0.
func (l *learner) play(opponent strategy.Strategy, players int) float32 {
	colours := tournament.Seating(players)
	me := colours[l.r.IntN(players)]
	l.turns = l.turns[:0]
	g := engine.New(engine.Rules{}, colours)
	for len(g.Standing()) == 0 {
		if g.Turn == me {
			l.roll(&g)
		} else {
			tournament.Turn(&g, opponent, l.r)
		}
	}
	if g.Won(me) {
		return 1
	}
	return 0
}

// roll plays one of the learner's rolls. Now and then it tries any move, or it would
// never find out that it was wrong about those it dislikes.
func (l *learner) roll(g *engine.Game) {
	me := g.Turn
	g.Roll(1 + l.r.IntN(engine.Six))
	before := *g
	if g.Forced() {
		g.Play(g.Due.First())
	} else if g.Due != 0 {
		g.Play(l.network.Choose(g))
	}
	if g.Finished(me) {
		return
	}
	l.turns = slices.Grow(l.turns, 1)[:len(l.turns)+1] // reuses the last game's memory
	t := &l.turns[len(l.turns)-1]
	t.after.Describe(g, me)
	if t.explored = before.Due.Len() > 1 && l.r.Float64() < l.explore; t.explored {
		t.estimate = l.network.Odds(&t.after)
		due := slices.Collect(before.Due.All())
		*g = before
		g.Play(due[l.r.IntN(len(due))])
		t.after.Describe(g, me)
	}
}

// learn goes back through the last game, blending the outcome with later estimates.
// What followed a random move says nothing about the situations before it.
func (l *learner) learn(outcome, rate float32) {
	target := outcome
	for i := len(l.turns) - 1; i >= 0; i-- {
		t := &l.turns[i]
		estimate := l.network.Learn(&t.after, target, rate)
		if target = l.lambda*target + (1-l.lambda)*estimate; t.explored {
			target = t.estimate
		}
	}
}
