package relay

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/gametest"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/testing/testenv"
)

func TestEachMoveGoesUnchangedToEveryOtherSeat(t *testing.T) {
	table := gametest.Open(t, Game)
	ann, bob, cy, gone := table.Join("Ann"), table.Join("Bob"), table.Join("Cy"), table.Join("Di")
	table.Leave(gone)
	moves := []string{`[12,"hearts"]`, `{"z":1,"a":[true,null]}`, `123456789012345678901234567890`, `1.50`, `null`, `""`, `[]`, `"日本"`}
	for _, move := range moves {
		table.Move(ann, json.RawMessage(move))
	}
	for seat, want := range map[game.Seat][]string{ann: nil, bob: moves, cy: moves, gone: nil} {
		if got := table.Mail(seat); !slices.Equal(got, want) {
			t.Errorf("seat %d was mailed %v, want %v", seat, got, want)
		}
	}
}

func TestTheViewStaysSmall(t *testing.T) {
	table := gametest.Open(t, Game)
	ann := table.Join("Ann")
	for range 3 * remembered {
		table.Move(ann, asJSON(strings.Repeat("é", 2000)))
	}
	if recent := table.View(ann).Recent; len(recent) != remembered || len(recent[0].Text) > excerpt+len("…") || !strings.HasSuffix(recent[0].Text, "é…") {
		t.Errorf("the view has %d lines like %q", len(recent), recent[0].Text)
	}
}

func TestAMoveIsShownAsItWasTyped(t *testing.T) {
	table := gametest.Open(t, Game)
	const typed = `["a<b&c>","\\u003c"]`
	table.Move(table.Join("Ann"), json.RawMessage(typed))
	if got := table.View(0).Recent[0].Text; got != typed {
		t.Error(got)
	}
}

func TestTyping(t *testing.T) {
	table := gametest.Open(t, Game)
	ann, bob := table.World(table.Join("Ann")), table.Join("Bob")
	special := map[rune]game.Key{'\n': game.KeyEnter, '\x1b': game.KeyEscape, '←': game.KeyLeft}
	for _, r := range "[12, \"hearts\"]\nwho?x\b\t\n\nnever\x1b←[1," {
		k, ok := special[r]
		if !ok {
			k = game.Key(r)
		}
		if err := ann.Press(k); err != nil {
			t.Fatal(err)
		}
	}
	if want := []string{`[12,"hearts"]`, `"who?"`, `"left"`}; !slices.Equal(table.Mail(bob), want) || !ann.Context().Typing {
		t.Errorf("Bob was mailed %v, want %v", table.Mail(bob), want)
	}
	table.Move(bob, json.RawMessage(`{"me":"Bob"}`))
	testenv.Golden(t, "typing", ann.Draw(80, 18).String())
}

func TestRandomGames(t *testing.T) {
	gametest.Check(t, Game, gametest.Trial[state, json.RawMessage, view]{People: 3, Seeds: 5, Moves: []json.RawMessage{[]byte(`{"a":"\u001b"}`)}})
}

// The record was made under version 1 of the rules, and must replay for good.
func TestAnOldRecordReplays(t *testing.T) {
	record, err := os.ReadFile("testdata/finished.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	file, err := runner.Read(runner.List{runner.Compiled(Game)}, strings.NewReader(string(record)))
	if err != nil || file.End.Result == nil {
		t.Fatalf("it does not replay to its end: %v", err)
	}
	if last := file.LastView; !strings.Contains(string(last), `"name":"Bob","text":"[12,\"hearts\"]"`) {
		t.Errorf("its last view is %s", last)
	}
}
