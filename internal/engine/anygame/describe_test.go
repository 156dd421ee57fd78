package anygame

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

func TestADescriptionShowsUnexportedFieldsAndStopsAtACycle(t *testing.T) {
	const want = `{"flag":false,"counts":{"a":1,"b":2},"rows":[[1],[2]],"boxed":1,"next":{"flag":false,"counts":{},"rows":[],"boxed":null,"next":{"flag":false,`
	if got := string(describe(newSample())); !strings.HasPrefix(got, want) || !strings.Contains(got, `"next":"…"`) {
		t.Error(got)
	}
}

func TestADescriptionIsAlwaysJSONOfALimitedSize(t *testing.T) {
	loop := []any{nil, nil}
	loop[0], loop[1] = loop, loop
	for _, value := range []any{math.NaN(), 1.5, "\x1b\"", func() {}, map[[2]int]bool{{1, 2}: true}, make([]int, 1<<20), loop} {
		if got := describe(&value); !json.Valid(got) || len(got) > longestDescription+1000 {
			t.Errorf("a %T gave %d bytes: %.80s", value, len(got), got)
		}
	}
}
