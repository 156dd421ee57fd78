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

// A datum that takes longer than slowRead to read is delayed, by at most longestDelay.
const slowRead, longestDelay = 50 * time.Millisecond, time.Second

// socket is the connection to a Racket world. One goroutine may read while another writes.
type socket struct {
	conn   net.Conn
	reader *datum.Reader
}

func newSocket(conn net.Conn) socket { return socket{conn, datum.NewReader(conn)} }

// read waits as long as it takes for a datum to begin, since worlds never ping.
func (s socket) read() (datum.Value, error) {
	if err := s.reader.Wait(); err != nil {
		return nil, asRefusal(err)
	}
	began := time.Now()
	value, err := s.readWithTimeout()
	// Thousands of long numbers take a while to read. Sleeping for longer than that stops
	// a world that sends only such numbers from using a whole processor.
	if took := time.Since(began); took > slowRead && err == nil {
		time.Sleep(min(4*took, longestDelay))
	}
	return value, err
}

// readWithTimeout reads a datum that must come within the timeout. If the world is at
// fault, the error is a [protocol.Refused].
func (s socket) readWithTimeout() (datum.Value, error) {
	_ = s.conn.SetReadDeadline(time.Now().Add(timeout))
	defer func() { _ = s.conn.SetReadDeadline(time.Time{}) }()
	value, err := s.reader.Read()
	return value, asRefusal(err)
}

func asRefusal(err error) error {
	if syntax, ok := errors.AsType[datum.SyntaxError](err); ok {
		return protocol.Refused{Code: protocol.BadMessage, Reason: fmt.Sprintf("That cannot be read: %v.", syntax)}
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return protocol.Refused{Code: protocol.BadMessage, Reason: fmt.Sprintf("No whole datum came in %v.", timeout)}
	}
	return err
}

// write sends each value on a line of its own, as a world drops the rest of a line.
func (s socket) write(values ...datum.Value) error {
	var text []byte
	for _, value := range values {
		text = append(append(text, datum.Text(value)...), '\n')
	}
	_ = s.conn.SetWriteDeadline(time.Now().Add(timeout))
	_, err := s.conn.Write(text)
	return err
}

// closeGently closes a connection in such a way that the other end gets all that was written.
// Closing it with input unread would reset it instead, so the input is drained.
func closeGently(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	gone := make(chan struct{})
	go func() {
		// Stop reading if the world keeps on sending.
		if _, err := io.CopyN(io.Discard, conn, 16*datum.Largest); err != nil {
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
	if half, ok := conn.(interface{ CloseWrite() error }); lingered() && ok && half.CloseWrite() == nil {
		lingered()
	}
}
