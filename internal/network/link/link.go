// Package link carries frames between a world and a universe: over a WebSocket, or
// through a pipe within one process. It does not know what the frames mean.
package link

import (
	"context"
	"errors"
	"time"
)

// Conn is one end of a connection. One goroutine may read while another writes, and
// any may close it.
type Conn interface {
	// Read waits for the next frame.
	Read() ([]byte, error)
	// Write sends frames together. It fails if the other end has stopped reading. It
	// keeps none of them, so their memory may be used again.
	Write(frames ...[]byte) error
	// Close ends the connection without waiting. What was written is still delivered.
	Close(why Farewell)
	// RoundTrip is the latest time that a ping took, or zero if there was none. While a ping
	// has had no answer for longer, it is that wait, so it grows when the link goes quiet.
	RoundTrip() time.Duration
}

// Dialer opens a connection to one universe.
type Dialer func(ctx context.Context) (Conn, error)

// Farewell says why a connection is closed. The values are WebSocket close codes.
type Farewell int

// The farewells.
const (
	Goodbye Farewell = 1000
	// ShuttingDown tells a world to wait for the universe to come back.
	ShuttingDown Farewell = 1001
	// Misbehaved is for a world that never registered.
	Misbehaved Farewell = 1008
	// TryLater is for a world that did not read what it was sent, or found no room.
	TryLater Farewell = 1013
)

// Errors that a [Conn] returns.
var (
	ErrClosed       = errors.New("the connection was closed")
	ErrShuttingDown = errors.New("the universe is shutting down")
	ErrTooLarge     = errors.New("the message is too large")
)

// The largest frames, in bytes. A universe answers fetch with a whole record in one.
const (
	LargestFromWorld    = 64 << 10
	LargestFromUniverse = 64 << 20
)

// writeTimeout is how long the other end may leave a write unread.
const writeTimeout = 10 * time.Second
