package runner

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
)

// dice is a game whose state is the rolls so far.
var dice = Compiled(game.Game[[]int, string, []int, struct{}]{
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

func recordText(t testing.TB) string {
	header, _ := dice.NewHeader(map[string]string{"seed": "1"})
	m, err := dice.Open(header)
	if err != nil {
		t.Fatal(err)
	}
	record := match.Record{Header: m.Header}
	roll := match.Event{Kind: match.Move, Move: []byte(`"roll"`)}
	for _, event := range []match.Event{{Kind: match.Join, Name: "Ann"}, roll, roll, {Kind: match.Move, Move: []byte(`"win"`)}} {
		outcome, err := m.Apply(event)
		if err != nil {
			t.Fatal(err)
		}
		record.Events = append(record.Events, outcome.Event)
	}
	var text strings.Builder
	if err := record.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func read(text string) (File, error) { return Read(List{dice}, strings.NewReader(text)) }

func TestARecordReadsTheSameHoweverItWasSaved(t *testing.T) {
	text := recordText(t)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, saved := range map[string]string{
		"as written": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"a byte-order mark": "\ufeff" + text, "UTF-16": utf16, "no last newline": strings.TrimSpace(text),
		"blank lines": "\n" + strings.ReplaceAll(text, "\n", " \n\t\n"),
	} {
		file, err := read(saved)
		if err != nil || len(file.Events) != 4 || file.End.Result == nil || file.Warning != "" {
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
		{`"roll"`, `"panic"`, "line 3: the game's code panicked"},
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
	var text strings.Builder
	if err = file.Write(&text); err == nil {
		file, err = read(text.String())
	}
	if err != nil || string(file.LastView) != "[42]" {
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
		if again, err := read(written.String()); err != nil || !reflect.DeepEqual(again.End, file.End) || !bytes.Equal(again.LastView, file.LastView) {
			t.Fatalf("written again as %q, it gives %v", &written, err)
		}
	})
}
