package tournament

import (
	"fmt"
	"testing"

	"github.com/universe/universe/ludo/internal/engine"
	"github.com/universe/universe/ludo/internal/strategy"
)

// against plays one strategy against three of another.
func against(t *testing.T, rules engine.Rules, games int, one, others string) (tally Tally) {
	t.Helper()
	tournament := Tournament{Rules: rules, Seed: 2}
	for _, name := range []string{one, others, others, others} {
		entrant, err := strategy.Find(name)
		if err != nil {
			t.Fatal(err)
		}
		tournament.Entrants = append(tournament.Entrants, entrant)
	}
	for range games {
		tournament.Play(&tally)
	}
	return tally
}

// These are as many games as a quick test can afford. The command plays enough for
// the figures in the manual.
func TestStrength(t *testing.T) {
	for _, test := range []struct {
		one, others string
		games       int
		least, most float64
	}{
		{"heuristic", "random", 10_000, 0.708, 0.728},
		{"expert", "heuristic", 1000, 0.33, 1},
		{"expert", "random", 600, 0.76, 1},
	} {
		share, _, _ := against(t, engine.Rules{}, test.games, test.one, test.others).Share(0)
		if share < test.least || share > test.most {
			t.Errorf("%s won %.3f against %s, want %v to %v", test.one, share, test.others, test.least, test.most)
		}
	}
}

func TestTheExpertCopesWithRulesThatItDidNotLearn(t *testing.T) {
	console, _ := engine.Named("console")
	short, _ := engine.Named("short")
	for rules, fair := range map[engine.Rules]float64{console: 0.25, short: 0.25, {Teams: true, Blockades: true}: 0.5} {
		if _, low, _ := against(t, rules, 100, "expert", "random").Share(0); low < fair {
			t.Errorf("under %+v the expert may win as little as %.2f", rules, low)
		}
	}
}

func TestAShortGameTakesAboutTenMinutes(t *testing.T) {
	short, _ := engine.Named("short")
	tally := against(t, short, 300, "heuristic", "heuristic")
	if minutes := float64(tally.Rolls) / float64(tally.Games) * 4 / 60; minutes < 8.5 || minutes > 11.5 {
		t.Errorf("at 4 s a roll it takes %.1f minutes", minutes)
	}
}

func TestConfidenceIntervals(t *testing.T) {
	for wins, want := range map[int]string{0: "0.000 0.000 0.037", 50: "0.500 0.404 0.596"} {
		share, low, high := Tally{Games: 100, Wins: [4]int{wins}}.Share(0)
		if got := fmt.Sprintf("%.3f %.3f %.3f", share, low, high); got != want {
			t.Errorf("%d wins in 100 give %s, want %s", wins, got, want)
		}
	}
}
