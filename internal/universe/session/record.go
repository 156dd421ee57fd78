package session

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

// SendRecord sends a [protocol.Record]. Its text is read only as fast as the world takes it,
// so a slow world costs no memory.
func (s *Session) SendRecord(table string, text *io.SectionReader) {
	s.out.put(outgoing{message: protocol.Record{Table: table}, record: text})
}

// stream sends the frames of a batch so far, and then a record.
func (o *outbox) stream(b *batch, next outgoing) {
	err := o.conn.Write(b.frames...)
	if b.frames = b.frames[:0]; err == nil {
		o.owner.sent(next, int(next.record.Size()))
		err = link.WriteLong(o.conn, func(w io.Writer) error { return writeRecord(w, next.message, next.record) })
	}
	if err != nil {
		o.closeNow(link.TryLater)
		o.conn.Close(link.TryLater)
	}
}

// writeRecord writes a record message whose text is empty, with some text in that place.
func writeRecord(w io.Writer, empty protocol.Message, text io.Reader) error {
	const end = `"}`
	frame, err := protocol.Encode(empty)
	if err != nil {
		return err
	}
	// A buffered writer keeps its first error, so the last write reports any.
	out, lines := bufio.NewWriter(w), bufio.NewReader(text)
	_, failed := out.Write(frame[:len(frame)-len(end)])
	for err == nil && failed == nil {
		var line string
		if line, err = lines.ReadString('\n'); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		quoted, _ := json.Marshal(line) // a string cannot fail
		_, failed = out.Write(quoted[1 : len(quoted)-1])
	}
	_, _ = out.WriteString(end)
	return out.Flush()
}
