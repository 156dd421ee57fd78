package anygame

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/universe/universe/game"
)

// Screen is a world's local state together with its handlers. Each method calls the
// handler of the same name in [game.Screen], if there is one. A handler's move comes
// back as JSON, or nil if it made none.
//
// Update must come first: the other handlers expect a view.
type Screen interface {
	// Context is for the world to keep up to date, and to read what the handlers change.
	Context() *game.Context
	Update(view json.RawMessage) error
	Draw(c *game.Canvas)
	Describe() string
	Key(key game.Key) json.RawMessage
	Click(x, y int) json.RawMessage
	Tick() json.RawMessage
	Mail(data json.RawMessage) json.RawMessage
	Controls() []game.Control
	MyTurn() bool
}

type screen[L, M, V any] struct {
	handlers *game.Screen[L, M, V]
	controls []game.Control
	world    game.World[L, V]
	// computer tells whose turn it is if the handlers do not. It may be nil. It may change the
	// view that it is given, so it gets a new one, made from raw.
	computer func(view json.RawMessage, seat game.Seat, r *rand.Rand) (json.RawMessage, error)
	raw      json.RawMessage
}

func (s *screen[L, M, V]) Context() *game.Context { return &s.world.Context }

func (s *screen[L, M, V]) Update(raw json.RawMessage) error {
	var view V
	if err := json.Unmarshal(raw, &view); err != nil {
		return fmt.Errorf("read the view: %w", err)
	}
	previous := s.world.View
	s.world.View = view
	if s.computer != nil {
		s.raw = append(s.raw[:0], raw...) // the caller may use its memory again
	}
	if s.handlers.Update != nil {
		s.handlers.Update(&s.world, previous)
	}
	return nil
}

func (s *screen[L, M, V]) Draw(c *game.Canvas) { s.handlers.Draw(&s.world, c) }

func (s *screen[L, M, V]) Describe() string {
	if s.handlers.Describe == nil {
		return ""
	}
	return s.handlers.Describe(&s.world)
}

func (s *screen[L, M, V]) Key(key game.Key) json.RawMessage {
	if s.handlers.Key == nil {
		return nil
	}
	return encodeMove(s.handlers.Key(&s.world, key))
}

func (s *screen[L, M, V]) Click(x, y int) json.RawMessage {
	if s.handlers.Click == nil {
		return nil
	}
	return encodeMove(s.handlers.Click(&s.world, x, y))
}

func (s *screen[L, M, V]) Tick() json.RawMessage {
	if s.handlers.Tick == nil {
		return nil
	}
	return encodeMove(s.handlers.Tick(&s.world))
}

func (s *screen[L, M, V]) Mail(data json.RawMessage) json.RawMessage {
	if s.handlers.Mail == nil {
		return nil
	}
	return encodeMove(s.handlers.Mail(&s.world, data))
}

func (s *screen[L, M, V]) Controls() []game.Control {
	if s.handlers.Controls == nil {
		return s.controls
	}
	return s.handlers.Controls(&s.world)
}

func (s *screen[L, M, V]) MyTurn() bool {
	if s.handlers.MyTurn != nil {
		return s.handlers.MyTurn(&s.world)
	} else if s.computer == nil {
		return false
	}
	defer func() { _ = recover() }() // a computer's mistake must not cost a person their screen
	move, _ := s.computer(s.raw, s.world.Seat, rand.New(rand.NewPCG(0, 0)))
	return move != nil
}

// encodeMove panics on a move that JSON cannot carry, as it is a mistake in the game
// and the world reports a screen's panics.
func encodeMove[M any](move M, ok bool) json.RawMessage {
	if !ok {
		return nil
	}
	raw, err := json.Marshal(move)
	if err != nil {
		panic(fmt.Sprintf("the move cannot be sent as JSON: %v", err))
	}
	return raw
}
