package plaintext

import (
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// JSONWriter returns a writer for JSON, or JSON Lines, that may end up in a terminal. JSON
// lets a string hold some characters that a terminal obeys, such as U+009B. The writer spells
// them as escapes, so the JSON means the same. Close it to write the last bytes.
func JSONWriter(w io.Writer) io.WriteCloser { return transform.NewWriter(w, jsonEscaper{}) }

type jsonEscaper struct{ transform.NopResetter }

// Transform implements [transform.Transformer].
func (jsonEscaper) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if !atEOF && !utf8.FullRune(src[read:]) {
			return written, read, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(src[read:])
		spelling := src[read : read+size]
		// JSON itself escapes the controls that come before the space.
		if r > '~' && (printable(r) != r || size == 1) {
			spelling = fmt.Appendf(nil, `\u%04x`, r)
		}
		if len(spelling) > len(dst)-written {
			return written, read, transform.ErrShortDst
		}
		written, read = written+copy(dst[written:], spelling), read+size
	}
	return written, read, nil
}
