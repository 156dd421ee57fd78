package browser

import (
	"encoding/json"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/screen/display"
)

// picture is the canvas that a page shows.
type picture [][]cell

type cell struct {
	fg, bg display.RGB
	flags  flags
	text   string
}

var blank = cell{fg: coloursOf(game.Dark).Ink, bg: coloursOf(game.Dark).Paper, text: " "}

// apply does with a frame what page/screen.js does.
func (p *picture) apply(f *cellChange) {
	if f == nil {
		return
	}
	if f.Fresh {
		*p = make(picture, f.Rows)
		for y := range *p {
			(*p)[y] = slices.Repeat([]cell{blank}, f.Columns)
		}
	}
	for _, r := range f.Runs {
		glyphs := strings.Split(string(r.text), "")
		if r.flags&whole != 0 {
			glyphs = []string{string(r.text)}
		}
		if r.flags&wide != 0 {
			(*p)[r.y][r.x+1] = cell{}
		}
		for i, glyph := range glyphs {
			(*p)[r.y][r.x+i] = cell{fg: r.fg, bg: r.bg, flags: r.flags, text: glyph}
		}
	}
}

func (p picture) String() string {
	var text strings.Builder
	for _, row := range p {
		for _, cell := range row {
			text.WriteString(cell.text)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// UnmarshalJSON lets tests read frames as the page does.
func (r *run) UnmarshalJSON(data []byte) error {
	var text string
	err := json.Unmarshal(data, &[]any{&r.x, &r.y, &r.fg, &r.bg, &r.flags, &text})
	r.text = []byte(text)
	return err
}

func TestChangesPaintTheSamePictureAsAWholeFrame(t *testing.T) {
	texts := []string{"a", "hello", " ", "教室", "e\u0301", "▀─", "👩\u200d🚀", `"<`}
	styles := []game.Style{{}, {FG: game.Red}, {BG: game.Blue, Bold: true}, {Underline: true}}
	r := rand.New(rand.NewPCG(1, 2))
	var shown display.Frame
	var page picture
	for range 1000 {
		next := display.Frame{Canvas: game.NewCanvas(8+r.IntN(10)/9, 2), Theme: game.Dark}
		for range r.IntN(7) {
			next.Canvas.Text(r.IntN(9), r.IntN(2), texts[r.IntN(len(texts))], styles[r.IntN(len(styles))])
		}
		var sent frame
		if err := json.Unmarshal(encode(frame{Cells: changedCells(shown, next)}), &sent); err != nil {
			t.Fatal(err)
		}
		var want picture
		want.apply(changedCells(display.Frame{}, next))
		page.apply(sent.Cells)
		if !slices.EqualFunc(page, want, slices.Equal) || strings.ReplaceAll(page.String(), " ", "") != strings.ReplaceAll(next.Canvas.String(), " ", "") {
			t.Fatalf("the page shows\n%swant\n%s", page, next.Canvas)
		}
		shown = next
	}
}

func TestOnlyChangedCellsAreSent(t *testing.T) {
	before, after := game.NewCanvas(80, 24), game.NewCanvas(80, 24)
	after.Text(3, 4, "hi", game.Style{FG: game.RGB(0, 0, 9), BG: game.Black, Bold: true})
	runs, _ := json.Marshal(changedCells(display.Frame{Canvas: before}, display.Frame{Canvas: after}).Runs)
	if want := `[[3,4,9,0,1,"hi"]]`; string(runs) != want {
		t.Errorf("got %s, want %s", runs, want)
	}
}

func TestAnImageIsSentOnceAndARowOfItIsOneStrip(t *testing.T) {
	floor, hero := image.NewNRGBA(image.Rect(0, 0, 1, 1)), image.NewNRGBA(image.Rect(0, 0, 1, 1))
	var state pictureState
	change := func(heroAt int) string {
		c := game.NewCanvas(12, 2)
		for x := 0; x < 12; x += 4 {
			c.Sub(x, 0, 4, 2).Picture(floor)
		}
		c.Sub(heroAt, 0, 4, 2).Picture(hero)
		c.Picture(image.NewNRGBA(image.Rect(0, 0, largestImage+1, 1)))
		c.Picture(nil)
		encoded, _ := json.Marshal(state.change(c.Pictures()))
		return string(encoded)
	}
	if first := change(0); !strings.Contains(first, `"strips":[[0,0,0,4,2,3],[1,0,0,4,2,1]]`) || strings.Count(first, "rgba") != 2 {
		t.Errorf("the first frame has %s", first)
	}
	if moved, still := change(4), change(4); moved != `{"keep":1,"strips":[[1,4,0,4,2,1]]}` || still != "null" {
		t.Errorf("a step is %s, and standing still is %s", moved, still)
	}
}

func FuzzUnderstand(f *testing.F) {
	for _, seed := range []string{
		`{"type":"key","key":"left"}`, `{"type":"key","key":"\u001b"}`, `{"type":"key","key":"many letters"}`, `{"type":"key"}`,
		`{"type":"click","x":-1,"y":2}`, `{"type":"click","x":79,"y":24}`, `{"type":"wheel","rows":-9223372036854775808}`,
		`{"type":"size","wide":[1e3,0],"narrow":[99999,-5]}`, `{"type":"size","narrow":[99999,99999]}`,
		`{"type":"paste","text":"a\r\n\u001b[2J"}`, `{"type":"edit","widget":1,"text":"a\u009b","done":true}`, `{"type":"choose","x":500}`, `[`, `null`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s := newScreen(nil, request{})
		event, ok := s.decode(data)
		columns, rows := s.Traits().Narrow.X, s.Traits().Narrow.Y
		switch {
		case columns < 1 || columns > guest.MostColumns || rows < 1 || rows > guest.MostRows:
			t.Errorf("the screen became %dx%d", columns, rows)
		case !ok:
		case event.X < -1 || event.X >= guest.MostColumns || event.Y < -1 || event.Y >= guest.MostRows || event.Rows > longestScroll || event.Rows < -longestScroll:
			t.Errorf("%+v is off the screen", event)
		case event.Kind == display.Press && (event.Key == "" || event.Key == "\x1b" || len(event.Key) > len("escape")):
			t.Errorf("no terminal has the key %q", event.Key)
		case strings.ContainsFunc(event.Text, unicode.IsControl) || len(event.Text) > longestPaste:
			t.Errorf("no terminal would paste %q", event.Text)
		}
	})
}
