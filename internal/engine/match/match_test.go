package match

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
)

// dice is a game whose state is the rolls so far.
var dice = anygame.Of(game.Game[[]int, string, []int, struct{}]{
	Name: "dice",
	Rules: game.Rules[[]int, string, []int]{
		Move: func(rolls *[]int, step game.Step, seat game.Seat, move string) error {
			roll := step.Roll(1000)
			switch move {
			case "roll":
				*rolls = append(*rolls, roll)
			case "win":
				step.Finish("Won.", game.Score{Seat: seat, Won: true})
			case "panic":
				step.Tell(99, "nobody")
			default:
				// Everything that a step can be asked, none of which may last.
				step.Announce("no")
				step.Begin()
				step.SetRoom(false)
				step.SetAlarm(5)
				step.SetRematch("a", "b")
				step.AskComputer(step.AddComputer("Ghost"), 1)
				step.Dismiss(seat, "no")
				step.Finish("no")
				return errors.New("say roll")
			}
			return nil
		},
		View: func(rolls *[]int, _ game.Table, _ game.Seat) []int { return *rolls },
	},
	Screen:   game.Screen[struct{}, string, []int]{Draw: func(*game.World[struct{}, []int], *game.Canvas) {}},
	Computer: func(rolls []int, _ game.Seat, _ *rand.Rand) (string, bool) { return "roll", len(rolls) == 0 },
	Importer: &game.Importer[string]{
		Recognises: func(file []byte) bool { return bytes.HasPrefix(file, []byte("SAVE ")) },
		Read: func(file []byte) (game.Saved[string], error) {
			return game.Saved[string]{
				Rolls: []int{42}, Players: []game.SavedPlayer{{Name: "Ann"}},
				Moves: []game.SavedMove[string]{{Move: string(file[5:])}},
			}, nil
		},
	},
})

// play seats Ann, tries some moves, and returns the match with its record.
func play(t testing.TB, moves ...string) (*Match, Record) {
	t.Helper()
	header, err := NewHeader(dice, map[string]string{"seed": "1"})
	if err != nil {
		t.Fatal(err)
	}
	m, err := New(dice, header)
	if err != nil {
		t.Fatal(err)
	}
	record := Record{Header: m.Header()}
	events := []Event{{Kind: Join, Name: "Ann"}}
	for _, move := range moves {
		events = append(events, Event{Kind: Move, Move: []byte(`"` + move + `"`)})
	}
	for _, event := range events {
		if _, err := m.Apply(&event); err == nil {
			record.Events = append(record.Events, event)
		}
	}
	return m, record
}

func describe(m *Match) string {
	view, _ := m.View(0)
	due, _ := m.Due()
	return fmt.Sprint(string(view), m.Events(), m.Seats(), m.Seat(0), m.Begun(), m.HasRoom(), m.Result(), m.Rematch(), due)
}

func TestARefusalLeavesNoTraceAndUsesNoLuck(t *testing.T) {
	plain, _ := play(t, "roll", "roll")
	refused, _ := play(t, "x", "roll", "x", "x", "roll", "x")
	if describe(plain) != describe(refused) {
		t.Errorf("without refusals: %s\nwith them: %s", describe(plain), describe(refused))
	}
}

// Every stored game depends on these numbers. If this fails after an upgrade of Go, the
// old generator must be kept for the old records.
func TestASeedGivesTheSameRollsForGood(t *testing.T) {
	m, _ := play(t, "roll", "roll", "roll")
	if view, _ := m.View(0); string(view) != "[997,455,848]" {
		t.Errorf("the rolls are %s", view)
	}
}

func TestAPanicIsAnError(t *testing.T) {
	m, _ := play(t)
	_, err := m.Apply(&Event{Kind: Move, Move: []byte(`"panic"`)})
	if panicked, ok := errors.AsType[*Panic](err); !ok || !strings.Contains(panicked.Value, "no seat 99") {
		t.Errorf("got %v", err)
	}
}

func TestAComputerIsAskedOnceAfterEachEvent(t *testing.T) {
	m, _ := play(t)
	join := m.ComputerJoin(100)
	if _, err := m.Apply(&join); err != nil {
		t.Fatal(err)
	}
	if early, _ := m.Next(100+computerPause-1, nil); early != nil {
		t.Fatalf("it moved early: %v", early)
	}
	move, _ := m.Next(100+computerPause, nil)
	if move == nil || move.Seat != 1 || !move.Computer {
		t.Fatalf("the move is %v", move)
	}
	if _, err := m.Apply(move); err != nil {
		t.Fatal(err)
	}
	declined, _ := m.Next(10_000, nil)
	if _, due := m.Due(); declined != nil || due {
		t.Errorf("with nothing to do it made the move %v, and is due: %v", declined, due)
	}
}

