package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/dungeon/internal/catalogue"
)

func TestCareGiftsAndToolsMatter(t *testing.T) {
	const runs = 30
	var sums [4]tally
	for i := range sums {
		for range runs {
			if err := sums[i].play(trials[i], nil); err != nil {
				t.Fatal(err)
			}
		}
	}
	careful, plain, reckless := sums[0], sums[1], sums[3]
	if careful.won < runs/4 || careful.won > runs*17/20 || plain.won > careful.won-runs*3/20 || careful.unfinished+reckless.unfinished > 0 || reckless.won > 0 {
		t.Errorf("of %d runs, the careful hero has %+v, the plain one %+v and the reckless one %+v", runs, careful, plain, reckless)
	}
}

func TestTheTableHasALineForEachSoloTrial(t *testing.T) {
	for gifts, lines := range map[bool]int{false: 8, true: len(catalogue.Gifts)} {
		var out strings.Builder
		if err := (&command{Runs: 1, Only: "| 1 |", Gifts: gifts, Limit: time.Minute, Set: []string{"levels=1"}}).measure(&out); err != nil {
			t.Fatal(err)
		}
		if strings.Count(out.String(), "\n") != lines+2 {
			t.Errorf("the table does not have %d trials:\n%s", lines, &out)
		}
	}
}

func TestTheIntervalIsWilsons(t *testing.T) {
	if low, high := interval(81, 263); fmt.Sprintf("%.4f %.4f", low, high) != "0.2553 0.3662" {
		t.Errorf("the interval is %f to %f", low, high)
	}
}
