package quickjson_test

import (
	"encoding/json"
	"testing"

	"github.com/universe/universe/internal/engine/quickjson"
)

type sample struct {
	Word json.RawMessage `json:"word"`
	N    int             `json:"n"`
}

func read(text string) (s sample, ok bool) {
	r := quickjson.Read([]byte(text))
	r.Expect(`{"word":`)
	s.Word = r.Word()
	if r.Skip(`,"n":`) {
		s.N = r.Number()
	}
	return s, r.End()
}

// texts says of each whether it is read.
var texts = map[string]bool{
	`{"word":"left"}`: true, `{"word":"","n":0}`: true, `{"word":"a b","n":999999999}` + "\n": true,
	`{"word":"a\"b"}`: false, `{"word":"é"}`: false, "{\"word\":\"\t\"}": false, `{"word":"a`: false, `{"word":1}`: false,
	`{"word":"a","n":01}`: false, `{"word":"a","n":-1}`: false, `{"word":"a","n":1.5}`: false, `{"word":"a","n":}`: false,
	`{"word":"a","n":1000000000}`: false, `{"word": "a"}`: false, `{"word":"a"}}`: false, ``: false,
}

func TestOnlyTheUsualSpellingIsRead(t *testing.T) {
	for text, want := range texts {
		if _, ok := read(text); ok != want {
			t.Errorf("%q: read is %v, want %v", text, ok, want)
		}
	}
}

func FuzzWhatIsReadAgreesWithEncodingJSON(f *testing.F) {
	for text := range texts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, ok := read(text)
		if !ok {
			return
		}
		var want sample
		if err := json.Unmarshal([]byte(text), &want); err != nil || string(got.Word) != string(want.Word) || got.N != want.N {
			t.Errorf("%q gives %+v, and encoding/json gives %+v, %v", text, got, want, err)
		}
	})
}
