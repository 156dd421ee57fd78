package display

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/universe/universe/game"
)

const (
	// longestPaste is in bytes. The rest is dropped.
	longestPaste = 4096
	// longestSequence is far longer than any escape sequence that a terminal sends.
	longestSequence = 4096

	escape = '\x1b'
)

// decoder turns the bytes that a terminal sends into events. tcell's own decoder is not
// used, because it drops the keypad, releases and the places of keys.
type decoder struct {
	// unfinished is the start of a sequence or a character. wrapped is the same for the bytes
	// that some terminals wrap, one by one, in win32-input-mode.
	unfinished, wrapped []byte
	// surrogate is the first half of a character in win32-input-mode.
	surrogate rune
	// paste gathers the keys between a paste's two markers, so that they are never taken for moves.
	paste *strings.Builder
	// held has the Key of each press whose release is still to come, by the terminal's code.
	held map[int]game.Key

	answers answers
	events  []Event
}

// answers are what a terminal has said about itself.
type answers struct {
	// kitty is true if it knows the kitty keyboard protocol, and kittyFlags are those in force.
	kitty      bool
	kittyFlags int
	// wideAmbiguous is true if it gives two cells to characters like ─ and ▀.
	wideAmbiguous bool
}

// optionArrows are what a Mac sends for Option with an arrow. They look like Esc and another
// key, but they come all at once.
var optionArrows = map[string]game.Key{
	"\x1bb": game.KeyLeft, "\x1bf": game.KeyRight,
	"\x1b\x1b[A": game.KeyUp, "\x1b\x1b[B": game.KeyDown, "\x1b\x1b[C": game.KeyRight, "\x1b\x1b[D": game.KeyLeft,
	"\x1b\x1bOA": game.KeyUp, "\x1b\x1bOB": game.KeyDown, "\x1b\x1bOC": game.KeyRight, "\x1b\x1bOD": game.KeyLeft,
}

// decode returns the events that some more bytes complete.
func (d *decoder) decode(input []byte) []Event {
	d.events = nil
	if arrow, ok := optionArrows[string(input)]; ok && len(d.unfinished) == 0 {
		d.press(Pressed(arrow))
	} else {
		d.unfinished = d.scan(slices.Concat(d.unfinished, input))
	}
	return d.events
}

// mayBeEscape reports whether the input ends with what is either the Esc key or the start
// of a sequence. Only a pause can tell them apart.
func (d *decoder) mayBeEscape() bool {
	return len(d.unfinished) > 0 && len(d.unfinished) <= 2 && d.unfinished[0] == escape
}

// paused returns the events for such input, when nothing has followed it.
func (d *decoder) paused() []Event {
	d.events = nil
	d.press(Pressed(game.KeyEscape))
	d.unfinished = d.scan(d.unfinished[1:])
	return d.events
}

// scan decodes all that it can, and returns the rest.
func (d *decoder) scan(input []byte) []byte {
	for len(input) > 0 {
		used := d.next(input)
		if used == 0 {
			break
		}
		input = input[used:]
	}
	return input
}

// next decodes one character or sequence. It returns the length, or 0 if more must come.
func (d *decoder) next(input []byte) int {
	switch {
	case !utf8.FullRune(input), input[0] == escape && len(input) == 1:
		return 0
	case input[0] != escape || input[1] != '[' && input[1] != 'O':
		r, size := utf8.DecodeRune(input)
		d.character(r)
		return size
	}
	// A sequence has parameters, and then a final byte from @ to ~.
	end := 2 + slices.IndexFunc(input[2:], func(b byte) bool { return b < ' ' || b >= '@' })
	switch {
	case end < 2:
		return 0
	case input[end] < ' ' || input[end] > '~':
		return end // it was cut short
	case bytes.HasPrefix(input, []byte("\x1b[[")): // the Linux console's function keys
		if len(input) < 4 {
			return 0
		}
		d.press(Pressed(map[byte]game.Key{'A': KeyF1, 'B': KeyF2}[input[3]]))
		return 4
	case bytes.HasPrefix(input, []byte("\x1b[M")): // an old kind of mouse report, which is skipped
		if len(input) < 6 {
			return 0
		}
		return 6
	case input[1] == 'O':
		d.press(Pressed(keypadOrNamed(input[end])))
	default:
		d.sequence(string(input[2:end]), input[end])
	}
	return end + 1
}

