package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/universe/universe/game"
)

func TestMessagesSurviveTheWire(t *testing.T) {
	view := View{Event: 3, N: 2, Time: 10, Status: Playing, View: json.RawMessage(`{"a":[1]}`)}
	finished := view
	finished.Result = &game.Result{Text: "Over.", Scores: []game.Score{{Seat: 1, Name: "Ann", Score: -5, Won: true}}}
	for _, want := range []Message{
		view, finished, List{}, Register{Protocol: 1, Name: "Zoë \"李\""}, Join{Table: "t", Seat: new(game.Seat(0))},
		Move{Move: json.RawMessage(`"left"`), N: new(int64(0))}, View{Patch: Patch{{text: "é"}, {offset: 4, length: 20}}},
	} {
		frame, err := Encode(want)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Decode(frame); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s came back as %#v, %v", frame, got, err)
		}
	}
}

func TestEachTypeHasItsOwnDecoder(t *testing.T) {
	for name := range decoders {
		if m, err := Decode([]byte(`{"type":"` + name + `","later":1}`)); err != nil || m.Type() != name {
			t.Errorf("%s decodes to %T, %v", name, m, err)
		}
	}
	if _, err := Decode([]byte(`{"type":"later"}`)); !errors.Is(err, ErrUnknownType) {
		t.Errorf("an unknown type gives %v", err)
	}
}

func TestSettingsMayBeStringsNumbersAndBooleans(t *testing.T) {
	m, err := Decode([]byte(`{"type":"join","settings":{"a":"x","b":10.0,"c":true,"d":1e3,"seed":9007199254740993}}`))
	want := Join{Settings: Settings{"a": "x", "b": "10", "c": "true", "d": "1000", "seed": "9007199254740993"}}
	if err != nil || !reflect.DeepEqual(m, want) {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestErrorsSpeakOfJSONNotGo(t *testing.T) {
	for frame, want := range map[string]string{
		`{"type":"move","n":"1"}`:            `move: "n" must be a whole number, not string`,
		`{"type":"join","watch":1}`:          `join: "watch" must be true or false, not number`,
		`{"type":"join","settings":[]}`:      `"settings" must be an object`,
		`{"type":"register","name":["Ann"]}`: `"name" must be a string, not array`,
		`"register"`:                         `a JSON object with a "type"`,
		`{"type":"say",`:                     `not JSON`,
	} {
		if _, err := Decode([]byte(frame)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", frame, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		`{"type":"move","move":{"a":[1,2]},"n":4}`, `{"type":"join","settings":{"a":1}}`, `{"type":"view","patch":[[0,4],"x"]}`,
		`{"type":"view","status":"a\"b","view":1}`, `{"type":"move","type":"say"}`, `{"type":"view","patch":[[-1,9e99]]}`, `{`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		m, err := Decode(frame)
		if err != nil {
			return
		}
		if view, ok := m.(View); ok {
			_, _ = view.Patch.Apply(frame) // it must not panic
		}
		again, err := Encode(m)
		if err != nil {
			t.Fatal(err)
		}
		if twin, err := Decode(again); err != nil || twin.Type() != m.Type() {
			t.Fatalf("%q was encoded as %q, which gives %v", frame, again, err)
		}
	})
}

func FuzzPatch(f *testing.F) {
	row := strings.Repeat(`{"name":"Zoë 李","x":10,"y":7},`, 8)
	f.Add(row, strings.Replace(row, "10", "9", 3))
	f.Add(row, strings.Replace(row, "ë", "é", 5))
	f.Add(row, "李"+row[3:]+row)
	f.Add("", row)
	f.Add(row, "")
	f.Fuzz(func(t *testing.T, previous, next string) {
		if !utf8.ValidString(previous) || !utf8.ValidString(next) {
			return
		}
		wire, err := json.Marshal(Diff([]byte(previous), []byte(next)))
		var patch Patch
		if err == nil {
			err = json.Unmarshal(wire, &patch)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, err := patch.Apply([]byte(previous)); err != nil || string(got) != next {
			t.Fatalf("%s gives %q, %v; want %q", wire, got, err, next)
		}
	})
}

func TestASmallChangeMakesASmallPatch(t *testing.T) {
	var heroes []map[string]int
	for i := range 100 {
		heroes = append(heroes, map[string]int{"id": i, "x": i * 7 % 90, "y": i * 13 % 90})
	}
	previous, _ := json.Marshal(heroes)
	heroes[40]["x"], heroes[70]["y"] = 100, 1
	next, _ := json.Marshal(heroes[1:])
	wire, _ := json.Marshal(Diff(previous, next))
	if len(wire) > 100 || bytes.Equal(previous, next) {
		t.Errorf("three changes in %d bytes made the patch %s", len(next), wire)
	}
}

func TestTheShortCutTakesOurOwnKeysAndReadsThemAlike(t *testing.T) {
	for _, want := range []Move{
		{Move: json.RawMessage(`"enter"`)},
		{Move: json.RawMessage(`"2"`), N: new(int64(0))},
		{Move: json.RawMessage(`""`), N: new(int64(417)), Table: "ludo-1~2"},
	} {
		frame, err := Encode(want)
		if got, ok := decodeKey(frame); err != nil || !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v, %v", frame, got, ok)
		}
	}
}
