package session

import (
	"bytes"
	"errors"
	"runtime/debug"
	"time"
	"unicode/utf8"

	"github.com/universe/universe/internal/engine/conversation"
	"github.com/universe/universe/internal/network/link"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// DeepestNesting limits the lists and objects within one another in a message.
const DeepestNesting = 100

// read handles the world's messages, one at a time and in order, until the connection ends.
func (s *Session) read() {
	defer s.dropOnPanic()
	for {
		frame, err := s.conn.Read()
		if err != nil && !errors.Is(err, link.ErrTooLarge) {
			return
		}
		switch {
		case s.IsDismissed():
		case bytes.HasPrefix(frame, []byte(`{"type":"move"`)):
			s.receive(frame, err)
		default:
			// Other messages need a deep stack, for JSON and the store. The reader would keep
			// it for good, so they get a goroutine that then ends. That saves a fifth of a
			// connection's memory.
			done := make(chan struct{})
			go func() {
				defer close(done)
				defer s.dropOnPanic()
				s.receive(frame, err)
			}()
			<-done
		}
	}
}

// incoming is a message from the world, or why it is refused.
type incoming struct {
	message protocol.Message
	err     error
	size    int
	// held is the lag that it was given.
	held time.Duration
}

// receive decodes one frame. It counts against the allowance now and not when it arrives, as
// all that a cut has held back arrives at once.
func (s *Session) receive(frame []byte, readErr error) {
	in := incoming{size: len(frame)}
	if in.message = s.decodeDatum(frame); in.message == nil {
		in.message, in.err = decode(frame, readErr)
		if tooFast := s.Allowance.Message(len(frame)); tooFast != nil {
			in.err = tooFast
			time.Sleep(2 * time.Millisecond) // reading slowly holds a flood back in the sender's own socket
		}
	}
	if queue := s.lagged.Load(); queue != nil && queue.IsActive() {
		s.holdIncoming(queue, in)
		return
	}
	s.dispatch(in)
}

// dispatch handles a message, or refuses it.
func (s *Session) dispatch(in incoming) {
	s.tapIncoming(in)
	err := in.err
	if err == nil {
		err = s.handle(in.message)
	}
	if err != nil && !errors.Is(err, link.ErrShuttingDown) { // the closing of the connection will say that
		s.refuse(in.message, err)
	}
}

func (s *Session) handle(message protocol.Message) error {
	switch m := message.(type) {
	case protocol.Identify:
		s.Send(s.config.Identity())
		return nil
	case protocol.Register:
		return s.config.register(s, m)
	case conversation.Datum:
		s.Peer.Proxy.Received(m)
		return nil
	}
	if s.Player() == nil {
		return refusal.New(protocol.Unregistered, `send {"type":"register","protocol":%d,"name":...} first`, protocol.Version)
	}
	if move, ok := message.(protocol.Move); ok {
		return s.move(move)
	}
	return s.config.Handle(s, message)
}

// move passes a move to the world's table, and does not wait for the answer.
func (s *Session) move(m protocol.Move) error {
	place := s.Place()
	switch {
	case m.Move == nil:
		return errors.New(`a move needs a "move"`)
	case m.N != nil && *m.N >= 1<<53: // beyond this, a JavaScript world could not count on
		return errors.New(`"n" must be below 2^53`)
	case place == nil:
		return refusal.New(protocol.NoSeat, "join a table before you move")
	case m.Table != "" && m.Table != place.Table.Name && store.Key(m.Table) != store.Key(place.Table.Name):
		return refusal.New(protocol.NoSeat, "you are now at %s", place.Table.Name)
	}
	s.config.moves.Add(1)
	return place.Move(m)
}

// dropOnPanic makes a mistake of ours cost one connection, not the universe.
func (s *Session) dropOnPanic() {
	if value := recover(); value != nil {
		s.config.Log.Error("dropping a world after a panic", "panic", value, "stack", string(debug.Stack()))
		s.out.close(link.Goodbye)
	}
}

// refuse tells the world why a message changed nothing.
func (s *Session) refuse(message protocol.Message, err error) {
	refused := refusal.From(err, protocol.BadMessage)
	if message != nil {
		refused.Request = message.Type()
	}
	if move, ok := message.(protocol.Move); ok {
		refused.N = move.N
	}
	s.Send(refused)
}

func decode(frame []byte, readErr error) (protocol.Message, error) {
	switch {
	case readErr != nil || len(frame) > link.LargestFromWorld:
		return nil, refusal.New(protocol.OverLimit, "a message can be at most %d KiB", link.LargestFromWorld>>10)
	case !utf8.Valid(frame):
		return nil, errors.New("a message must be UTF-8 text")
	case len(frame) > DeepestNesting && nesting(frame) > DeepestNesting:
		return nil, refusal.New(protocol.OverLimit, "a message can nest at most %d deep", DeepestNesting)
	}
	return protocol.Decode(frame)
}

// nesting returns how deeply a JSON text's lists and objects nest.
func nesting(text []byte) int {
	depth, deepest, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}
