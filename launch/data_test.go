package launch

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAClassIsFoundHoweverItIsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"CS 101": "cs-101", "  cs   101 ": "cs-101", "cs-101": "cs-101", "ＣＳ 101": "cs-101", "Группа Б": "группа-б", "三年二组": "三年二组",
		"Cafe\u0301": "café", "C++": "c%2B%2B", "../7/b": "%2E%2E%2F7%2Fb", "NUL": "%6E%75%6C",
	} {
		var class className
		if err := class.UnmarshalText([]byte(typed)); err != nil || class.folder() != want {
			t.Errorf("%q has the folder %q (%v), not %q", typed, class.folder(), err, want)
		}
	}
	for _, typed := range []string{" ", "\u200b", strings.Repeat("a", 41)} {
		if new(className).UnmarshalText([]byte(typed)) == nil {
			t.Errorf("%q was accepted", typed)
		}
	}
}

func FuzzClassName(f *testing.F) {
	for _, seed := range []string{"CS 101", "..", `a\b`, "con", "100%", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		var class className
		if class.UnmarshalText([]byte(typed)) != nil || typed == "" {
			return
		}
		if folder := class.folder(); !filepath.IsLocal(folder) || strings.ContainsAny(folder, `./\:*?"<>| `) {
			t.Errorf("%q has the folder %q", typed, folder)
		}
	})
}
