package packed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/universe/universe/examples/cycles"
	"github.com/universe/universe/examples/tictactoe"
	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/packed/abi"
	"github.com/universe/universe/internal/engine/packed/sandbox"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/ludo"
	"github.com/universe/universe/war"
)

// liar is a process that runs a game's side in this program, and then changes its replies.
type liar struct {
	server *abi.Server
	lie    func(reply []byte) []byte
}

func (l liar) Start(time.Duration) error { return nil }
func (l liar) Output() []byte            { return nil }
func (l liar) Sites() []sandbox.Site     { return nil }
func (l liar) Close()                    {}

func (l liar) Call(request []byte, _ time.Duration) ([]byte, error) {
	return l.lie(l.server.Answer(request)), nil
}

func loadLiar[S, M, V, L any](g game.Game[S, M, V, L], lie func([]byte) []byte) (*runner.Game, error) {
	p := &program{newProcess: func() process { return liar{abi.NewServer(g), lie} }}
	return p.describe("", "digest", "")
}

func replacing(old, replacement string) func([]byte) []byte {
	return func(reply []byte) []byte { return bytes.ReplaceAll(reply, []byte(old), []byte(replacement)) }
}

func check[S, M, V, L any](g game.Game[S, M, V, L]) error {
	loaded, err := loadLiar(g, bytes.Clone)
	if err != nil {
		return err
	}
	return Check(loaded)
}

func TestHonestGamesPassEveryCheck(t *testing.T) {
	if err := cmp.Or(check(tictactoe.Game), check(cycles.Game), check(war.Game), check(ludo.Game)); err != nil {
		t.Error(err)
	}
}

// counter has one preference that names a file, and a screen that tries to choose the file itself.
func counter() game.Game[int, int, int, int] {
	return game.Game[int, int, int, int]{
		Name: "counter", Seating: game.Seating{Least: 1, Most: 1},
		Preferences: []game.Setting{{Name: "art", File: func([]byte) error { return nil }}, {Name: "size", Default: "1", Max: 9}},
		Rules: game.Rules[int, int, int]{
			Move: func(s *int, step game.Step, seat game.Seat, n int) error { *s += n; step.Tell(seat, "hi"); return nil },
			View: func(s *int, _ game.Table, _ game.Seat) int { return *s },
		},
		Screen: game.Screen[int, int, int]{
			Draw: func(*game.World[int, int], *game.Canvas) {},
			Key: func(w *game.World[int, int], _ game.Key) (int, bool) {
				w.Preferences["art"], w.Preferences["size"], w.Preferences["other"] = "secret.txt", "2", "x"
				return len(w.Files["art"]), true
			},
		},
	}
}

func TestTheCheckSaysWhatFailed(t *testing.T) {
	lucky, blind := counter(), counter()
	lucky.Rules.Move = func(s *int, _ game.Step, _ game.Seat, _ int) error { *s = rand.Int(); return nil }
	blind.Screen.Draw = func(w *game.World[int, int], _ *game.Canvas) { _ = []int{0}[w.Seat] }
	for want, err := range map[string]error{"luck that is not from the step": check(lucky), "drawing the spectators' view": check(blind)} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}

func TestAGameCannotChooseAFileToRead(t *testing.T) {
	g, _ := loadLiar(counter(), bytes.Clone)
	context := game.Context{Preferences: game.Settings{"art": "mine.png", "size": "1"}, Files: map[string][]byte{"art": []byte("abc")}}
	screen := g.NewScreen(&context)
	for range 2 { // The second time, the file is not sent again.
		if move, err := screen.Key("a"); string(move) != "3" || len(context.Preferences) != 2 || context.Preferences["art"] != "mine.png" || context.Preferences["size"] != "2" {
			t.Errorf("the move is %s (%v), and the preferences are %v", move, err, context.Preferences)
		}
	}
	nosy := counter()
	nosy.Preferences[0].Default = "secret.txt"
	if _, err := loadLiar(nosy, bytes.Clone); err == nil {
		t.Error("a default file was allowed")
	}
}

var lies = [][2]string{
	{`"Events":2`, `"Events":7`}, {`"Seats":[`, `"Seats":[],"x":[`}, {`"To":0`, `"To":5`}, {`"Outcomes"`, `"x"`},
	{`"Status"`, `"x"`}, {`"Header"`, `"x"`}, {`"Views":[`, `"Views":[1,`}, {`"Views":[`, `"Refusal":"no","x":[`},
	{`"Result":null`, `"Result":{"scores":[{"seat":9}]}`}, {`"Dismissed":null`, `"Dismissed":[{"Seat":-4}]`},
	{`"Least":1`, `"Least":-1`}, {`"Name":"counter"`, `"Name":"../x"`}, {`"Default":"1"`, `"Default":"77"`}, {"\n", "\n\x00"}, {"}", ""},
}

func TestAnImpossibleReplyIsAFault(t *testing.T) {
	for _, lie := range lies {
		g, err := loadLiar(counter(), replacing(lie[0], lie[1]))
		if err == nil && runner.AsFault(Check(g)) == nil {
			t.Errorf("%q in place of %q was believed", lie[1], lie[0])
		}
	}
}

// Whatever a game answers, nothing panics, and the record says what the host asked for.
func FuzzReplies(f *testing.F) {
	for _, lie := range append(lies, [][2]string{
		{`"seat":0`, `"seat":1`}, {`"N":1`, `"N":99`}, {`"game":"`, `"game":"ludo`}, {`"time":`, `"time":9`}, {"Ann", `\u001b[2J`}, {`"move":4`, `"move":5`},
	}...) {
		f.Add(lie[0], lie[1])
	}
	f.Fuzz(func(t *testing.T, old, replacement string) {
		if old == "" {
			return
		}
		g, err := loadLiar(tictactoe.Game, replacing(old, replacement))
		if err != nil {
			return
		}
		header, _ := g.NewHeader(nil)
		m, err := g.Open(header)
		if err != nil {
			return
		}
		if m.Header.Game != g.Name || m.Header.Seed != header.Seed {
			t.Fatalf("the header became %+v", m.Header)
		}
		screen, canvas := g.NewScreen(&game.Context{}), game.NewCanvas(80, 18)
		for _, event := range []match.Event{
			{Kind: match.Join, Name: "Ann"}, {Kind: match.Join, Seat: 1, Name: "Bob", Computer: true}, {Kind: match.Move, Time: 5, Move: json.RawMessage("4"), N: 1},
		} {
			outcome, err := m.Apply(event, 0)
			if err != nil {
				return
			}
			if got := outcome.Event; got.Kind == event.Kind && (got.Seat != event.Seat || got.Time != event.Time || !bytes.Equal(got.Move, event.Move) || m.Seat(0).N != event.N) {
				t.Fatalf("%+v was recorded as %+v", event, got)
			}
			if view, err := m.View(0); err == nil && screen.Update(view) == nil && screen.Draw(canvas) == nil {
				if text := strings.ReplaceAll(canvas.String(), "\n", "") + m.Seat(0).Name + g.Title; strings.ContainsFunc(text, unicode.IsControl) {
					t.Fatalf("a control character got through: %q", text)
				}
			}
		}
		if outcome, err := m.Advance(game.Second, 1); err == nil && outcome != nil {
			line, _ := outcome.Event.AppendLine(nil)
			if _, err := match.ParseEvent(line); err != nil || bytes.Count(line, []byte("\n")) != 1 {
				t.Fatalf("the record would have %q: %v", line, err)
			}
		}
	})
}
