package trace

import (
	"bytes"
	"encoding/json"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/universe/universe/examples/cycles"
	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/testing/testenv"
	"github.com/universe/universe/relay"
	"github.com/universe/universe/war"
)

var games = runner.List{runner.Compiled(war.Game), runner.Compiled(relay.Game), runner.Compiled(cycles.Game)}

// warRecord has eight events, of nearly every kind.
func warRecord(t *testing.T) string {
	table := gametest.Open(t, war.Game, "rules=sample", "cards=2")
	ann, bob := table.Join("Ann"), table.Join("日本語")
	table.Move(ann, table.View(ann).Cards[0])
	table.Away(bob)
	table.Back(bob)
	table.Leave(table.Join("Cy"))
	table.Leave(bob)
	return string(table.Record())
}

func draw(t *testing.T, record string, options Options) string {
	t.Helper()
	var out strings.Builder
	if warning, err := Draw(&out, games, strings.NewReader(record), options); err != nil || warning != "" {
		t.Fatal(warning, err)
	}
	return out.String()
}

func TestDiagrams(t *testing.T) {
	record := warRecord(t)
	testenv.Golden(t, "mermaid", draw(t, record, Options{}))
	testenv.Golden(t, "text", draw(t, record, Options{Text: true}))
	testenv.Golden(t, "range-with-views", draw(t, record, Options{Text: true, Views: true, From: 3, To: 3}))

	race := gametest.Open(t, cycles.Game, "computers=1", "rounds=1")
	race.Join("Ann")
	race.JoinComputers()
	race.Wait(3200)
	testenv.Golden(t, "alarms-alone", draw(t, string(race.Record()), Options{From: 3, To: 3}))
}

func TestARecordWithNoEvents(t *testing.T) {
	record := string(gametest.Open(t, relay.Game).Record())
	if got := draw(t, record, Options{}) + draw(t, record, Options{Text: true}); got != "sequenceDiagram\n    participant U as universe\nuniverse\n" {
		t.Error(got)
	}
}

func TestMovesAreDrawnWithoutTheirRules(t *testing.T) {
	edited := war.Game
	edited.Rules.Draft = "edited"
	saved := "\ufeff" + strings.ReplaceAll(warRecord(t), "\n", "\r\n \r\n")
	for _, lacking := range []runner.List{{runner.Compiled(relay.Game)}, {runner.Compiled(edited)}} {
		var out strings.Builder
		warning, err := Draw(&out, lacking, strings.NewReader(saved), Options{From: 3, Views: true})
		if got := out.String(); err != nil || !strings.Contains(warning, "left out") ||
			!strings.Contains(got, "W0 as Ann (seat 0)") || !strings.Contains(got, "W0->>U: 3. move [") || strings.Contains(got, "mail") {
			t.Errorf("%q, %v\n%s", warning, err, got)
		}
	}
}

func TestErrorsNameTheCauseAndDrawNothing(t *testing.T) {
	record := warRecord(t)
	for _, c := range []struct {
		record  string
		options Options
		want    string
	}{
		{record, Options{From: 9}, "the record has 8"},
		{record, Options{From: 4, To: 2}, "backwards"},
		{record, Options{To: -1}, "counted from 1"},
		{"", Options{}, "empty"},
		{"a shopping list", Options{}, "not a game's record"},
		{strings.Replace(record, `"move":[`, `"move":[9`, 1), Options{}, "line 4: the rules refuse"},
		{`{"format":1,"game":"chess"}` + "\n{}", Options{}, "event 1: this is not an event"},
	} {
		var out bytes.Buffer
		if _, err := Draw(&out, games, strings.NewReader(c.record), c.options); err == nil || !strings.Contains(err.Error(), c.want) || out.Len() > 0 {
			t.Errorf("got %v and %q, want %q", err, &out, c.want)
		}
	}
}

var (
	statement = regexp.MustCompile(`^    (participant \w+ as|W\d+->>U:|U-->>W\d+:|Note over U(,W\d+)?:) (.+)$`)
	entity    = regexp.MustCompile(`#\d+;`)
)

// FuzzTextStaysText gives a player any name, and has them send it as a move.
func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{
		"", "a;b", "end\nU->>W0: x", "%%{init: {}}%%", "<img src=x onerror=alert(1)>", "#59;", "$$x$$", "wrap:x", "```",
		"style:#f00;", "W@{ }", "&lt;", "**b**", "\x1b[2J\a", "\u202egnp", "\u2028", "ﬂ°°59¶ß", "👨‍👩‍👧 日本", "\xff", strings.Repeat("<", 300),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table := gametest.Open(t, relay.Game)
		move, _ := json.Marshal(text)
		table.Join("Ann")
		table.Move(table.Join(text), move)
		record := string(table.Record())

		lines := strings.Split(strings.TrimSuffix(draw(t, record, Options{}), "\n"), "\n")
		if len(lines) != 8 {
			t.Fatalf("the text changed the number of statements:\n%s", strings.Join(lines, "\n"))
		}
		for _, line := range lines[1:] {
			parts := statement.FindStringSubmatch(line)
			if parts == nil || strings.ContainsAny(entity.ReplaceAllString(strings.ReplaceAll(parts[3], "<br/>", ""), ""), "#;:%<>&$`@*_\\°¶") {
				t.Fatalf("Mermaid would find more than text in %q", line)
			}
		}
		// Wrapping moves spaces about. All else must read as it would on a screen.
		squeeze := func(s string) string { return strings.Join(game.Wrap(s, 1<<20), "") }
		shown := entity.ReplaceAllStringFunc(strings.ReplaceAll(mermaidText(text), "<br/>", " "), func(e string) string {
			code, _ := strconv.Atoi(e[1 : len(e)-1])
			return string(rune(code))
		})
		if strings.ReplaceAll(squeeze(shown), " ", "") != strings.ReplaceAll(squeeze(text), " ", "") {
			t.Errorf("%q would be shown as %q", text, shown)
		}
		plain := draw(t, record, Options{Text: true, Views: true})
		if strings.ContainsFunc(plain, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Errorf("a terminal would obey something in %q", plain)
		}
	})
}

func TestADiagramTooLongForMermaidNamesARangeThatFits(t *testing.T) {
	table := gametest.Open(t, relay.Game)
	ann, _ := table.Join("Ann"), table.Join("Bob")
	for range 1000 {
		table.Move(ann, json.RawMessage(`"hello"`))
	}
	record := string(table.Record())
	warning, err := Draw(io.Discard, games, strings.NewReader(record), Options{From: 5})
	found := regexp.MustCompile(`Mermaid draws at most 50000; .* --from 5 --to (\d+)`).FindStringSubmatch(warning)
	if err != nil || found == nil {
		t.Fatalf("the warning is %q (%v)", warning, err)
	}
	to, _ := strconv.Atoi(found[1])
	if length := len(draw(t, record, Options{From: 5, To: to})); length > longestMermaid || length < longestMermaid-200 {
		t.Errorf("the range has %d characters", length)
	}
	draw(t, record, Options{Text: true})
}
