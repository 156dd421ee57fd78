package packed_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/packed"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/testing/testgame"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// begin returns a match with two players, which is closed after the test.
func begin(t *testing.T, g *runner.Game) *runner.Match {
	m := must(g.Open(must(g.NewHeader(nil))))
	t.Cleanup(m.Close)
	for seat, name := range []string{"Ann", "Bob"} {
		must(m.Apply(match.Event{Kind: match.Join, Seat: game.Seat(seat), Name: name}))
	}
	return m
}

// play makes a move, and returns the view after it.
func play(m *runner.Match, move string) (string, error) {
	if _, err := m.Apply(match.Event{Kind: match.Move, Move: json.RawMessage(strconv.Quote(move))}); err != nil {
		return "", err
	}
	view, err := m.View(0)
	return string(view), err
}

func TestAPackedGameIsPlayedAndDrawn(t *testing.T) {
	file, printed := testgame.File(t), new(strings.Builder)
	g := must(packed.Load(file, packed.Options{Name: "faulty-2", Output: printed}))
	m := begin(t, g)
	if m.Header.Game != "faulty-2" || m.Header.Digest != packed.Digest(file) || g.Title != "Faulty  [2JCounter" || !strings.HasPrefix(g.Note, "# Faulty\n") {
		t.Errorf("the header is %+v, the title %q and the note %q", m.Header, g.Title, g.Note)
	}
	if _, err := play(m, "refuse"); !errors.Is(err, match.Refusal("no  [2Jthanks")) {
		t.Errorf("the refusal is %q", err)
	}
	if must(play(m, "print")); printed.String() != "a  [2Jclue\n" {
		t.Errorf("it printed %q", printed)
	}
	screen, canvas := g.NewScreen(&game.Context{}), game.NewCanvas(80, 18)
	defer screen.Close()
	must(0, screen.Update(json.RawMessage(must(play(m, "add")))))
	if !must(screen.MyTurn()) {
		t.Error("its computer player always has a move, so it should be this seat's turn")
	}
	must(0, screen.Draw(canvas))
	if x, _, _ := canvas.Cursor(); !strings.HasPrefix(canvas.String(), "Count: 1 世界\n") || canvas.At(0, 0).Style != (game.Style{FG: game.Green, Bold: true}) || x != 13 {
		t.Errorf("it drew %q in %+v, with the cursor at %d", canvas, canvas.At(0, 0).Style, x)
	}
	if move, keys := must(screen.Key("a")), must(screen.Controls())[0].Keys; string(move) != `"add"` || keys[1] != game.KeyBackspace {
		t.Errorf("the key gave %s, and the controls have %q", move, keys)
	}
	if err := packed.Check(g); err != nil {
		t.Error(err)
	}
}

func TestAPackedGameReachesNothing(t *testing.T) {
	m := begin(t, must(packed.Load(testgame.File(t), packed.Options{})))
	// Reading, writing and dialling fail. There is no environment, and the date is a false one.
	if view := must(play(m, "reach")); view != `{"count":0,"note":"true true true 0 2022"}` {
		t.Error(view)
	}
}

// lineOf returns the place of the line in the test game that ends with a comment.
func lineOf(t *testing.T, comment string) string {
	lines := strings.Split(string(must(os.ReadFile(filepath.Join(testgame.Folder(t), "faulty.go")))), "\n")
	return fmt.Sprint("faulty.go:", 1+slices.IndexFunc(lines, func(line string) bool { return strings.HasSuffix(strings.TrimSpace(line), "// "+comment) }))
}

