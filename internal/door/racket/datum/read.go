package datum

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// SyntaxError says why some text is not a datum. Nothing after it can be read.
type SyntaxError string

func (e SyntaxError) Error() string { return string(e) }

// Reader reads one datum after another from a stream.
//
// Its first error is kept, and from then on the stream looks empty. So the methods
// that read a part of a datum need not check for errors: each simply comes to an end.
type Reader struct {
	in  *bufio.Reader
	err error
	// ahead is a character that was looked at and not yet taken, or none.
	ahead rune
	// size and depth are how much of the limits this datum has used.
	size, depth int
	// largest and deepest are those limits.
	largest, deepest int
	// text has all that was read of this datum, if it is not nil.
	text []byte
	// foldCase is true after #ci.
	foldCase bool
}

// none is in place of a character at the end of the stream, or after an error.
const none rune = -1

// NewReader returns a reader of UTF-8 text.
func NewReader(in io.Reader) *Reader { return newReader(bufio.NewReader(in)) }

func newReader(in *bufio.Reader) *Reader {
	return &Reader{in: in, ahead: none, largest: Largest, deepest: Deepest}
}

// Parse reads a text that holds exactly one datum.
func Parse(text string) (Value, error) {
	r := newReader(bufio.NewReaderSize(strings.NewReader(text), min(len(text), 4096)))
	value, err := r.Read()
	if err != nil {
		return nil, err
	}
	if !errors.Is(r.Wait(), io.EOF) {
		return nil, SyntaxError("there is more text after the datum")
	}
	return value, nil
}

// Wait returns when the next datum has begun, so that a caller can tell a world that
// has nothing to say from one that stops halfway. It returns io.EOF if none is coming.
func (r *Reader) Wait() error {
	for isSpace(r.peek()) {
		r.next()
	}
	return r.err
}

// Read returns the next datum, as soon as it is complete. Its error is io.EOF if the
// stream ends first, a [SyntaxError], or the stream's own.
func (r *Reader) Read() (Value, error) {
	if err := r.Wait(); err != nil {
		return nil, err
	}
	value := r.value()
	r.size = 0
	if r.err != nil && !errors.Is(r.err, io.EOF) {
		return nil, r.err
	}
	if err := check(value); err != nil {
		r.err = err
		return nil, err
	}
	return value, nil
}

func (r *Reader) peek() rune {
	if r.err != nil {
		return none
	}
	if r.ahead == none {
		c, size, err := r.in.ReadRune()
		if err != nil {
			r.err = err
			return none
		}
		r.ahead, r.size = c, r.size+size
		// One more is allowed for the newline that shows where a symbol ends.
		if r.size > r.largest+1 {
			r.fail("a datum may have at most %d bytes", r.largest)
			return none
		}
		if r.text != nil {
			if size != utf8.RuneLen(c) {
				r.fail("the text is not UTF-8")
				return none
			}
			r.text = utf8.AppendRune(r.text, c)
		}
	}
	return r.ahead
}

func (r *Reader) next() rune {
	c := r.peek()
	r.ahead = none
	return c
}

// take takes the next character if it is the one given.
func (r *Reader) take(c rune) bool {
	if r.peek() != c {
		return false
	}
	r.next()
	return true
}

// fail keeps an error, unless there was one already, and returns no value.
func (r *Reader) fail(format string, args ...any) Value {
	if r.err == nil || errors.Is(r.err, io.EOF) {
		r.err = SyntaxError(fmt.Sprintf(format, args...))
	}
	return nil
}

// mark is punctuation, which only a list knows what to do with.
type mark rune

const dot mark = '.'

func (m mark) appendTo(text []byte) []byte { return append(text, byte(m)) }

// value reads what must be a whole value.
func (r *Reader) value() Value {
	if r.depth++; r.depth > r.deepest+1 {
		return r.tooDeep()
	}
	defer func() { r.depth-- }()
	item := r.item()
	if m, ok := item.(mark); ok {
		return r.fail("%c is out of place", m)
	}
	return item
}

func (r *Reader) tooDeep() Value { return r.fail("lists may be nested at most %d deep", r.deepest) }

// item reads a value or a mark, after any spaces and comments.
func (r *Reader) item() Value {
	for {
		switch c := r.peek(); {
		case c == none:
			return r.fail("the text ends in the middle of a datum")
		case isSpace(c):
			r.next()
		case c == ';':
			for c != '\n' && c != none {
				c = r.next()
			}
		case c == '#':
			r.next()
			if !r.skipComment() {
				return r.afterHash()
			}
		case isDelimiter(c):
			return r.afterDelimiter(r.next())
		default:
			return r.atom("")
		}
	}
}

