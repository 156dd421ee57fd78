// Command balance plays the dungeon with computer heroes, and prints how well they do.
package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/computer"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

type command struct {
	Runs  int           `default:"400" help:"Runs of a solo hero among rooms. Parties play fewer, and the grid more."`
	Only  string        `help:"Play only the lines that have this text, like 'careful | 4 |'."`
	Gifts bool          `help:"Compare the gifts instead: each line is for heroes whose first gift it is."`
	Limit time.Duration `default:"1m" help:"Start no more runs of a line after this long."`
	Set   []string      `placeholder:"KEY=VALUE" help:"A setting for every table."`
}

func main() {
	var c command
	kong.Parse(&c, kong.Description("Measure the dungeon's balance.")).FatalIfErrorf(c.measure(os.Stdout))
}

type strategy func(wire.View, game.Seat, *rand.Rand) (wire.Move, bool)

// trial is one line of the table.
type trial struct {
	layout, hero string
	party        int
	strategy     strategy
	// gift is given to every hero at the start.
	gift catalogue.Gift
}

var trials = []trial{
	{layout: "rooms", hero: "careful", party: 1, strategy: computer.Careful},
	{layout: "rooms", hero: "no gifts or tools", party: 1, strategy: computer.Plain},
	{layout: "rooms", hero: "never evades, no tools", party: 1, strategy: computer.Stubborn},
	{layout: "rooms", hero: "walks into monsters", party: 1, strategy: computer.Reckless},
	{layout: "rooms", hero: "careful", party: 4, strategy: computer.Careful},
	{layout: "rooms", hero: "scatters", party: 4, strategy: computer.Loner},
	{layout: "rooms", hero: "careful", party: 30, strategy: computer.Careful},
	{layout: "grid", hero: "careful", party: 1, strategy: computer.Careful},
	{layout: "grid", hero: "random keys", party: 1, strategy: pressing(append(wire.StepKeys[:], wire.Strike)...)},
	{layout: "grid", hero: "only tramples", party: 1, strategy: computer.Reckless},
	{layout: "grid", hero: "only holds e", party: 1, strategy: pressing(wire.Strike)},
}

func pressing(keys ...game.Key) strategy {
	return func(_ wire.View, _ game.Seat, r *rand.Rand) (wire.Move, bool) {
		return wire.Move{Key: keys[r.IntN(len(keys))]}, true
	}
}

func giftTrials() []trial {
	var all []trial
	for _, party := range []int{1, 4} {
		for _, gift := range slices.Concat(catalogue.Gifts, catalogue.FriendlyGifts) {
			if party > 1 || slices.Contains(catalogue.Gifts, gift) {
				all = append(all, trial{"rooms", string(gift), party, computer.Careful, gift})
			}
		}
	}
	return all
}

// runs is how many a line gets.
func (c *command) runs(t trial) int {
	switch {
	case t.layout == "grid":
		return 2 * c.Runs
	case t.party > 4:
		return max(1, c.Runs/8)
	case t.party > 1:
		return max(1, c.Runs/2)
	}
	return c.Runs
}

func (c *command) measure(out io.Writer) error {
	fmt.Fprintln(out, "| Map | Hero | Party | Runs | Won | 95% interval | Unfinished | Seconds a run | Deaths a hero | Lives spent | Lost on level 1, 2... |")
	fmt.Fprintln(out, "| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: | --- |")
	lines := trials
	if c.Gifts {
		lines = giftTrials()
	}
	for _, t := range lines {
		name := fmt.Sprintf("| %s | %s | %d |", t.layout, t.hero, t.party)
		if !strings.Contains(name, c.Only) {
			continue
		}
		var sum tally
		for started := time.Now(); sum.runs < c.runs(t) && time.Since(started) < c.Limit; {
			if err := sum.play(t, c.Set); err != nil {
				return err
			}
		}
		runs := float64(sum.runs)
		low, high := interval(sum.won, sum.runs)
		fmt.Fprintf(out, "%s %d | %.0f%% | %.0f-%.0f%% | %d | %.0f | %.2f | %.1f | %s |\n",
			name, sum.runs, 100*float64(sum.won)/runs, 100*low, 100*high, sum.unfinished, float64(sum.time/game.Second)/runs,
			float64(sum.deaths)/runs/float64(t.party), float64(sum.livesSpent)/runs, strings.Trim(fmt.Sprint(sum.lostOn), "[]"))
	}
	return nil
}

// interval is Wilson's 95% confidence interval for the chance of winning.
func interval(won, runs int) (low, high float64) {
	const z = 1.96
	w, n := float64(won), float64(runs)
	middle, spread := (w+z*z/2)/(n+z*z), z/(n+z*z)*math.Sqrt(w*(n-w)/n+z*z/4)
	return max(0, middle-spread), middle + spread
}
