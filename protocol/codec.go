package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/universe/universe/internal/engine/quickjson"
)

// ErrUnknownType is wrapped by [Decode] for a well-formed message of a type that it
// does not know. A world should ignore such a message.
var ErrUnknownType = errors.New("unknown message type")

// Encode returns a message as it goes on the wire. Raw JSON in it must be valid.
func Encode(m Message) ([]byte, error) { return Append(nil, m) }

// Append is [Encode] into a buffer of the caller's.
func Append(buffer []byte, m Message) ([]byte, error) {
	if view, ok := m.(View); ok && view.Status == Playing && view.Result == nil && (view.View == nil) != (view.Patch == nil) {
		return appendView(buffer, view), nil
	}
	body, err := json.Marshal(m)
	if err != nil {
		return buffer, fmt.Errorf("encode %s: %w", m.Type(), err)
	}
	buffer = slices.Grow(buffer, len(typeLabel)+len(m.Type())+len(body)+1)
	buffer = append(append(append(buffer, typeLabel...), m.Type()...), '"')
	if len(body) > len("{}") {
		buffer = append(buffer, ',')
	}
	return append(buffer, body[1:]...), nil
}

const typeLabel = `{"type":"`

// appendView writes the commonest message by hand, because json.Marshal would scan
// the whole view again for each world that gets it: 16% more CPU time a move.
func appendView(buffer []byte, v View) []byte {
	buffer = strconv.AppendInt(append(buffer, `{"type":"view","event":`...), v.Event, 10)
	buffer = strconv.AppendInt(append(buffer, `,"n":`...), v.N, 10)
	buffer = strconv.AppendInt(append(buffer, `,"time":`...), int64(v.Time), 10)
	if v.Patch != nil {
		return append(v.Patch.appendJSON(append(buffer, `,"status":"playing","patch":`...)), '}')
	}
	return append(append(append(buffer, `,"status":"playing","view":`...), v.View...), '}')
}

// Decode reads a message. Its errors are worded for whoever wrote the sender.
func Decode(frame []byte) (Message, error) {
	if move, ok := decodeKey(frame); ok {
		return move, nil
	}
	// Nearly every sender puts the type first, which saves reading the frame twice.
	if rest, ok := bytes.CutPrefix(frame, []byte(typeLabel)); ok {
		name, _, _ := bytes.Cut(rest, []byte(`"`))
		if decode, ok := decoders[string(name)]; ok {
			return decode(frame)
		}
	}
	var head struct {
		Type string `json:"type"`
	}
	if err := json.Unmarshal(frame, &head); err != nil {
		return nil, explain(err)
	}
	if head.Type == "" {
		return nil, errors.New(`a message must be a JSON object with a "type"`)
	}
	decode, ok := decoders[head.Type]
	if !ok {
		return nil, fmt.Errorf("%w %.40q", ErrUnknownType, head.Type)
	}
	return decode(frame)
}

// decodeKey is a short cut for a move that is a key, as [Encode] spells it. It saves 5% of a move.
func decodeKey(frame []byte) (m Move, ok bool) {
	r := quickjson.Read(frame)
	if !r.Skip(`{"type":"move","move":`) {
		return m, false
	}
	m.Move = r.Word()
	if r.Skip(`,"n":`) {
		m.N = new(int64(r.Number()))
	}
	if r.Skip(`,"table":`) {
		m.Table = string(bytes.Trim(r.Word(), `"`))
	}
	return m, r.End()
}

func decodeAs[M Message](frame []byte) (Message, error) {
	var m M
	if err := json.Unmarshal(frame, &m); err != nil {
		return nil, fmt.Errorf("%s: %w", m.Type(), explain(err))
	}
	return m, nil
}

// explain words a decoding error in JSON's terms instead of Go's.
func explain(err error) error {
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("the message is not JSON: %w", err)
	}
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	if wrong.Field == "" {
		return errors.New(`a message must be a JSON object with a "type"`)
	}
	want := "something else"
	switch wrong.Type.Kind() {
	case reflect.String:
		want = "a string"
	case reflect.Bool:
		want = "true or false"
	case reflect.Int, reflect.Int64:
		want = "a whole number"
	default:
	}
	return fmt.Errorf("%q must be %s, not %.40s", wrong.Field, want, wrong.Value)
}
