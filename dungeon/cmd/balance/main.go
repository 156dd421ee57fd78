// Command balance plays the dungeon with computer heroes, and prints how well they do.
package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/universe/universe/dungeon/internal/computer"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

type command struct {
	Runs int      `default:"300" help:"Runs of a solo hero among rooms. Parties play fewer, and the grid more."`
	Solo bool     `help:"Leave out the parties, which take longest."`
	Set  []string `placeholder:"KEY=VALUE" help:"A setting for every table."`
}

func main() {
	var c command
	kong.Parse(&c, kong.Description("Measure the dungeon's balance.")).FatalIfErrorf(c.measure(os.Stdout))
}

type strategy func(wire.View, game.Seat, *rand.Rand) (wire.Move, bool)

// trial is one line of the table.
type trial struct {
	setting, hero string
	party         int
	strategy      strategy
}

var trials = []trial{
	{"map=rooms", "careful", 1, computer.Careful},
	{"map=rooms", "strikes and heals, never evades", 1, computer.Stubborn},
	{"map=rooms", "tramples, never heals", 1, computer.Reckless},
	{"map=rooms", "careful", 4, computer.Careful},
	{"map=rooms", "careful", 30, computer.Careful},
	{"map=grid", "careful", 1, computer.Careful},
	{"map=grid", "random keys", 1, pressing(append(wire.StepKeys[:], wire.Strike)...)},
	{"map=grid", "only tramples", 1, computer.Reckless},
	{"map=grid", "only holds e", 1, pressing(wire.Strike)},
}

func pressing(keys ...game.Key) strategy {
	return func(_ wire.View, _ game.Seat, r *rand.Rand) (wire.Move, bool) {
		return wire.Move{Key: keys[r.IntN(len(keys))]}, true
	}
}

func (c *command) measure(out io.Writer) error {
	fmt.Fprintln(out, "| Map | Hero | Party | Runs | Won | Unfinished | Actions a level | Deaths a hero | Lost on level 1, 2... |")
	fmt.Fprintln(out, "| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | --- |")
	for _, t := range trials {
		if c.Solo && t.party > 1 {
			continue
		}
		var sum tally
		runs := max(1, c.Runs/t.party)
		if t.setting == "map=grid" {
			runs *= 5 // they are short
		}
		for seed := range runs {
			set := slices.Concat(c.Set, []string{t.setting, fmt.Sprint("seed=", seed)})
			if err := sum.play(set, t.party, t.strategy, rand.New(rand.NewPCG(uint64(seed), 0))); err != nil {
				return err
			}
		}
		actions := "-"
		if sum.levels > 0 {
			actions = fmt.Sprint(sum.actions / sum.levels / t.party)
		}
		fmt.Fprintf(out, "| %s | %s | %d | %d | %.1f%% | %d | %s | %.2f | %s |\n",
			strings.TrimPrefix(t.setting, "map="), t.hero, t.party, runs, 100*float64(sum.won)/float64(runs), sum.unfinished,
			actions, float64(sum.deaths)/float64(runs*t.party), strings.Trim(fmt.Sprint(sum.lostOn), "[]"))
	}
	return nil
}