// skipComment skips the comment that a # began, if it began one.
func (r *Reader) skipComment() bool {
	if r.take(';') {
		r.value()
		return true
	}
	if !r.take('|') {
		return false
	}
	for open := 1; open > 0 && r.peek() != none; {
		switch c := r.next(); {
		case c == '#' && r.take('|'):
			open++
		case c == '|' && r.take('#'):
			open--
		}
	}
	return true
}

func (r *Reader) afterDelimiter(c rune) Value {
	switch c {
	case '(', '[', '{':
		return r.list(c)
	case '"':
		return r.quoted(false)
	case '\'', '`', ',':
		return r.abbreviation(c, "quote")
	default:
		return mark(c)
	}
}

// abbreviation reads the rest of 'a as (quote a), and the other quoting marks in the same way.
func (r *Reader) abbreviation(c rune, name Symbol) Value {
	switch {
	case c == '`':
		name = "quasi" + name
	case c == ',' && r.take('@'):
		name = "un" + name + "-splicing"
	case c == ',':
		name = "un" + name
	}
	return List{name, r.value()}
}

func (r *Reader) afterHash() Value {
	switch c := r.peek(); c {
	case '\\':
		r.next()
		return r.char()
	case '"':
		r.next()
		return r.quoted(true)
	case '\'', '`', ',':
		return r.abbreviation(r.next(), "syntax")
	case '(', '[', '{':
		return vector(r.list(r.next()))
	case 's':
		r.next()
		return r.prefab()
	case 'c', 'C':
		r.next()
		return r.withCase()
	default:
		return r.atom("#")
	}
}

// withCase reads the value after #ci or #cs, which say whether case is ignored.
func (r *Reader) withCase() Value {
	c := unicode.ToLower(r.next())
	if c != 'i' && c != 's' {
		return r.fail("#c must be followed by i or s")
	}
	defer func(was bool) { r.foldCase = was }(r.foldCase)
	r.foldCase = c == 'i'
	return r.value()
}

func (r *Reader) prefab() Value {
	open := r.next()
	if closer(open) == none {
		return r.fail("#s must be followed by a list")
	}
	parts := r.list(open)
	if len(parts) == 0 {
		return r.fail("a prefab structure needs a name")
	}
	return prefab{key: parts[0], fields: parts[1:]}
}

// list reads the rest of a list, with the meaning that Racket gives to dots.
func (r *Reader) list(open rune) List {
	if r.depth > r.deepest {
		r.tooDeep()
		return nil
	}
	r.depth++
	defer func() { r.depth-- }()
	items, dots := List{}, []int(nil)
	for r.err == nil {
		switch item := r.item(); item {
		case mark(closer(open)):
			return r.undot(items, dots)
		case dot:
			dots = append(dots, len(items))
		case mark(')'), mark(']'), mark('}'):
			r.fail("%c is closed by %c", open, item)
		default:
			items = append(items, item)
		}
	}
	r.fail("%c is never closed", open)
	return nil
}

// undot makes a proper list of items that had a dot before each index in dots:
// (a . (b)) is (a b), and (1 . < . 2) is (< 1 2).
func (r *Reader) undot(items List, dots []int) List {
	last := len(items) - 1
	switch {
	case len(dots) == 0:
		return items
	case len(dots) == 1 && dots[0] == last && last > 0:
		if rest, ok := items[last].(List); ok {
			return append(items[:last], rest...)
		}
		r.fail("a dotted pair is not a message; use list instead of cons")
	case len(dots) == 2 && dots[0] > 0 && dots[1] == dots[0]+1 && dots[1] <= last:
		middle := items[dots[0]]
		copy(items[1:], items[:dots[0]])
		items[0] = middle
		return items
	default:
		r.fail(". is out of place")
	}
	return nil
}

func closer(open rune) rune {
	if at := strings.IndexRune("([{", open); at >= 0 {
		return rune(")]}"[at])
	}
	return none
}

func isSpace(c rune) bool { return unicode.IsSpace(c) || c == '\uFEFF' }

// isDelimiter reports whether a character ends a symbol or a number.
func isDelimiter(c rune) bool {
	return c == none || isSpace(c) || strings.ContainsRune("()[]{}\",'`;", c)
}
