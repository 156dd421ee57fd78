// Package design tests that the design notes agree with the real program.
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

// Each of these games has a note, named after it.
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

// section returns the text under a heading of the appendix.
func (n note) section(heading string) note {
	_, rest, _ := strings.Cut(string(n), "\n### "+heading+"\n")
	body, _, _ := strings.Cut(rest, "\n### ")
	return note(body)
}

// page returns the paragraphs between the title and the appendix.
func (n note) page() string {
	_, rest, _ := strings.Cut(string(n), "\n")
	page, _, _ := strings.Cut(rest, "\n## Appendix\n")
	return page
}

func allNotes(t *testing.T) map[string]note {
	notes := map[string]note{
		"blank":    read(t, "blank.md"),
		"scaffold": read(t, "../../internal/kit/scaffold/template/DESIGN.md.tmpl"),
	}
	for _, g := range games {
		notes[g.Name] = read(t, g.Name+".md")
	}
	return notes
}

// topics has a phrase from each paragraph of the assignment's format, in order.
var topics = []string{
	"players", "Each world keeps", "The universe starts with", "arrives", "When the universe receives",
	"When a world receives", "`done`", "The design leaves room for", "The next step",
}

func TestEveryNoteOpensWithOnePageInTheAssignmentsFormat(t *testing.T) {
	for name, n := range allNotes(t) {
		words := strings.Fields(n.page())
		if len(words) < 290 || len(words) > 350 {
			t.Errorf("%s: the page has %d words, want about 320", name, len(words))
		}
		if marks := note(n.page()).all("(?m)^(#|\\||- |\\d+\\. |```)"); marks != nil {
			t.Errorf("%s: the page must be plain paragraphs, but has lines that start with %q", name, marks)
		}
		rest := strings.Join(words, " ")
		for _, topic := range topics {
			_, after, found := strings.Cut(rest, topic)
			if !found {
				t.Errorf("%s: %q is missing, or out of order", name, topic)
				break
			}
			rest = after
		}
		want := []string{"Appendix", "Data definitions", "Message table", "Sequence diagram"}
		if got := n.all(`(?m)^##+ (.+)$`); !slices.Equal(got, want) {
			t.Errorf("%s has the headings %q, want %q", name, got, want)
		}
	}
}

// gameMessages are the types of message that a game's rules cause.
var gameMessages = []string{"view", "mail", "refused", "done"}

func TestNotesLeaveTheSharedMessagesToTheProtocolPage(t *testing.T) {
	// The protocol does not export a list of its messages, so they are read from its source.
	types := read(t, "../../protocol/names.go").all(`Type\(\) string { return "(\w+)" }`)
	if !slices.Contains(types, "register") {
		t.Fatalf("the protocol's messages have moved: found only %v", types)
	}
	for name, n := range allNotes(t) {
		if !strings.Contains(string(n), "protocol.md") {
			t.Errorf("%s does not point to the protocol page", name)
		}
		for _, kind := range types {
			if !slices.Contains(gameMessages, kind) && strings.Contains(n.page(), "`"+kind+"`") {
				t.Errorf("%s describes `%s`, which every game shares", name, kind)
			}
		}
	}
}

// The games do not export their kinds of move either.
func TestEveryKindOfMoveIsDefined(t *testing.T) {
	for name, kinds := range map[string][]string{
		"ludo.md":    read(t, "../../ludo/internal/table/move.go").all(`Action = "(.+)"`),
		"dungeon.md": read(t, "../../dungeon/internal/wire/move.go").all(`game.Key = "(.+)"`),
	} {
		if len(kinds) == 0 {
			t.Errorf("the moves for %s are no longer where they were", name)
		}
		for _, kind := range kinds {
			if !strings.Contains(string(read(t, name).section("Data definitions")), "`"+kind+"`") {
				t.Errorf("%s does not define the move `%s`", name, kind)
			}
		}
	}
}
