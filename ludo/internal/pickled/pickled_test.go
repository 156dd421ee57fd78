package pickled

import (
	"bytes"
	"strings"
	"testing"

	pickle "github.com/kisielk/og-rek"
)

type tuple = pickle.Tuple

var two = []any{tuple{"red", "Ann", false}, tuple{"blue", "computer", true}}

func pickled(t *testing.T, parts ...any) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := pickle.NewEncoderWithConfig(&file, &pickle.EncoderConfig{Protocol: 5}).Encode(parts); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestFaultySavesAreRefusedWithTheCause(t *testing.T) {
	none := []any{}
	for want, file := range map[string][]byte{
		"is damaged":                         pickled(t, two, none)[:20],
		"at most 256 KiB":                    append(pickled(t, two, none), make([]byte, largestSave)...),
		"holds [players, history]":           pickled(t, "players", 7),
		"has 1 players":                      pickled(t, two[:1], none),
		"player 2 of the save: it is not":    pickled(t, []any{two[0], tuple{"blue"}}, none),
		"player 2 of the save: red is taken": pickled(t, []any{two[0], two[0]}, none),
		`"pink" is not a colour`:             pickled(t, []any{two[0], tuple{"pink", "Bob", false}}, none),
		"turn 1 of the save: it is not":      pickled(t, two, []any{"six"}),
		"turn 2 of the save: a die has no 7": pickled(t, two, []any{tuple{1, -1}, tuple{7, -1}}),
		"the index cannot be 0":              pickled(t, two, []any{tuple{1, 0}}),
		"the index cannot be -1":             pickled(t, two, []any{tuple{6, -1}}),
	} {
		if _, err := read(file); !recognises(file) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestNamesAreMadeFitToShow(t *testing.T) {
	saved, err := read(pickled(t, []any{
		tuple{"red", " \x1b[2JAnn\r\n", false}, tuple{"blue", pickle.None{}, true}, tuple{"green", strings.Repeat("李", 99), false},
	}, []any{}))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"[2JAnn", "blue", strings.Repeat("李", 20)} {
		if got := saved.Players[i].Name; got != want {
			t.Errorf("got the name %q, want %q", got, want)
		}
	}
}

func TestARecordIsNotTakenForASave(t *testing.T) {
	for _, file := range []string{"", "\x80", `{"format":1}`, "\xef\xbb\xbf{", "\xff\xfe{\x00"} {
		if recognises([]byte(file)) {
			t.Errorf("%q was recognised", file)
		}
	}
}
