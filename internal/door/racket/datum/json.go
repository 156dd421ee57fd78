package datum

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
)

// tag is the only field of the object that stands for a value that JSON lacks. It
// holds the value's text: {"racket":"1/3"}.
const tag = "racket"

// null stands for JSON's null.
const null Symbol = "null"

// JSON returns JSON from which [FromJSON] makes the same value again. Lists, strings,
// booleans, integers and finite floats become the same in JSON. Other values are tagged.
func JSON(value Value) json.RawMessage { return appendJSON(nil, value) }

func appendJSON(text []byte, value Value) []byte {
	switch value := value.(type) {
	case List:
		return appendArray(text, value, appendJSON)
	case String:
		return appendQuoted(text, string(value))
	case Bool:
		return strconv.AppendBool(text, bool(value))
	case Exact:
		if value.IsInt() {
			return value.appendTo(text)
		}
	case Float:
		if !math.IsNaN(float64(value)) && !math.IsInf(float64(value), 0) {
			return value.appendTo(text)
		}
	}
	return append(appendQuoted(append(text, `{"`+tag+`":`...), Text(value)), '}')
}

// PlainJSON returns the JSON that somebody most likely meant, for rules that know
// nothing of Racket. Symbols and characters become strings, 1/2 becomes 0.5 and 2.0
// becomes 2, and what [FromJSON] makes of objects and null turns back into them.
func PlainJSON(value Value) json.RawMessage { return appendPlain(nil, value) }

func appendPlain(text []byte, value Value) []byte {
	switch value := value.(type) {
	case List:
		if isObject(value) {
			return appendObject(text, value)
		}
		return appendArray(text, value, appendPlain)
	case Symbol:
		if value == null {
			return append(text, null...)
		}
		return appendQuoted(text, string(value))
	case Char:
		return appendQuoted(text, string(rune(value)))
	case Exact:
		if !value.IsInt() {
			return appendJSON(text, toFloat(value))
		}
	case Float:
		if x := float64(value); x == math.Trunc(x) && math.Abs(x) < 1<<53 {
			return strconv.AppendInt(text, int64(x), 10)
		}
	}
	return appendJSON(text, value)
}

// isObject reports whether a list is like ((x 1) (y 2)), with no name twice.
func isObject(list List) bool {
	seen := map[Symbol]bool{}
	for _, item := range list {
		field, _ := item.(List)
		name, named := cut[Symbol](&field)
		if !named || len(field) != 1 || seen[name] {
			return false
		}
		seen[name] = true
	}
	return len(list) > 0
}

func appendObject(text []byte, fields List) []byte {
	separator := byte('{')
	for _, item := range fields {
		field := item.(List)
		text = appendQuoted(append(text, separator), string(field[0].(Symbol)))
		text, separator = appendPlain(append(text, ':'), field[1]), ','
	}
	return append(text, '}')
}

func appendArray(text []byte, list List, appendItem func([]byte, Value) []byte) []byte {
	text = append(text, '[')
	for i, item := range list {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendItem(text, item)
	}
	return append(text, ']')
}

func appendQuoted(text []byte, s string) []byte {
	quoted, _ := json.Marshal(s) // this cannot fail for a string
	return append(text, quoted...)
}

// FromJSON turns any JSON into a value that Racket can read. An object becomes a list
// like ((x 1) (y 2)), for assq, and null the symbol null. A tag that does not hold
// exactly one datum is an object like any other.
func FromJSON(text json.RawMessage) (Value, error) {
	// Valid also bounds the nesting, which the decoder's tokens do not.
	if !json.Valid(text) {
		return nil, fmt.Errorf("%.40q is not JSON", text)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decode(decoder)
}

func decode(decoder *json.Decoder) (Value, error) {
	token, err := decoder.Token()
	switch token := token.(type) {
	case json.Delim:
		return decodeItems(decoder, token == '{')
	case string:
		return String(token), nil
	case bool:
		return Bool(token), nil
	case json.Number:
		return parseNumber(token.String()) // every JSON number is a Racket number
	default:
		return null, err
	}
}

// decodeItems decodes the rest of an array or an object.
func decodeItems(decoder *json.Decoder, named bool) (Value, error) {
	items := List{}
	for decoder.More() {
		item, err := decode(decoder)
		if name, ok := item.(String); ok && named {
			item, err = decode(decoder)
			item = List{Symbol(name), item}
		}
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := decoder.Token()
	if named && len(items) == 1 {
		if value, ok := untag(items[0].(List)); ok {
			return value, err
		}
	}
	return items, err
}

func untag(field List) (Value, bool) {
	name, _ := cut[Symbol](&field)
	text, ok := cut[String](&field)
	if name != tag || !ok {
		return nil, false
	}
	value, err := Parse(string(text))
	return value, err == nil
}
