package relay

import (
	"bytes"
	"encoding/json"
	"strings"
)

// unescape undoes the escapes that encoding/json adds for the sake of web pages. An
// escaped backslash is listed so that what follows it is left alone.
var unescape = strings.NewReplacer(`\\`, `\\`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&", `\u2028`, "\u2028", `\u2029`, "\u2029")

// describe returns the start of a move, for people. A record keeps a move's meaning
// but not its spacing or escapes, so those must not reach the state.
func describe(move json.RawMessage) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, move) // the universe has parsed it already
	text := unescape.Replace(compact.String())
	if len(text) > excerpt {
		return strings.ToValidUTF8(text[:excerpt], "") + "…"
	}
	return text
}
