package match

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/universe/universe/game"
)

func TestEveryEventComesBackFromItsLine(t *testing.T) {
	key := json.RawMessage(`"left"`)
	for _, c := range []struct {
		Event
		shortCut bool
	}{
		{Event{Kind: Move, Move: key}, true},
		{Event{Kind: Move, Time: 1200, Seat: 31, Move: key, N: 7, Draws: 2}, true},
		{Event{Kind: Move, Time: 5, Move: key, Computer: true, Draws: 1}, true},
		{Event{Kind: Move, Time: 1 << 40, Move: key, N: 1 << 52}, false},
		{Event{Kind: Move, Move: json.RawMessage(`{"key":"g"}`)}, false},
		{Event{Kind: Move, Move: key, Result: &game.Result{Text: "Over."}}, false},
		{Event{Kind: Join, Name: "Zoë"}, false},
	} {
		line, err := c.AppendLine(nil)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := ParseEvent(line); err != nil || !reflect.DeepEqual(got, c.Event) {
			t.Errorf("%s gives %+v, %v", line, got, err)
		}
		if _, ok := parseKey(line); ok != c.shortCut {
			t.Errorf("%s takes the short cut: %v", line, ok)
		}
	}
}
