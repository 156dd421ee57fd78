// Package quickjson reads JSON whose exact spelling is known beforehand, many times faster
// than encoding/json does. It is for the moves that our own programs write. Anything else
// makes it give up, and the caller then reads the text the ordinary way.
package quickjson

// Reader goes through a text from left to right. Once it has given up, its results mean nothing.
type Reader struct {
	rest   []byte
	gaveUp bool
}

// Read starts on a text.
func Read(text []byte) Reader { return Reader{rest: text} }

// Skip passes over some characters if they come next, and reports whether they did.
func (r *Reader) Skip(characters string) bool {
	next := len(r.rest) >= len(characters) && string(r.rest[:len(characters)]) == characters
	if next {
		r.take(len(characters))
	}
	return next
}

// Expect passes over some characters, or gives up.
func (r *Reader) Expect(characters string) { r.require(r.Skip(characters)) }

// Number reads a whole number that is not negative, and fits an int on any processor.
func (r *Reader) Number() (number int) {
	const mostDigits = 9
	digits := 0
	for ; digits < len(r.rest) && '0' <= r.rest[digits] && r.rest[digits] <= '9'; digits++ {
		number = 10*number + int(r.rest[digits]-'0')
	}
	r.require(digits == 1 || digits > 1 && digits <= mostDigits && r.rest[0] != '0')
	r.take(digits)
	return number
}

// Word reads a string of plain ASCII with no escapes, and returns a copy with its quotes.
func (r *Reader) Word() (quoted []byte) {
	start := r.rest
	r.Expect(`"`)
	for len(r.rest) > 0 && r.rest[0] >= ' ' && r.rest[0] <= '~' && r.rest[0] != '"' && r.rest[0] != '\\' {
		r.take(1)
	}
	if r.Expect(`"`); r.gaveUp {
		return []byte(`""`)
	}
	return append(quoted, start[:len(start)-len(r.rest)]...)
}

// End reads the closing brace of the text, and reports whether all of it was as expected.
func (r *Reader) End() bool {
	r.Expect("}")
	r.Skip("\n")
	return !r.gaveUp && len(r.rest) == 0
}

func (r *Reader) take(count int) { r.rest = r.rest[count:] }

func (r *Reader) require(ok bool) { r.gaveUp = r.gaveUp || !ok }
