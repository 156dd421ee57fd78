package runner

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLoadingTellsABadRecordFromABadDisk(t *testing.T) {
	text, busy := recordText(t), errors.New("the disk is busy")
	heard := 0
	m, err := dice.Load(strings.NewReader(text), func(_ *Match, outcomes []Outcome) error {
		heard += len(outcomes)
		return nil
	})
	if err != nil || m.Result == nil || heard != 4 {
		t.Fatalf("%d events were heard of, and the error is %v", heard, err)
	}
	ignore := func(*Match, []Outcome) error { return nil }
	for want, record := range map[string]string{
		"at line 1": "",
		"at line 3": strings.Replace(text, `"roll"`, `"hop"`, 1),
		"at line 6": text + "{",
	} {
		if _, err := dice.Load(strings.NewReader(record), ignore); !errors.Is(err, ErrRecordFails) || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one %s", err, want)
		}
	}
	_, errRead := dice.Load(io.MultiReader(strings.NewReader(text), iotest.ErrReader(busy)), ignore)
	_, errStop := dice.Load(strings.NewReader(text), func(*Match, []Outcome) error { return busy })
	for _, err := range []error{errRead, errStop} {
		if !errors.Is(err, busy) || errors.Is(err, ErrRecordFails) {
			t.Errorf("a good record gives %v", err)
		}
	}
}
