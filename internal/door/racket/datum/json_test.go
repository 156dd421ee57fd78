package datum

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

func TestToJSON(t *testing.T) {
	for _, c := range []struct{ text, exact, plain string }{
		{`((12 "hearts") #t -7 1.5 ())`, `[[12,"hearts"],true,-7,1.5,[]]`, `[[12,"hearts"],true,-7,1.5,[]]`},
		{`9223372036854775808`, `9223372036854775808`, `9223372036854775808`},
		{`left`, `{"racket":"left"}`, `"left"`},
		{`(12 hearts)`, `[12,{"racket":"hearts"}]`, `[12,"hearts"]`},
		{`#\w`, `{"racket":"#\\w"}`, `"w"`},
		{`(1/2 2.0)`, `[{"racket":"1/2"},2.0]`, `[0.5,2]`},
		{`+inf.0`, `{"racket":"+inf.0"}`, `{"racket":"+inf.0"}`},
		{`((x 1) (y null))`, `[[{"racket":"x"},1],[{"racket":"y"},{"racket":"null"}]]`, `{"x":1,"y":null}`},
		{`((x 1) (x 2))`, `[[{"racket":"x"},1],[{"racket":"x"},2]]`, `[["x",1],["x",2]]`},
		{`(("x" 1))`, `[["x",1]]`, `[["x",1]]`},
	} {
		value := mustParse(t, c.text)
		if exact, plain := JSON(value), PlainJSON(value); string(exact) != c.exact || string(plain) != c.plain {
			t.Errorf("%s is %s and plainly %s, want %s and %s", c.text, exact, plain, c.exact, c.plain)
		}
	}
}

// fromJSON is JSON that a Go world may send, each with what a Racket world is sent.
var fromJSON = map[string]string{
	`[1, 1.0, 1E2, -0, 1e999, true, null]`: `(1 1.0 100.0 0 +inf.0 #t null)`,
	`{"you":{"x":1,"y":2},"heroes":[]}`:    `((you ((x 1) (y 2))) (heroes ()))`,
	`{"":{},"1":"\/\ud83d","a b":"é\n"}`:   "((|| ()) (|1| \"/\uFFFD\") (|a b| \"é\\n\"))",
	`{"racket":"done"}`:                    `done`,
	`{"racket":"(a\n b) "}`:                `(a b)`,
	`{"racket":"(a . b)"}`:                 `((racket "(a . b)"))`,
	`{"racket":"#(1)"}`:                    `((racket "#(1)"))`,
	`{"racket":"a\nb"}`:                    `((racket "a\nb"))`,
	`{"racket":""}`:                        `((racket ""))`,
	`{"racket":"#s((a 3) 1)"}`:             `((racket "#s((a 3) 1)"))`,
	`{"racket":"#e1e999999999"}`:           `((racket "#e1e999999999"))`,
	`{"racket":[1]}`:                       `((racket (1)))`,
	`{"racket":"a","more":1}`:              `((racket "a") (more 1))`,
}

func TestFromJSON(t *testing.T) {
	for text, want := range fromJSON {
		if value, err := FromJSON([]byte(text)); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := Text(value); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
	for _, text := range []string{"", "[1", "1 2", strings.Repeat("[", 1<<20)} {
		if value, err := FromJSON([]byte(text)); err == nil {
			t.Errorf("%.20q became %s", text, Text(value))
		}
	}
}

func FuzzFromJSON(f *testing.F) {
	for text := range fromJSON {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		value, err := FromJSON(text)
		if (err == nil) != json.Valid(text) {
			t.Fatalf("%q gave %v", text, err)
		}
		if err != nil {
			return
		}
		// Racket has no limits, so what is sent to it may be past ours.
		_, err = Parse(Text(value))
		if syntax, _ := errors.AsType[SyntaxError](err); !strings.Contains(string(syntax), "at most") {
			survives(t, value)
		}
	})
}
