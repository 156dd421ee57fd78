package wire

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/universe/universe/dungeon/internal/terrain"
)

func TestMovesOnTheWire(t *testing.T) {
	for text, move := range map[string]Move{
		`"left"`:                         {Key: "left"},
		`{"key":"w","repeat":true}`:      {Key: "w", Repeat: true},
		`{"key":"g","to":{"x":3,"y":4}}`: {Key: Travel, To: &terrain.Point{X: 3, Y: 4}},
	} {
		var read Move
		if err := json.Unmarshal([]byte(text), &read); err != nil || !reflect.DeepEqual(read, move) {
			t.Errorf("%s was read as %+v, %v", text, read, err)
		}
		if written, err := json.Marshal(move); err != nil || string(written) != text {
			t.Errorf("%+v was written as %s, %v", move, written, err)
		}
	}
}

func FuzzMove(f *testing.F) {
	for _, seed := range []string{`"W"`, `7`, `null`, `[]`, `{"key":"g","to":{"x":-1}}`, `{"to":null}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var move, again Move
		if json.Unmarshal(text, &move) != nil {
			return
		}
		written, err := json.Marshal(move)
		if err != nil || json.Unmarshal(written, &again) != nil || !reflect.DeepEqual(move, again) {
			t.Errorf("%s became %s and then %+v", text, written, again)
		}
	})
}
