// Package mention replaces a player's name wherever some text mentions it. It knows nothing of
// where the text is kept.
package mention

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Replacer finds names as whole words, in any case. So "Ann" is in "ann's turn", but not in "Anna".
type Replacer struct {
	// replacements has the new name for each old one, which is in lower case.
	replacements map[string]string
	// names are the old names and the spared ones in lower case, the longest first.
	names []string
}

// New returns a replacer that turns old names into new ones. The spared names are other
// people's. They are left alone, so that replacing "Ann" does not touch "Ann 2".
func New(replacements map[string]string, spared []string) *Replacer {
	r := &Replacer{replacements: map[string]string{}}
	for old, name := range replacements {
		if old != "" {
			r.replacements[strings.ToLower(old)] = name
		}
	}
	r.names = slices.Collect(maps.Keys(r.replacements))
	for _, name := range spared {
		if r.mayBeIn(name) {
			r.names = append(r.names, strings.ToLower(name))
			delete(r.replacements, strings.ToLower(name))
		}
	}
	slices.SortFunc(r.names, func(a, b string) int { return len(b) - len(a) })
	return r
}

// mayBeIn quickly rules out nearly all text that has no old name.
func (r *Replacer) mayBeIn(text string) bool {
	text = strings.ToLower(text)
	for old := range r.replacements {
		if strings.Contains(text, old) {
			return true
		}
	}
	return false
}

// Text replaces the names in plain text.
func (r *Replacer) Text(text string) string {
	if !r.mayBeIn(text) {
		return text
	}
	var out strings.Builder
	for at := 0; at < len(text); {
		name, end := r.nameAt(text, at)
		if replacement, ok := r.replacements[name]; ok {
			out.WriteString(replacement)
		} else {
			out.WriteString(text[at:end])
		}
		at = end
	}
	return out.String()
}

// nameAt returns the longest name that starts at a place in some text, and where it ends. If
// there is none, it returns where the next character starts.
func (r *Replacer) nameAt(text string, at int) (name string, end int) {
	for _, name := range r.names {
		if length, ok := startsWith(text[at:], name); ok && !isInWord(text, at) && !isInWord(text, at+length) {
			return name, at + length
		}
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	return "", at + size
}

// startsWith also returns the length in the text, since a letter's two cases may differ in length.
func startsWith(text, lowerCase string) (length int, ok bool) {
	for _, want := range lowerCase {
		got, size := utf8.DecodeRuneInString(text[length:])
		if size == 0 || unicode.ToLower(got) != want {
			return 0, false
		}
		length += size
	}
	return length, true
}

// isInWord reports whether a place in some text is between two letters or digits. Only letters
// that have a case count, since many other scripts put no space around a name.
func isInWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return unicode.In(before, unicode.Upper, unicode.Lower, unicode.Digit) && unicode.In(after, unicode.Upper, unicode.Lower, unicode.Digit)
}

// jsonString matches a string, and the colon after it if it is a key.
var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"(?:\s*:)?`)

// MayBeInJSON quickly rules out nearly all JSON that has no old name. An escape can hide one.
func (r *Replacer) MayBeInJSON(text string) bool {
	return r.mayBeIn(text) || strings.Contains(text, `\`)
}

// JSON replaces the names in the strings of some JSON, or of JSON Lines. It looks at a string if
// isChosen is true of the nearest key before it. Every other byte stays as it is.
func (r *Replacer) JSON(text string, isChosen func(key string) bool) string {
	if !r.MayBeInJSON(text) {
		return text
	}
	key := ""
	return jsonString.ReplaceAllStringFunc(text, func(literal string) string {
		if strings.HasSuffix(literal, ":") {
			key = literal[1:strings.LastIndex(literal, `"`)]
			return literal
		}
		if !isChosen(key) {
			return literal
		}
		return r.literal(literal)
	})
}

// JSONKeys replaces the names in the keys of some JSON.
func (r *Replacer) JSONKeys(text string) string {
	return jsonString.ReplaceAllStringFunc(text, func(literal string) string {
		if key, isKey := strings.CutSuffix(literal, ":"); isKey {
			return r.literal(key) + ":"
		}
		return literal
	})
}

// literal replaces the names in one JSON string.
func (r *Replacer) literal(literal string) string {
	var value string
	if json.Unmarshal([]byte(literal), &value) != nil || r.Text(value) == value {
		return literal
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(r.Text(value)) // a string cannot fail
	return strings.TrimSpace(out.String())
}

// Keys chooses some keys, for [Replacer.JSON].
func Keys(keys ...string) func(string) bool {
	return func(key string) bool { return slices.Contains(keys, key) }
}
