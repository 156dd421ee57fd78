package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
)

// ErrUnknownType is wrapped by [Decode] for a well-formed message of a type that it
// does not know. A world should ignore such a message.
var ErrUnknownType = errors.New("unknown message type")

// Encode returns a message as it goes on the wire. Raw JSON in it must be valid.
func Encode(m Message) ([]byte, error) {
	if view, ok := m.(View); ok && view.Status == Playing && view.Result == nil && view.Patch == nil && view.View != nil {
		return encodeView(view), nil
	}
	body, err := json.Marshal(m)
	if err != nil {
		return nil, fmt.Errorf("encode %s: %w", m.Type(), err)
	}
	frame := make([]byte, 0, len(body)+len(`{"type":"",`)+len(m.Type()))
	frame = append(append(append(frame, `{"type":"`...), m.Type()...), '"')
	if len(body) > len("{}") {
		frame = append(frame, ',')
	}
	return append(frame, body[1:]...), nil
}

// encodeView writes the commonest message by hand, because json.Marshal would scan
// the whole view again for each world that gets it.
func encodeView(v View) []byte {
	frame := make([]byte, 0, len(v.View)+96)
	frame = strconv.AppendInt(append(frame, `{"type":"view","event":`...), v.Event, 10)
	frame = strconv.AppendInt(append(frame, `,"n":`...), v.N, 10)
	frame = strconv.AppendInt(append(frame, `,"time":`...), int64(v.Time), 10)
	frame = append(frame, `,"status":"playing","view":`...)
	frame = append(frame, v.View...)
	return append(frame, '}')
}

// Decode reads a message. Its errors are worded for whoever wrote the sender.
func Decode(frame []byte) (Message, error) {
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
