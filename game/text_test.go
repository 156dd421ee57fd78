package game_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/universe/universe/game"
)

// TestMain fixes the seed of the property tests, unless -rapid.seed gives another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestWidthIsWhatTextTakes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := awkwardText.Draw(t, "text")
		if drawn := game.NewCanvas(1, 1).Text(0, 0, text, plain); drawn != game.Width(text) {
			t.Fatalf("%q takes %d columns, and Width says %d", text, drawn, game.Width(text))
		}
	})
}

func TestFitNeverOverflowsAndCutsOnlyWhenItMust(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, width := awkwardText.Draw(t, "text"), rapid.IntRange(-1, 12).Draw(t, "width")
		fitted := game.Fit(text, width)
		if game.Width(fitted) > max(width, 0) || game.Width(text) <= width && fitted != text {
			t.Fatalf("%q in %d columns is %q", text, width, fitted)
		}
	})
}

func TestWrap(t *testing.T) {
	for text, want := range map[string][]string{
		"":                  nil,
		" \n ":              nil,
		"to be or not":      {"to be", "or", "not"},
		"a   b\r\nc":        {"a b c"},
		"a unbreakable b":   {"a", "unbre", "akabl", "e b"},
		"日本語です":             {"日本", "語で", "す"},
		"\x1b[1mred\u202e!": {"[1mre", "d!"},
	} {
		if got := game.Wrap(text, 5); !slices.Equal(got, want) {
			t.Errorf("%q wraps as %q, want %q", text, got, want)
		}
	}
}

func TestWrapKeepsEverythingWithinTheWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, width := awkwardText.Draw(t, "text"), rapid.IntRange(-1, 12).Draw(t, "width")
		lines := game.Wrap(text, width)
		for _, line := range lines {
			if game.Width(line) > max(width, 2) || line == "" || strings.ContainsFunc(line, obeyed) {
				t.Fatalf("%q in %d columns has the line %q", text, width, line)
			}
		}
		letters := func(lines []string) string { return strings.ReplaceAll(strings.Join(lines, ""), " ", "") }
		if letters(lines) != letters(game.Wrap(text, 1000)) {
			t.Fatalf("%q lost something in %q", text, lines)
		}
	})
}

// Lines, blocks and some signs are drawn without being measured. The last letter makes a text be measured.
func TestEachLineAndBlockFillsOneCell(t *testing.T) {
	simple := []rune("·…♥←↑→↓↖↗↘↙")
	for r := '─'; r <= '▟'; r++ {
		simple = append(simple, r)
	}
	for _, r := range simple {
		text := string([]rune{r, r, 'a', r})
		quick, measured := game.NewCanvas(4, 1), game.NewCanvas(4, 1)
		if quick.Text(0, 0, text, game.Style{})+1 != measured.Text(0, 0, text+"é", game.Style{}) ||
			quick.String() != measured.String() || game.Width(text) != 4 {
			t.Errorf("%s was drawn as %s", text, quick)
		}
	}
}
