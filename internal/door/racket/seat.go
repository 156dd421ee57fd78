package racket

import (
	"context"
	"errors"
	"fmt"

	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/protocol"
)

// client is the door's connection to the universe on behalf of one world.
type client struct{ link.Conn }

func (c client) send(message protocol.Message) error {
	frame, err := protocol.Encode(message)
	if err != nil {
		return err
	}
	if len(frame) > link.LargestFromWorld {
		reason := fmt.Sprintf("As JSON that takes %d bytes, and a move may have %d.", len(frame), link.LargestFromWorld)
		return protocol.Refused{Code: protocol.OverLimit, Reason: reason}
	}
	return c.Write(frame)
}

func (c client) receive() (protocol.Message, error) {
	for {
		frame, err := c.Read()
		if err != nil {
			return nil, err
		}
		if message, err := protocol.Decode(frame); !errors.Is(err, protocol.ErrUnknownType) {
			return message, err
		}
	}
}

// ask sends a message and waits for an answer of one type. A refusal is the error.
func ask[Answer protocol.Message](ctx context.Context, c client, question protocol.Message) (answer Answer, err error) {
	defer context.AfterFunc(ctx, func() { c.Close(link.Goodbye) })()
	for err = c.send(question); err == nil; {
		var message protocol.Message
		message, err = c.receive()
		switch m := message.(type) {
		case protocol.Refused:
			return answer, m
		case Answer:
			return m, nil
		}
	}
	return answer, err
}

// seat is a place at a table, and the connection that holds it.
type seat struct {
	client
	welcome protocol.Welcome
	joined  protocol.Joined
}

// sit connects to the universe, registers and joins a table.
func sit(ctx context.Context, dial link.Dialer, register protocol.Register, join protocol.Join) (seat, error) {
	conn, err := dial(ctx)
	if err != nil {
		return seat{}, err
	}
	s := seat{client: client{conn}}
	if s.welcome, err = ask[protocol.Welcome](ctx, s.client, register); err == nil {
		s.joined, err = ask[protocol.Joined](ctx, s.client, join)
	}
	if err != nil {
		conn.Close(link.Goodbye)
	}
	return s, err
}

// resignAfresh gives up a seat whose connection is of no more use, because its world
// flooded the universe or read too slowly. Others would wait for that seat for ever.
func (s seat) resignAfresh(dial link.Dialer, password string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	register := protocol.Register{Protocol: protocol.Version, Name: s.welcome.Name, Token: s.welcome.Token, Password: password}
	again, err := sit(ctx, dial, register, protocol.Join{Table: s.joined.Table, Seat: &s.joined.Seat})
	if err != nil {
		return err
	}
	defer again.Close(link.Goodbye)
	_, err = ask[protocol.Left](ctx, again.client, protocol.Leave{Resign: true})
	return err
}
