package racket

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"github.com/universe/universe/internal/door/racket/datum"
	"github.com/universe/universe/protocol"
)

// linger is how long a world is given to handle its last messages. It forgets those
// that it has not handled when the connection closes.
const linger = 500 * time.Millisecond

// A datum that takes longer than costly to read is followed by a rest.
const costly, longestRest = 50 * time.Millisecond, time.Second

// socket is the connection to a Racket world. One goroutine may read while another writes.
type socket struct {
	conn   net.Conn
	reader *datum.Reader
}

func newSocket(conn net.Conn) socket { return socket{conn, datum.NewReader(conn)} }

// read waits as long as it takes for a datum to begin, since worlds never ping.
func (s socket) read() (datum.Value, error) {
	if err := s.reader.Wait(); err != nil {
		return nil, blame(err)
	}
	began := time.Now()
	value, err := s.readSoon()
	// Thousands of long numbers take a while to read. Resting for longer than that keeps a
	// world that sends nothing else from having a processor to itself.
	if took := time.Since(began); took > costly && err == nil {
		time.Sleep(min(4*took, longestRest))
	}
	return value, err
}

// readSoon reads a datum that is due. If the world is at fault, the error is a
// [protocol.Refused].
func (s socket) readSoon() (datum.Value, error) {
	_ = s.conn.SetReadDeadline(time.Now().Add(patience))
	defer func() { _ = s.conn.SetReadDeadline(time.Time{}) }()
	value, err := s.reader.Read()
	return value, blame(err)
}

func blame(err error) error {
	if syntax, ok := errors.AsType[datum.SyntaxError](err); ok {
		return protocol.Refused{Code: protocol.BadMessage, Reason: fmt.Sprintf("That cannot be read: %v.", syntax)}
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return protocol.Refused{Code: protocol.BadMessage, Reason: fmt.Sprintf("No whole datum came in %v.", patience)}
	}
	return err
}

// write sends each value on a line of its own, as a world drops the rest of a line.
func (s socket) write(values ...datum.Value) error {
	var text []byte
	for _, value := range values {
		text = append(append(text, datum.Text(value)...), '\n')
	}
	_ = s.conn.SetWriteDeadline(time.Now().Add(patience))
	_, err := s.conn.Write(text)
	return err
}

// hangUp closes the connection in such a way that the world gets all that was written.
// Closing it with input unread would reset it instead, so the input is drained.
func (s socket) hangUp() {
	defer func() { _ = s.conn.Close() }()
	gone := make(chan struct{})
	go func() {
		// A flood is not worth reading to its end.
		if _, err := io.CopyN(io.Discard, s.conn, 16*datum.Largest); err != nil {
			close(gone)
		}
	}()
	lingered := func() bool {
		select {
		case <-gone:
			return false
		case <-time.After(linger):
			return true
		}
	}
	if half, ok := s.conn.(interface{ CloseWrite() error }); lingered() && ok && half.CloseWrite() == nil {
		lingered()
	}
}
