package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/universe/universe/dungeon/internal/computer"
)

func TestCareMatters(t *testing.T) {
	const runs = 20
	var careful, reckless tally
	for seed := range runs {
		for sum, strategy := range map[*tally]strategy{&careful: computer.Careful, &reckless: computer.Reckless} {
			if err := sum.play([]string{fmt.Sprint("seed=", seed)}, 1, strategy, rand.New(rand.NewPCG(1, 1))); err != nil {
				t.Fatal(err)
			}
		}
	}
	if careful.won < runs/4 || careful.won > runs*17/20 || careful.unfinished+reckless.unfinished > 0 || reckless.won > 0 {
		t.Errorf("of %d runs, the careful hero has %+v and the reckless one %+v", runs, careful, reckless)
	}
}

func TestTheTableHasALineForEachSoloTrial(t *testing.T) {
	var out strings.Builder
	if err := (&command{Runs: 1, Solo: true, Set: []string{"levels=1"}}).measure(&out); err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(out.String(), "% |"); got != 7 {
		t.Errorf("the table has %d trials:\n%s", got, &out)
	}
}
