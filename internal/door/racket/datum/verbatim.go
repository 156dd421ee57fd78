package datum

import (
	"errors"
	"io"
)

// The limits of a datum that is only passed on. They are wider, because it never becomes JSON.
const (
	LargestVerbatim = 1 << 20
	DeepestVerbatim = 1000
)

// Verbatim cuts a stream into messages, and keeps the exact text of each.
type Verbatim struct{ r *Reader }

// NewVerbatim returns a reader of UTF-8 text.
func NewVerbatim(in io.Reader) Verbatim {
	r := NewReader(in)
	r.largest, r.deepest, r.text = LargestVerbatim, DeepestVerbatim, []byte{}
	return Verbatim{r}
}

// Read returns what Racket takes for one message: a datum, the spaces and comments before it,
// and the rest of its last line. Its errors are those of [Reader.Read].
func (v Verbatim) Read() (text string, err error) {
	r := v.r
	r.text = r.text[:0]
	if _, err := r.Read(); err != nil {
		return "", err
	}
	r.size = len(r.text)
	for c := r.next(); c != '\n' && c != none; {
		c = r.next()
	}
	r.size = 0
	if r.err != nil && !errors.Is(r.err, io.EOF) {
		return "", r.err
	}
	return string(r.text), nil
}
