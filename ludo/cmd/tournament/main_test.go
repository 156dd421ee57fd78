package main

import (
	"io"
	"regexp"
	"strings"
	"testing"
)

func TestReport(t *testing.T) {
	var out, progress strings.Builder
	if err := run(options{Strategies: []string{"Heuristic", "random"}, Games: 50, Rules: "Short"}, &out, &progress); err != nil {
		t.Fatal(err)
	}
	want := regexp.MustCompile(`(?s)95% interval.*heuristic +[\d.]+% +[\d.]+-[\d.]+% .*random .*50 games of \d+ rolls`)
	if !want.MatchString(out.String()) || !strings.Contains(progress.String(), "/50") {
		t.Errorf("the report is\n%s\nand the progress %q", &out, &progress)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	two := []string{"random", "random"}
	for want, o := range map[string]options{
		"--rules must be": {Strategies: two, Games: 1, Rules: "long"},
		"--games must be": {Strategies: two, Rules: "short"},
		"two to four":     {Strategies: two[:1], Games: 1, Rules: "short"},
		"no strategy":     {Strategies: []string{"random", "clever"}, Games: 1, Rules: "short"},
	} {
		if err := run(o, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
