package policy

import (
	"path"
	"regexp"
	"slices"
	"testing"
)

var (
	releasePattern = regexp.MustCompile(`src: "(.+?)"`)
	linkToDocument = regexp.MustCompile(`]\(([\w./-]+\.(?:md|gif|png|rkt|py))[)#]`)
)

func TestAReleaseHoldsEveryPageThatTheManualLinksTo(t *testing.T) {
	patterns := releasePattern.FindAllStringSubmatch(files(t, ".goreleaser.yaml")[".goreleaser.yaml"], -1)
	isReleased := func(file string) bool {
		return slices.ContainsFunc(patterns, func(found []string) bool {
			matches, _ := path.Match(found[1], file) // a bad pattern matches nothing
			return matches
		})
	}
	if !isReleased("README.md") {
		t.Fatal("a release has no README")
	}
	for page, text := range files(t, ".md") {
		for _, found := range linkToDocument.FindAllStringSubmatch(text, -1) {
			if target := path.Join(path.Dir(page), found[1]); isReleased(page) && !isReleased(target) {
				t.Errorf("%s links to %s, which .goreleaser.yaml leaves out", page, target)
			}
		}
	}
}
