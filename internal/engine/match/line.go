package match

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/quickjson"
)

// AppendLine adds the header's line to a record's text.
func (h *Header) AppendLine(text []byte) ([]byte, error) { return appendLine(text, h) }

// AppendLine adds the event's line to a record's text.
func (e *Event) AppendLine(text []byte) ([]byte, error) { return appendLine(text, e) }

func appendLine[T Header | Event](text []byte, value *T) ([]byte, error) {
	buffer := bytes.NewBuffer(text)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false) // which could make a move six times as long
	err := encoder.Encode(value)
	return buffer.Bytes(), err
}

// ParseHeader reads a record's first line.
func ParseHeader(line []byte) (Header, error) {
	// The format is read alone first, as a newer one may have changed the other fields.
	var version struct{ Format int }
	if err := json.Unmarshal(line, &version); err != nil && bytes.HasPrefix(line, []byte(`{"format"`)) {
		return Header{}, fmt.Errorf("the header is damaged: %w", err)
	} else if version.Format < 1 {
		return Header{}, errors.New(`this is not a game's record, which starts with a line like {"format":1,"game":...}`)
	}
	if version.Format > Format {
		return Header{}, fmt.Errorf("the record has format %d, and this program reads up to %d; upgrade it", version.Format, Format)
	}
	var header Header
	if err := json.Unmarshal(line, &header); err != nil {
		return Header{}, fmt.Errorf("the header is damaged: %w", err)
	}
	return header, nil
}

// ParseEvent reads any other line of a record.
func ParseEvent(line []byte) (Event, error) {
	if event, ok := parseKey(line); ok {
		return event, nil
	}
	var event Event
	if err := json.Unmarshal(line, &event); err != nil {
		return Event{}, fmt.Errorf("this is not an event: %w", err)
	}
	if event.Kind == "" {
		return Event{}, errors.New(`this is not an event: it has no "event" field`)
	}
	return event, nil
}

// parseKey is a short cut for a move that is a key, as [Event.AppendLine] spells it. Reopening
// the benchmark's dungeon of 100,000 events takes 14% less CPU time with it.
func parseKey(line []byte) (e Event, ok bool) {
	r := quickjson.Read(line)
	r.Expect(`{"event":"move","time":`)
	e.Kind, e.Time = Move, game.Time(r.Number())
	r.Expect(`,"seat":`)
	e.Seat = game.Seat(r.Number())
	r.Expect(`,"move":`)
	e.Move = r.Word()
	if r.Skip(`,"n":`) {
		e.N = int64(r.Number())
	}
	e.Computer = r.Skip(`,"computer":true`)
	if r.Skip(`,"draws":`) {
		e.Draws = r.Number()
	}
	return e, r.End()
}

// LargestRecord limits a record, in bytes of JSON Lines.
const LargestRecord = 256 << 20

// Write writes a record as JSON Lines: the header, then a line for each event.
func (r Record) Write(w io.Writer) error {
	text, err := r.Header.AppendLine(nil)
	for i := 0; err == nil && i < len(r.Events); i++ {
		text, err = r.Events[i].AppendLine(text)
	}
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}