// parameters are a sequence's numbers. Semicolons separate them, and colons their parts.
type parameters [][]int

func parseParameters(text string) (p parameters) {
	for parameter := range strings.SplitSeq(text, ";") {
		var parts []int
		for part := range strings.SplitSeq(parameter, ":") {
			number, _ := strconv.ParseUint(part, 10, 24) // one that is left out is 0
			parts = append(parts, int(number))
		}
		p = append(p, parts)
	}
	return p
}

// get returns a part of a parameter, or 0 if there is none.
func (p parameters) get(index, part int) int {
	if index >= len(p) || part >= len(p[index]) {
		return 0
	}
	return p[index][part]
}

// sequence handles ESC [, some parameters and a final byte.
func (d *decoder) sequence(text string, final byte) {
	p := parseParameters(strings.TrimLeft(text, "<?"))
	switch whole := text + string(final); {
	case strings.HasPrefix(text, "<"):
		d.mouse(p, final == 'M')
	case strings.HasPrefix(text, "?") && final == 'u':
		d.answers.kitty, d.answers.kittyFlags = true, p.get(0, 0)
		if d.answers.kittyFlags&kittyEventTypes == 0 {
			d.releaseAll()
		}
	case whole == wideAnswer:
		d.answers.wideAmbiguous = true
	case whole == "I":
		d.emit(Event{Kind: Focus})
	case whole == "O":
		d.releaseAll()
		d.emit(Event{Kind: Blur})
	case whole == "200~":
		d.paste = new(strings.Builder)
	case whole == "201~" && d.paste != nil:
		d.emit(Event{Kind: Paste, Text: d.paste.String()})
		d.paste = nil
	case final == '_':
		d.windowsKey(p)
	default:
		d.encodedKey(p, final)
	}
}

func (d *decoder) mouse(p parameters, down bool) {
	const modifiers, motion, wheelUp, wheelDown = 4 | 8 | 16, 32, 64, 65
	event := Event{X: max(p.get(1, 0)-1, 0), Y: max(p.get(2, 0)-1, 0)}
	switch button := p.get(0, 0) &^ modifiers; {
	case !down:
		return
	case button == 0:
		event.Kind = Click
	case button == wheelUp:
		event.Kind, event.Rows = Wheel, -1
	case button == wheelDown:
		event.Kind, event.Rows = Wheel, 1
	case button&motion != 0:
		event.Kind = Motion
	default:
		return
	}
	d.emit(event)
}

func (d *decoder) emit(event Event) { d.events = append(d.events, event) }

// press reports a key, or adds it to the paste. It ignores one that has no name.
func (d *decoder) press(event Event) {
	switch {
	case event.Key == "":
	case d.paste == nil:
		d.emit(event)
	case d.paste.Len() >= longestPaste:
	case IsCharacter(event.Key):
		d.paste.WriteString(string(event.Key))
	default:
		d.paste.WriteByte(' ')
	}
}

// hold reports a key whose release will come with the same code. A key that is down already
// is repeating, and keeps its name even if Shift has changed.
func (d *decoder) hold(code int, event Event) {
	const mostHeld = 32
	if key, isHeld := d.held[code]; isHeld {
		event.Repeat = true
		event.Key = key
	}
	if event.Key != "" && (event.Repeat || len(d.held) < mostHeld) {
		if d.held == nil {
			d.held = map[int]game.Key{}
		}
		d.held[code], event.Releases = event.Key, true
	}
	d.press(event)
}

func (d *decoder) release(code int) {
	if key, isHeld := d.held[code]; isHeld {
		delete(d.held, code)
		d.emit(Event{Kind: Release, Key: key})
	}
}

func (d *decoder) releaseAll() {
	for code := range d.held {
		d.release(code)
	}
}
