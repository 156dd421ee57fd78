package datum

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// atom reads up to the next delimiter: a boolean, a number or else a symbol. Its start
// has been taken already.
func (r *Reader) atom(start string) Value {
	rest, escaped := r.word()
	word := start + rest
	if !escaped {
		switch word {
		case ".":
			return dot
		case "#t", "#T", "#true":
			return Bool(true)
		case "#f", "#F", "#false":
			return Bool(false)
		}
		if number, err := parseNumber(word); err == nil {
			return number
		} else if !errors.Is(err, errNoNumber) {
			return r.fail("%.40s: %v", word, err)
		}
	}
	if start == "#" && !strings.HasPrefix(word, "#%") {
		return r.fail("%.40q does not begin anything that a world may send", word)
	}
	return Symbol(word)
}

// word reads up to the next delimiter, and reports whether bars or a backslash took
// away the meaning of any character.
func (r *Reader) word() (word string, escaped bool) {
	var text strings.Builder
	for inBars := false; inBars || !isDelimiter(r.peek()); {
		c := r.next()
		switch {
		case c == '|':
			inBars, escaped = !inBars, true
			continue
		case c == '\\' && !inBars:
			c, escaped = r.next(), true
		case r.foldCase && !inBars:
			c = unicode.ToLower(c)
		}
		if c == none {
			r.fail("the text ends in the middle of a symbol")
			break
		}
		text.WriteRune(c)
	}
	return text.String(), escaped
}

// The letters that may follow a backslash in a string, and what each stands for.
const (
	escapeLetters  = `abtnvfre"\`
	escapeMeanings = "\a\b\t\n\v\f\r\x1b\"\\"
)

// quoted reads the rest of a string or a byte string.
func (r *Reader) quoted(isBytes bool) Value {
	text := []byte{}
	for !r.take('"') {
		c := r.next()
		if c == '\\' {
			if r.skipLineBreak() {
				continue
			}
			c = r.escape(isBytes)
		}
		switch {
		case c == none:
			return r.fail("a string is never closed")
		case !isBytes:
			text = utf8.AppendRune(text, c)
		case c <= 0xFF:
			text = append(text, byte(c))
		default:
			return r.fail("%q does not fit in a byte string", c)
		}
	}
	if isBytes {
		return Bytes(text)
	}
	return String(text)
}

func (r *Reader) skipLineBreak() bool {
	carriageReturn := r.take('\r')
	return r.take('\n') || carriageReturn
}

// escape reads what follows a backslash in a string.
func (r *Reader) escape(isBytes bool) rune {
	c := r.peek()
	if at := strings.IndexRune(escapeLetters, c); at >= 0 {
		r.next()
		return rune(escapeMeanings[at])
	}
	code := none
	switch {
	case r.take('\''):
		code = c
	case r.take('x'):
		code = r.digits(16, 2)
	case !isBytes && r.take('U'):
		code = r.digits(16, 8)
	case !isBytes && r.take('u'):
		code = r.digits(16, 4)
		if utf16.IsSurrogate(code) && r.take('\\') && r.take('u') {
			if whole := utf16.DecodeRune(code, r.digits(16, 4)); whole != unicode.ReplacementChar {
				code = whole
			}
		}
	default:
		if octal := r.digits(8, 3); octal <= 0xFF {
			code = octal
		}
	}
	if c != none && !utf8.ValidRune(code) {
		r.fail(`a string has a bad escape, starting \%c`, c)
		return none
	}
	return code
}

// digits reads a character's code, of at most some digits.
func (r *Reader) digits(radix, most int) rune {
	var digits []byte
	for len(digits) < most && strings.ContainsRune(hexDigits[:radix], unicode.ToLower(r.peek())) {
		digits = append(digits, byte(r.next()))
	}
	return codePoint(string(digits), radix)
}

func codePoint(digits string, radix int) rune {
	code, err := strconv.ParseUint(digits, radix, 31)
	if err != nil {
		return none
	}
	return rune(code)
}

// charNames are the names that Racket writes. It also reads charAliases.
var (
	charNames = map[Char]string{
		0: "nul", '\b': "backspace", '\t': "tab", '\n': "newline", '\v': "vtab",
		'\f': "page", '\r': "return", ' ': "space", 0x7F: "rubout",
	}
	charAliases = map[Char]string{0: "null", '\n': "linefeed", 0x7F: "delete"}
)

// char reads what follows #\.
func (r *Reader) char() Value {
	name := []rune{r.next()}
	for isAlphanumeric(name[0]) && isAlphanumeric(r.peek()) {
		name = append(name, r.next())
	}
	var code rune
	switch first := name[0]; {
	case len(name) == 1:
		code = first
	case first == 'u' && len(name) <= len("uFFFF"), first == 'U' && len(name) <= len("U0010FFFF"):
		code = codePoint(string(name[1:]), 16)
	case first >= '0' && first <= '3' && len(name) == len("377"):
		code = codePoint(string(name), 8)
	default:
		code = namedChar(string(name))
	}
	if !utf8.ValidRune(code) {
		return r.fail(`#\%.20s is not a character`, string(name))
	}
	return Char(code)
}

func namedChar(name string) rune {
	for c, known := range charNames {
		if strings.EqualFold(name, known) || strings.EqualFold(name, charAliases[c]) {
			return rune(c)
		}
	}
	return none
}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
