package match

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
)

// waiting returns a table at which Ann and Bob wait.
func waiting(t *testing.T, seating game.Seating, hasComputer bool) *Match {
	t.Helper()
	type counts = map[string]int
	declared := game.Game[struct{}, int, counts, struct{}]{Name: "wait", Seating: seating}
	declared.Rules.Move = func(*struct{}, game.Step, game.Seat, int) error { return nil }
	declared.Rules.View = func(*struct{}, game.Table, game.Seat) counts { return counts{"n": 1} }
	declared.Screen.Draw = func(*game.World[struct{}, counts], *game.Canvas) {}
	if hasComputer {
		declared.Computer = func(counts, game.Seat, *rand.Rand) (int, bool) { return 1, true }
	}
	g := anygame.Of(declared)
	header, err := NewHeader(&g.Info, map[string]string{"players": "5"})
	if err != nil {
		t.Fatal(err)
	}
	m, err := New(g, header)
	for seat, name := range []string{"Ann", "Bob"} {
		if err == nil {
			_, err = m.Apply(&Event{Kind: Join, Seat: game.Seat(seat), Name: name})
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func roomMove(seat game.Seat, action string) *Event {
	return &Event{Kind: Move, Seat: seat, Move: json.RawMessage(`{"waitingRoom":` + action + `}`)}
}

func TestTheWaitingRoomOnTheWire(t *testing.T) {
	m := waiting(t, game.Seating{Least: 4, Most: 6, HostStarts: true}, true)
	if _, err := m.Apply(roomMove(0, `"add-computer"`)); err != nil {
		t.Fatal(err)
	}
	const want = `{"n":1,"waitingRoom":{"players":[{"seat":0,"name":"Ann"},{"seat":1,"name":"Bob"},` +
		`{"seat":2,"name":"Computer 1","computer":true}],"least":4,"most":5,"hostStarts":true,"host":0}}`
	if view, _ := m.View(1); string(view) != want {
		t.Errorf("the view is %s", view)
	}
	if event, err := m.Next(game.Second, nil); event != nil || err != nil {
		t.Errorf("a waiting computer made the move %v (%v)", event, err)
	}
	if _, err := m.Apply(roomMove(0, `"start"`)); err != nil {
		t.Fatal(err)
	}
	view, _ := m.View(1)
	if got := fmt.Sprintf("%s %v %v", view, m.HasRoom(), m.Status().Rematch); got != `{"n":1} false map[computers:2 players:4]` {
		t.Errorf("after the start, the view, the room and the rematch are %s", got)
	}
}

func TestAnAddedComputerIsRecordedAsAJoin(t *testing.T) {
	seating := game.Seating{Least: 2, Most: 6}
	played, replayed, event := waiting(t, seating, true), waiting(t, seating, true), roomMove(0, `"add-computer"`)
	event.N = 7
	_, err := played.Apply(event)
	line, _ := event.AppendLine(nil)
	if want := `{"event":"join","time":0,"seat":2,"name":"Computer 1","n":7,"computer":true,"addedBy":0}` + "\n"; err != nil || string(line) != want {
		t.Fatalf("the record has %s (%v)", line, err)
	}
	if _, err := replayed.Replay(*event); err != nil || !reflect.DeepEqual(replayed.Status(), played.Status()) || played.Seat(0).N != 7 {
		t.Errorf("the table is %+v, and its replay %+v (%v)", played.Status(), replayed.Status(), err)
	}
}

func TestTheWaitingRoomRefuses(t *testing.T) {
	for _, c := range []struct {
		hostStarts bool
		move       *Event
		reason     string
	}{
		{true, roomMove(1, `"start"`), "only the host, Ann,"},
		{true, roomMove(0, `"start"`), "at least 3 must play"},
		{true, roomMove(0, `"add-computer"`), "no computer player"},
		{true, roomMove(0, `"dance"`), `not "dance"`},
		{true, roomMove(0, `7`), "has not started"},
		{false, roomMove(0, `"start"`), "by itself when 5"},
	} {
		m := waiting(t, game.Seating{Least: 3, Most: 6, HostStarts: c.hostStarts}, false)
		if _, err := m.Apply(c.move); err == nil || !strings.Contains(err.Error(), c.reason) || m.Begun() || m.Seats() != 2 {
			t.Errorf("%s gave %v, want %q", c.move.Move, err, c.reason)
		}
	}
}
