package datum

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text returns a value as Racket writes it.
func Text(value Value) string { return string(value.appendTo(nil)) }

func (s Symbol) appendTo(text []byte) []byte {
	name := string(s)
	if !needsQuoting(name) {
		return append(text, name...)
	}
	if !strings.Contains(name, "|") {
		return append(append(append(text, '|'), name...), '|')
	}
	// Nothing can put a bar between bars.
	for i, c := range name {
		if isSpecial(c) || i == 0 && c == '#' {
			text = append(text, '\\')
		}
		text = utf8.AppendRune(text, c)
	}
	return text
}

// needsQuoting reports whether a name could be read as anything but that symbol. It
// says yes too often, which is safe: bars around a name like 1st do no harm.
func needsQuoting(name string) bool {
	if name == "" || name == "." || name[0] == '#' || strings.ContainsFunc(name, isSpecial) {
		return true
	}
	if !startsLikeNumber(name) {
		return false
	}
	// Only +i, +inf.f, +nan.f and their like are numbers without a digit.
	return strings.ContainsAny(name, "0123456789") || strings.IndexAny(name, "iInN") == 1
}

func isSpecial(c rune) bool { return isDelimiter(c) || c == '|' || c == '\\' || !unicode.IsGraphic(c) }

func (s String) appendTo(text []byte) []byte {
	text = append(text, '"')
	for _, c := range s {
		switch at := strings.IndexRune(escapeMeanings, c); {
		case at >= 0:
			text = append(text, '\\', escapeLetters[at])
		case unicode.IsGraphic(c):
			text = utf8.AppendRune(text, c)
		default:
			text = appendCode(text, c)
		}
	}
	return append(text, '"')
}

func appendCode(text []byte, c rune) []byte {
	if c > 0xFFFF {
		return fmt.Appendf(text, `\U%08X`, c)
	}
	return fmt.Appendf(text, `\u%04X`, c)
}

func (b Bytes) appendTo(text []byte) []byte {
	text = append(text, '#', '"')
	for i, c := range b {
		switch at := strings.IndexByte(escapeMeanings, c); {
		case at >= 0:
			text = append(text, '\\', escapeLetters[at])
		case c >= ' ' && c <= '~':
			text = append(text, c)
		case i+1 < len(b) && b[i+1] >= '0' && b[i+1] <= '7':
			text = fmt.Appendf(text, `\%03o`, c) // or the next byte would be read as a digit of this one
		default:
			text = fmt.Appendf(text, `\%o`, c)
		}
	}
	return append(text, '"')
}

func (c Char) appendTo(text []byte) []byte {
	if name, ok := charNames[c]; ok {
		return append(append(text, `#\`...), name...)
	}
	if !unicode.IsGraphic(rune(c)) || isSpace(rune(c)) {
		return appendCode(append(text, '#'), rune(c))
	}
	return utf8.AppendRune(append(text, `#\`...), rune(c))
}

func (b Bool) appendTo(text []byte) []byte {
	if b {
		return append(text, "#t"...)
	}
	return append(text, "#f"...)
}

func (e Exact) appendTo(text []byte) []byte {
	if e.IsInt() && e.Num().IsInt64() {
		return strconv.AppendInt(text, e.Num().Int64(), 10)
	}
	return append(text, e.RatString()...)
}

// appendTo always writes a point or an exponent, which is what makes a number inexact.
// A finite one is JSON as well.
func (f Float) appendTo(text []byte) []byte {
	x := float64(f)
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return append(text, "+nan.0"...)
	case math.IsInf(x, 1):
		return append(text, "+inf.0"...)
	case math.IsInf(x, -1):
		return append(text, "-inf.0"...)
	case size != 0 && (size < 1e-4 || size >= 1e15):
		return append(text, strings.Replace(strconv.FormatFloat(x, 'e', -1, 64), "e-0", "e-", 1)...)
	case x == math.Trunc(x):
		return strconv.AppendFloat(text, x, 'f', 1, 64)
	default:
		return strconv.AppendFloat(text, x, 'f', -1, 64)
	}
}

func (c complexNumber) appendTo(text []byte) []byte {
	text = c.real.appendTo(text)
	imaginary := Text(c.imaginary)
	if imaginary[0] != '+' && imaginary[0] != '-' {
		text = append(text, '+')
	}
	return append(append(text, imaginary...), 'i')
}

func (l List) appendTo(text []byte) []byte {
	text = append(text, '(')
	for i, item := range l {
		if i > 0 {
			text = append(text, ' ')
		}
		text = item.appendTo(text)
	}
	return append(text, ')')
}

func (p prefab) appendTo(text []byte) []byte {
	return append(List{p.key}, p.fields...).appendTo(append(text, "#s"...))
}

func (v vector) appendTo(text []byte) []byte { return List(v).appendTo(append(text, '#')) }
