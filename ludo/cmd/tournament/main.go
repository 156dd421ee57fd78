// Tournament plays Ludo's computer players against each other.
//
//	go run ./ludo/cmd/tournament expert heuristic heuristic heuristic
package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/universe/universe/ludo/internal/board"
	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/strategy"
	"github.com/universe/universe/ludo/internal/tournament"
)

type options struct {
	Strategies []string `arg:"" help:"Two to four of: ${strategies}."`
	Games      int      `default:"20000" help:"How many games to play."`
	Rules      string   `default:"standard" help:"standard, short or console."`
	Seed       uint64   `default:"1" help:"The same seed gives the same games."`
}

// rollTime is what a person is taken to need for a roll, to say how long a game lasts.
const rollTime = 4 * time.Second

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("tournament"),
		kong.Description("Play Ludo's computer players against each other, with rotating seats."),
		kong.Vars{"strategies": strings.Join(strategy.Names(), ", ")})
	progress := io.Discard
	if term.IsTerminal(int(os.Stderr.Fd())) {
		progress = os.Stderr
	}
	command.FatalIfErrorf(run(o, os.Stdout, progress))
}

func run(o options, out, progress io.Writer) error {
	rules, ok := engine.Named(strings.ToLower(o.Rules))
	switch {
	case !ok:
		return fmt.Errorf("--rules must be standard, short or console, not %q", o.Rules)
	case o.Games < 1:
		return errors.New("--games must be at least 1")
	case len(o.Strategies) < 2 || len(o.Strategies) > len(board.Colours):
		return errors.New("name two to four strategies, like: expert random random random")
	}
	t := tournament.Tournament{Rules: rules, Seed: o.Seed}
	watches := make([]stopwatch, len(o.Strategies))
	for i, name := range o.Strategies {
		entrant, err := strategy.Find(name)
		if err != nil {
			return err
		}
		t.Entrants = append(t.Entrants, watches[i].timed(entrant))
	}
	bar := progressbar.NewOptions(o.Games, progressbar.OptionSetWriter(progress), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	var tally tournament.Tally
	for tally.Games < o.Games {
		t.Play(&tally)
		_ = bar.Add(1) // a bar that cannot be drawn is no reason to stop
	}
	return report(out, t, tally, watches)
}

func report(out io.Writer, t tournament.Tournament, tally tournament.Tally, watches []stopwatch) error {
	columns := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(columns, "Strategy\tWon\t95% interval\tMean place\tPer decision")
	games := float64(tally.Games)
	for i, entrant := range t.Entrants {
		share, low, high := tally.Share(i)
		fmt.Fprintf(columns, "%s\t%.1f%%\t%.1f-%.1f%%\t%.2f\t%v\n", entrant.Name,
			100*share, 100*low, 100*high, float64(tally.Places[i])/games, watches[i].mean())
	}
	rolls := float64(tally.Rolls) / games
	fmt.Fprintf(columns, "\n%d games of %.0f rolls on average: %.1f minutes at %v a roll.\n",
		tally.Games, rolls, rolls*rollTime.Minutes(), rollTime)
	return columns.Flush()
}

// stopwatch times one entrant's decisions.
type stopwatch struct {
	spent     time.Duration
	decisions int
}

func (w *stopwatch) timed(s strategy.Strategy) strategy.Strategy {
	choose := s.Choose
	s.Choose = func(g *engine.Game, r *rand.Rand) engine.Pawn {
		start := time.Now()
		pawn := choose(g, r)
		w.spent += time.Since(start)
		w.decisions++
		return pawn
	}
	return s
}

func (w *stopwatch) mean() time.Duration { return w.spent / time.Duration(max(w.decisions, 1)) }
