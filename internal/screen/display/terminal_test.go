package display

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/universe/universe/game"
)

// pipeTty is a terminal at the far end of a pipe.
type pipeTty struct {
	*io.PipeReader
	keys *io.PipeWriter
	size tcell.WindowSize

	mu      sync.Mutex
	written bytes.Buffer
}

func (*pipeTty) Start() error                            { return nil }
func (*pipeTty) Stop() error                             { return nil }
func (*pipeTty) NotifyResize(func())                     {}
func (p *pipeTty) Drain() error                          { return p.Close() }
func (p *pipeTty) WindowSize() (tcell.WindowSize, error) { return p.size, nil }

func (p *pipeTty) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.written.Write(data)
}

func (p *pipeTty) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.written.String()
}

// open opens a terminal whose environment is NAME=VALUE words.
func open(t *testing.T, environment string, width, height int) (*Terminal, *pipeTty) {
	t.Helper()
	tty := &pipeTty{size: tcell.WindowSize{Width: width, Height: height}}
	tty.PipeReader, tty.keys = io.Pipe()
	terminal, err := OpenTty(tty, func(name string) string {
		for word := range strings.FieldsSeq(environment) {
			if value, ok := strings.CutPrefix(word, name+"="); ok {
				return value
			}
		}
		return ""
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(terminal.Close)
	return terminal, tty
}

func TestATerminalIsPaintedByItsOwnEnvironmentAndNotTheProcesss(t *testing.T) {
	t.Setenv("LC_ALL", "de_DE.ISO-8859-1")
	t.Setenv("NO_COLOR", "1")
	t.Setenv("COLORTERM", "truecolor")
	for environment, c := range map[string]struct{ has, lacks string }{
		"TERM=xterm-256color":                       {"38;5;203", "38;2;"},
		"TERM=xterm-256color COLORTERM=truecolor":   {"38;2;255;107;107", "38;5;"},
		"TERM=xterm-256color COLORFGBG=0;15":        {"48;5;231", "38;5;203"},
		"TERM=never-heard-of-it LANG=en_GB.utf8":    {"♥é", "He"},
		"TERM=linux":                                {"31", "38;5;"},
		"TERM=vt100":                                {"♥é", "[31m"},
		"TERM=xterm-256color NO_COLOR=1":            {"♥é", "38;5;"},
		"TERM=xterm-256color LC_ALL=C LANG=C.UTF-8": {"He", "♥"},
		"TERM=xterm LANG=fr_FR.ISO-8859-15@euro":    {"He", "♥"},
	} {
		terminal, tty := open(t, environment, 10, 2)
		canvas := game.NewCanvas(terminal.Size())
		canvas.Text(0, 0, "♥é", game.Style{FG: game.Red})
		terminal.Show(Frame{Canvas: canvas})
		if got := tty.String(); !strings.Contains(got, c.has) || strings.Contains(got, c.lacks) {
			t.Errorf("%s: want %q and no %q in %q", environment, c.has, c.lacks, got)
		}
	}
}

func TestInput(t *testing.T) {
	for typed, want := range map[string][]Event{
		"W李\r\x7f\t":                    {Pressed("W"), Pressed("李"), Pressed(game.KeyEnter), Pressed(game.KeyBackspace), Pressed(game.KeyTab)},
		"\x1b[A\x1bOQ\x1b[5~\n":         {Pressed(game.KeyUp), Pressed(KeyF2), Pressed(KeyPageUp), Pressed(game.KeyEnter)},
		"\x1bw":                         {Pressed(game.KeyEscape), Pressed("w")},
		"\x1b\x1bX":                     {Pressed(game.KeyEscape), Pressed(game.KeyEscape), Pressed("X")},
		"\x1b\r":                        {Pressed(game.KeyEscape), Pressed(game.KeyEnter)},
		"\x1b[200~wasd\rq\x1b[201~x":    {{Kind: Paste, Text: "wasd q"}, Pressed("x")},
		"\x1b[200~never ends\x03":       {{Kind: Interrupt}},
		"\x1b[<0;3;2M\x1b[<0;3;2m\x0cx": {{Kind: Click, X: 2, Y: 1}, Pressed("x")},
		"\x1b[<65;1;1M":                 {{Kind: Wheel, Rows: 1}},
	} {
		terminal, tty := open(t, "TERM=xterm", 80, 24)
		go func() { _, _ = io.WriteString(tty.keys, typed+"$") }()
		var got []Event
		for event := range terminal.Events() {
			if event.Key == "$" {
				break
			} else if event.Kind != Resize {
				got = append(got, event)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gave %+v, want %+v", typed, got, want)
		}
	}
}

func TestCloseRestoresATerminalThatIsFloodedWithUnreadInput(t *testing.T) {
	for range 20 {
		terminal, tty := open(t, "TERM=xterm", 80, 24)
		go func() { _, _ = io.WriteString(tty.keys, strings.Repeat("x", 50_000)) }()
		for range 300 {
			<-terminal.Events()
		}
		terminal.Close()
		if !strings.Contains(tty.String(), "\x1b[?1049l") {
			t.Fatal("the terminal was left on its alternate screen")
		}
	}
}

func TestTheEventsEndWhenTheTerminalHangsUpOrTalksNonsense(t *testing.T) {
	for _, last := range []string{"", "\x1b[" + strings.Repeat("1;", 50_000)} {
		terminal, tty := open(t, "TERM=xterm", 80, 24)
		go func() {
			if _, _ = io.WriteString(tty.keys, last); last == "" {
				_ = tty.keys.Close()
			}
		}()
		for event := range terminal.Events() {
			if event.Kind != Resize {
				t.Errorf("got %+v", event)
			}
		}
	}
}

func TestAbsurdSizesAreMadeSensible(t *testing.T) {
	for claimed, want := range map[int][2]int{0: {80, 24}, 1 << 30: {mostColumns, mostRows}} {
		terminal, _ := open(t, "TERM=xterm", claimed, claimed)
		if width, height := terminal.Size(); [2]int{width, height} != want {
			t.Errorf("a size of %d became %dx%d", claimed, width, height)
		}
	}
}

// answer has the terminal answer a question, and waits until that has been heard.
func answer(terminal *Terminal, tty *pipeTty, text string) {
	_, _ = io.WriteString(tty.keys, text)
	<-terminal.Events()
}

func TestATerminalWithWideAmbiguousGlyphsGetsNoneOfThem(t *testing.T) {
	asked, askedTty := open(t, "TERM=xterm", 10, 2)
	answer(asked, askedTty, "\x1b[2;3R")
	told, toldTty := open(t, "TERM=xterm RUNEWIDTH_EASTASIAN=1", 10, 2)
	for terminal, tty := range map[*Terminal]*pipeTty{asked: askedTty, told: toldTty} {
		canvas := game.NewCanvas(terminal.Size())
		canvas.Text(0, 0, "╭─●李", game.Style{})
		if terminal.Show(Frame{Canvas: canvas}); !terminal.Traits().ASCII || !strings.Contains(tty.String(), "+-O") || !strings.Contains(tty.String(), "李") {
			t.Errorf("with %+v it was sent %q", terminal.Traits(), tty)
		}
	}
}

func TestAFrameSetsTheTerminalsModes(t *testing.T) {
	terminal, tty := open(t, "TERM=xterm-256color", 10, 2)
	answer(terminal, tty, "\x1b[?1u")
	frame := Frame{Canvas: game.NewCanvas(10, 2), Title: "Your\aturn", Bells: 1, Motion: true, Cursor: &Point{4, 1}}
	terminal.Show(frame)
	frame.Typing = true
	terminal.Show(frame)
	for _, want := range []string{"]2;Your turn", "\a", "[?1003h", "[?1004h", "[=31u", "[=5u"} {
		if strings.Count(tty.String(), want) != 1 {
			t.Errorf("want one %q in %q", want, tty)
		}
	}
	if !strings.Contains(tty.String(), "\x1b[2;5H") {
		t.Errorf("the cursor was not placed: %q", tty)
	}
}