func TestEachMistakeEndsOnlyItsInstance(t *testing.T) {
	patient := must(packed.Load(testgame.File(t), packed.Options{}))
	impatient := must(packed.LoadImpatient(testgame.File(t), 200*time.Millisecond))
	bystander := begin(t, patient)
	for _, c := range []struct {
		move            string
		kind            runner.FaultKind
		message, output string
		hasPlace        bool
	}{
		{"panic", runner.Panicked, "oops", "a clue\n", true},
		{"goroutine", runner.Panicked, "oops", "", true},
		{"loop", runner.TooSlow, "200ms", "", true},
		{"fill", runner.TooSlow, "200ms", "", true},
		{"sleep", runner.TooSlow, "200ms", "", false},
		{"block", runner.Exited, "deadlock", "", true},
		{"exit", runner.Exited, "status 3", "", true},
		{"recurse", runner.TooLarge, "call itself", "", true},
		{"allocate", runner.TooLarge, "64 MiB", "", true},
		{"flood", runner.TooLarge, "printed more", "round and round", true},
		{"view", runner.TooLarge, "a view has 1024 KiB", "", false},
		{"enormous", runner.TooLarge, "4 MiB", "", false},
		{"mail", runner.TooLarge, "mail", "", false},
	} {
		t.Run(c.move, func(t *testing.T) {
			g := patient
			if c.kind == runner.TooSlow {
				g = impatient
			}
			_, err := play(begin(t, g), c.move)
			f := runner.AsFault(err)
			if f == nil || f.Kind != c.kind || !strings.Contains(f.Message, c.message) || !strings.Contains(f.Output, c.output) ||
				c.hasPlace && f.Place != lineOf(t, c.move) {
				t.Errorf("got %#.300v", err)
			}
		})
	}
	if view := must(play(bystander, "add")); view != `{"count":1}` {
		t.Errorf("another match then had the view %s", view)
	}
}

func TestAnExitOnTheScreenNamesItsLine(t *testing.T) {
	screen := must(packed.Load(testgame.File(t), packed.Options{})).NewScreen(&game.Context{})
	defer screen.Close()
	must(0, screen.Update(json.RawMessage(`{"count":0}`)))
	must(screen.Key("x"))
	want := "the game's code stopped at " + lineOf(t, "exit") + ": it exited with status 3"
	if err := screen.Draw(game.NewCanvas(80, 18)); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	file := testgame.File(t)
	flipped := bytes.Clone(file)
	flipped[len(file)/2]++
	for cause, files := range map[string][][]byte{
		"not a packed game": {nil, []byte("hello"), []byte("\x00asm\x01\x00\x00\x00"), []byte("\x00asm\x01\x00\x00\x00\x00\xff")},
		"damaged":           {flipped, file[:len(file)-1], file[:30], packed.Reseal([]byte("{"), nil)},
		"too large":         {make([]byte, packed.LargestFile+1)},
		"newer release":     {packed.Reseal([]byte(`{"design":7,"format":2}`), nil)},
		"cannot start":      {packed.Reseal([]byte(`{"format":1}`), nil), packed.Reseal([]byte(`{"format":1}`), []byte("\x0a\x01\x00"))},
	} {
		for _, bad := range files {
			if _, err := packed.Load(bad, packed.Options{}); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%.30q gave %v, not %q", bad, err, cause)
			}
		}
	}
}

// The file is the game that "universe new" makes. It must never be packed again.
func TestAFileInFormatOneStillRuns(t *testing.T) {
	file := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile("testdata/format-1.wasm.gz")))))))
	g := must(packed.Load(file, packed.Options{}))
	if err := packed.Check(g); err != nil {
		t.Error(err)
	}
	m := begin(t, g)
	outcome := must(m.Apply(match.Event{Kind: match.Move, Move: json.RawMessage("3"), N: 1}))
	screen, canvas := g.NewScreen(&game.Context{Seat: 1}), game.NewCanvas(80, 18)
	defer screen.Close()
	must(0, screen.Update(must(m.View(1))))
	must(0, screen.Draw(canvas))
	if move := must(screen.Key("2")); outcome.Mail[0].Text != "Ann takes 3." || !strings.Contains(canvas.String(), "12") || string(move) != "2" {
		t.Errorf("the mail is %v, the move %s, and the screen:\n%s", outcome.Mail, move, canvas)
	}
}
