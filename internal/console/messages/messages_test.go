package messages

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/screen/ui"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/protocol"
)

func TestFoldingKeepsEachWorldsOrder(t *testing.T) {
	view, joined := protocol.View{Event: 2}, protocol.Joined{}
	var got []string
	for _, a := range groupCopies([]universe.Traffic{
		{Player: "Cy", Message: view}, {Player: "Bo", Message: joined}, {Player: "Ann", Message: view},
		{Player: "Bo", Message: view}, {Player: "Di", Table: "other", Message: view},
	}) {
		got = append(got, fmt.Sprint(a[0].Message.Type(), " ", a[0].Player, " ", len(a)))
	}
	if want := "view Ann 2, joined Bo 1, view Bo 1, view Di 1"; strings.Join(got, ", ") != want {
		t.Errorf("the arrows are %q, want %s", got, want)
	}
}

func TestHistoryIsBounded(t *testing.T) {
	var h history
	for i := range 3 * keptMessages {
		h.add(universe.Traffic{Size: i % 100})
	}
	if len(h.messages) != keptMessages {
		t.Errorf("%d small messages are kept", len(h.messages))
	}
	whole := protocol.View{View: make(json.RawMessage, keptBytes/8)}
	for range 100 {
		h.add(universe.Traffic{Size: 50, Message: whole})
	}
	if len(h.messages) != 8 {
		t.Errorf("%d large views are kept", len(h.messages))
	}
}

func TestJSONIsLaidOutWhole(t *testing.T) {
	for _, text := range []string{
		`{"a":{"b":[1,2,3],"c":{}},"long":[` + strings.Repeat(`{"x":1},`, 40) + `[]],"s":"a,b"}`,
		`{"deep":` + strings.Repeat("[", 99) + strings.Repeat("]", 99) + `}`,
		`{"mixed":[1,"` + strings.Repeat("x", 70) + `",2],"odd\u001b\"":null}`,
	} {
		var laidOut strings.Builder
		for _, line := range appendJSON(nil, ui.Styled("", ui.Plain), []byte(text), "", 40) {
			fmt.Fprintln(&laidOut, line)
		}
		if strings.Join(strings.Fields(laidOut.String()), "") != text {
			t.Errorf("%s was laid out as\n%s", text, &laidOut)
		}
	}
}

func TestALongStringKeepsItsSpaces(t *testing.T) {
	text, joined := `"`+strings.Repeat("#   漢", 20)+`"`, ""
	for _, line := range appendJSON(nil, ui.Styled("", ui.Plain), []byte(text), "", 40) {
		if joined += line.String(); game.Width(line.String()) > 40 {
			t.Errorf("%q is too wide", line)
		}
	}
	if joined != text {
		t.Errorf("%s became %s", text, joined)
	}
}
