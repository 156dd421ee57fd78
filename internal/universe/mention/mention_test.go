package mention

import (
	"encoding/json"
	"testing"
)

func TestOnlyWholeNamesAreReplaced(t *testing.T) {
	r := New(map[string]string{"Ann": "X", "李": "Y", "İpek": "Z", "=1+1": "W"}, []string{"Ann 2", "Bo"})
	for text, want := range map[string]string{
		"Ann wins.": "X wins.", "ANN's, ann!": "X's, X!", "Anna and Joann": "Anna and Joann",
		"Ann 2 beats Ann": "Ann 2 beats X", "Ann 23": "X 23", "你好李同学": "你好Y同学", "İPEK": "Z", "a=1+1.": "aW.", "": "",
	} {
		if got := r.Text(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestJSONChangesOnlyInChosenStrings(t *testing.T) {
	r := New(map[string]string{`Zoë "<`: "X", "name": "Y"}, nil)
	got := r.JSON(`{"game":"name", "name" : "Zo\u00eb \"\u003c","players":["a\\","name"],"n":1.0}`+"\n", Keys("name", "players"))
	if want := `{"game":"name", "name" : "X","players":["a\\","Y"],"n":1.0}` + "\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func FuzzJSONStaysJSON(f *testing.F) {
	f.Add(`{"a":["Ann\n",{"b":"\"ann\":"}]}`, "Ann")
	f.Fuzz(func(t *testing.T, text, name string) {
		got := New(map[string]string{name: `"\`}, nil).JSON(text, func(string) bool { return true })
		if json.Valid([]byte(text)) && !json.Valid([]byte(got)) {
			t.Errorf("%s became %s", text, got)
		}
	})
}