func TestGivingUpEndsAGameWithNoLeaveHandler(t *testing.T) {
	m, _ := play(t)
	for _, event := range []Event{{Kind: Join, Seat: 1, Name: "Bob"}, {Kind: Leave}} {
		if _, err := m.Apply(&event); err != nil {
			t.Fatal(err)
		}
	}
	if got := fmt.Sprint(m.Result()); got != "&{Ann gave up. [{0 Ann 0 false} {1 Bob 0 true}]}" {
		t.Errorf("the result is %s", got)
	}
}

func recordText(t testing.TB) string {
	_, record := play(t, "roll", "roll", "win")
	var text strings.Builder
	if err := record.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func read(text string) (File, error) { return Read(anygame.List{dice}, strings.NewReader(text)) }

func TestARecordReadsTheSameHoweverItWasSaved(t *testing.T) {
	text := recordText(t)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, saved := range map[string]string{
		"as written": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"a byte-order mark": "\ufeff" + text, "UTF-16": utf16, "no last newline": strings.TrimSpace(text),
		"blank lines": "\n" + strings.ReplaceAll(text, "\n", " \n\t\n"),
	} {
		file, err := read(saved)
		if err != nil || len(file.Events) != 4 || file.End.Result() == nil || file.Warning != "" {
			t.Errorf("%s: %d events, %q, %v", name, len(file.Events), file.Warning, err)
		}
	}
}

func TestALastLineCutAnywhereIsReported(t *testing.T) {
	text := strings.TrimSpace(recordText(t))
	for end := strings.LastIndex(text, "\n") + 2; end < len(text); end++ {
		if file, err := read(text[:end]); err != nil || len(file.Events) != 3 || !strings.Contains(file.Warning, "line 5") {
			t.Fatalf("cut at %q: %d events, %q, %v", text[end-10:end], len(file.Events), file.Warning, err)
		}
	}
}

func TestAnythingElseIsRefusedWithItsLine(t *testing.T) {
	text := recordText(t)
	for _, c := range [][3]string{
		{text, "", "empty"},
		{`{"format"`, `hello`, "line 1: this is not a game's record"},
		{`"format":1`, `"format":2,"game":7`, "line 1: the record has format 2"},
		{`"rules":1`, `"rules":NaN`, "line 1: the header is damaged: invalid character 'N'"},
		{`"dice"`, `"chess"`, `line 1: there is no game "chess"`},
		{`"rules":1`, `"rules":2`, "line 1: the game was played under version 2"},
		{`"seed":"6`, `"seed":"`, "line 1: the seed must be"},
		{`"computers":"0"`, `"computers":"many"`, "line 1: computers must be"},
		{`"Ann"}`, `"Ann"`, "line 2: this is not an event"},
		{`"join"`, `"dance"`, `line 2: the rules refuse this event: "dance" is not a kind`},
		{`"roll"`, `"fly"`, "line 3: the rules refuse this event: say roll"},
		{`"roll"`, `"panic"`, "line 3: the rules refuse this event: the game's code panicked"},
		{`"seat":0,"move"`, `"seat":5,"move"`, "line 3: the rules refuse this event: nobody holds"},
		{`"draws":1`, `"draws":2`, "line 3: the replay diverged"},
		{`"won":true`, `"won":false`, "line 5: the replay diverged"},
	} {
		if _, err := read(strings.Replace(text, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %.20s for %.20s: got %v, want %s", c[1], c[0], err, c[2])
		}
	}
}

func TestASaveIsKnownByItsContentAndBecomesARecord(t *testing.T) {
	file, err := read("SAVE roll")
	if err != nil {
		t.Fatal(err)
	}
	m, err := Replay(dice, file.Record)
	if err != nil || !strings.HasPrefix(describe(m), "[42]") {
		t.Errorf("the replay gives %v", err)
	}
	if _, err := read("SAVE fly"); err == nil || !strings.Contains(err.Error(), "move 1 of the save") {
		t.Errorf("an illegal move gives %v", err)
	}
}

func TestARecordHasALimit(t *testing.T) {
	if _, err := Read(nil, endless{}); err == nil || !strings.Contains(err.Error(), "at most 256 MiB") {
		t.Errorf("got %v", err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func FuzzRead(f *testing.F) {
	text := recordText(f)
	f.Add(text)
	f.Add(text[:len(text)-9])
	f.Add(strings.Replace(text, `"settings"`, `"rolls":[0,-1],"settings"`, 1))
	f.Add("\xff\xfe{\x00")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := read(text)
		if err != nil {
			return
		}
		var written strings.Builder
		if err := file.Write(&written); err != nil {
			t.Fatal(err)
		}
		if again, err := read(written.String()); err != nil || describe(again.End) != describe(file.End) {
			t.Fatalf("written again as %q, it gives %v", &written, err)
		}
	})
}
