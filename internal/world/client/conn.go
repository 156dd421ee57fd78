package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

// Conn is one connection to a universe, which carries messages. It does not reconnect.
// One goroutine may receive while another sends.
type Conn struct{ link.Conn }

// Send sends a message. One that is too large is not sent: the error is then a
// [protocol.Refused], as the universe would have answered.
func (c Conn) Send(message protocol.Message) error {
	frame, err := protocol.Encode(message)
	if err != nil {
		return err
	}
	if len(frame) > link.LargestFromWorld {
		reason := fmt.Sprintf("As JSON that takes %d bytes, and a message may have %d.", len(frame), link.LargestFromWorld)
		return protocol.Refused{Code: protocol.OverLimit, Reason: reason, Request: message.Type()}
	}
	return c.Write(frame)
}

// Receive waits for the next message. It skips those of a type that this release does
// not know, so that a newer universe may add some.
func (c Conn) Receive() (protocol.Message, error) {
	for {
		frame, err := c.Read()
		if err != nil {
			return nil, err
		}
		switch message, err := protocol.Decode(frame); {
		case err == nil:
			return message, nil
		case !errors.Is(err, protocol.ErrUnknownType):
			return nil, notAUniverse(string(frame))
		}
	}
}

func notAUniverse(said string) error {
	return fmt.Errorf("what answered is not a universe (it said %.40q); check the port", said)
}

// Ask sends a request and waits for its answer, skipping other messages. If the request
// is refused, the error is the [protocol.Refused]. If the context ends first, Ask closes
// the connection.
func Ask[Answer protocol.Message](ctx context.Context, c Conn, request protocol.Message) (none Answer, err error) {
	defer context.AfterFunc(ctx, func() { c.Close(link.Goodbye) })()
	// A universe that has already hung up may have said why, so read even if writing fails.
	if refusal, ok := errors.AsType[protocol.Refused](c.Send(request)); ok {
		return none, refusal
	}
	for {
		message, err := c.Receive()
		switch m := message.(type) {
		case nil:
			return none, err
		case protocol.Refused:
			if m.Request == "" || m.Request == request.Type() {
				return none, m
			}
		case Answer:
			return m, nil
		}
		// Some other WebSocket servers send back whatever they get.
		if message.Type() == request.Type() {
			return none, notAUniverse(message.Type())
		}
	}
}

// Register connects and registers, once. Unless there is an error, the caller must close
// the connection.
func Register(ctx context.Context, config Config) (Conn, protocol.Welcome, error) {
	conn, err := config.Dial(ctx)
	if err != nil {
		return Conn{}, protocol.Welcome{}, err
	}
	welcome, err := Ask[protocol.Welcome](ctx, Conn{conn}, config.register())
	if err != nil {
		conn.Close(link.Goodbye)
	}
	return Conn{conn}, welcome, err
}

// identifyTimeout is short enough that a person sees the error within five seconds.
const identifyTimeout = 4500 * time.Millisecond

// Identify asks a universe who it is, over a connection of its own. A world then knows
// which token to send, and whether to ask for a password.
func Identify(ctx context.Context, dial link.Dialer) (protocol.Identity, error) {
	ctx, cancel := context.WithTimeout(ctx, identifyTimeout)
	defer cancel()
	conn, err := dial(ctx)
	if err != nil {
		return protocol.Identity{}, err
	}
	defer conn.Close(link.Goodbye)
	identity, err := Ask[protocol.Identity](ctx, Conn{conn}, protocol.Identify{})
	if ctx.Err() != nil {
		err = errNoAnswer
	}
	return identity, err
}
