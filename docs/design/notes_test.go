// Package design holds the design notes to the real program.
package design

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/dungeon"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/war"
)

// games each have a note, called by their name.
var games = runner.List{runner.Compiled(dungeon.Game), runner.Compiled(ludo.Game), runner.Compiled(war.Game)}

// note is a design note's text.
type note string

func read(t *testing.T, path string) note {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return note(content)
}

// all returns the first group of each match of a pattern.
func (n note) all(pattern string) (found []string) {
	for _, groups := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(n), -1) {
		found = append(found, groups[1])
	}
	return found
}

func (n note) section(heading string) note {
	_, rest, _ := strings.Cut(string(n), "\n## "+heading+"\n")
	body, _, _ := strings.Cut(rest, "\n## ")
	return note(body)
}

// hasEntry reports whether some sentence says what a side does when it receives a thing.
func (n note) hasEntry(side, thing string) bool {
	flowed := note(strings.Join(strings.Fields(string(n)), " "))
	return slices.ContainsFunc(flowed.all("When "+side+" receives (.+?), it "), func(received string) bool {
		return strings.Contains(received, "`"+thing+"`")
	})
}

func TestEveryNoteHasTheAssignmentsParts(t *testing.T) {
	const headings = `(?m)^## (.+)$`
	want := read(t, "blank.md").all(headings)
	paths := []string{"../../internal/kit/scaffold/template/DESIGN.md.tmpl"}
	for _, g := range games {
		paths = append(paths, g.Name+".md")
	}
	for _, path := range paths {
		if got := read(t, path).all(headings); !slices.Equal(got, want) || len(got) != 14 {
			t.Errorf("%s has the parts %q, want %q", path, got, want)
		}
	}
}

func TestEveryMessageHasAnEntry(t *testing.T) {
	// The protocol keeps its list to itself, so it is read from the source.
	types := read(t, "../../protocol/names.go").all(`Type\(\) string { return "(\w+)" }`)
	if !slices.Contains(types, "register") || !slices.Contains(types, "done") {
		t.Fatalf("the protocol's messages have moved: found only %v", types)
	}
	for _, g := range games {
		n := read(t, g.Name+".md")
		for _, kind := range types {
			if !n.section("Messages to the universe").hasEntry("the universe", kind) && !n.section("Messages to a world").hasEntry("a world", kind) {
				t.Errorf("%s.md does not say what is done on receiving `%s`", g.Name, kind)
			}
		}
	}
}

// The games keep their kinds of move to themselves too.
func TestEveryKindOfMoveHasAnEntry(t *testing.T) {
	for name, kinds := range map[string][]string{
		"ludo.md":    read(t, "../../ludo/internal/table/move.go").all(`Action = "(.+)"`),
		"dungeon.md": read(t, "../../dungeon/internal/wire/move.go").all(`game.Key = "(.+)"`),
	} {
		if len(kinds) == 0 {
			t.Errorf("the moves for %s are no longer where they were", name)
		}
		for _, kind := range kinds {
			if !read(t, name).hasEntry("the universe", kind) {
				t.Errorf("%s does not say what is done on receiving `%s`", name, kind)
			}
		}
	}
}
