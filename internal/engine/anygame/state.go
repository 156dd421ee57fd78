package anygame

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/universe/universe/game"
)

// State is a game's state together with its rules. Each method calls the handler of
// the same name in [game.Rules], if there is one. Leave and Timeout must exist: see [Info].
type State interface {
	Start(step game.Step) error
	Join(step game.Step, seat game.Seat) error
	Rejoin(step game.Step, seat game.Seat) error
	Begin(step game.Step)
	Move(step game.Step, seat game.Seat, move json.RawMessage) error
	Presence(step game.Step, seat game.Seat, present bool)
	Leave(step game.Step, seat game.Seat)
	Wake(step game.Step)
	Timeout(step game.Step, seat game.Seat)
	View(table game.Table, seat game.Seat) (json.RawMessage, error)
	// Fingerprint digests the state. See [Fingerprint].
	Fingerprint() uint64
	// Describe returns the state as JSON, with its unexported fields too.
	Describe() json.RawMessage
}

type state[S, M, V any] struct {
	rules *game.Rules[S, M, V]
	value S
}

func (s *state[S, M, V]) Start(step game.Step) error {
	if s.rules.Start == nil {
		return nil
	}
	return s.rules.Start(&s.value, step)
}

func (s *state[S, M, V]) Join(step game.Step, seat game.Seat) error {
	if s.rules.Join == nil {
		return nil
	}
	return s.rules.Join(&s.value, step, seat)
}

func (s *state[S, M, V]) Rejoin(step game.Step, seat game.Seat) error {
	if s.rules.Rejoin == nil {
		return errors.New("a seat that was given up cannot be taken back in this game")
	}
	return s.rules.Rejoin(&s.value, step, seat)
}

func (s *state[S, M, V]) Begin(step game.Step) {
	if s.rules.Begin != nil {
		s.rules.Begin(&s.value, step)
	}
}

func (s *state[S, M, V]) Move(step game.Step, seat game.Seat, raw json.RawMessage) error {
	var move M
	if err := decode(raw, &move); err != nil {
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("%.60s is not a move in this game", raw)
		}
		return err
	}
	return s.rules.Move(&s.value, step, seat, move)
}

// decode is json.Unmarshal for text that is known to be JSON, and need not be checked again.
func decode[M any](raw json.RawMessage, move *M) error {
	if own, ok := any(move).(json.Unmarshaler); ok {
		return own.UnmarshalJSON(raw)
	}
	return json.Unmarshal(raw, move)
}

func (s *state[S, M, V]) Presence(step game.Step, seat game.Seat, present bool) {
	if s.rules.Presence != nil {
		s.rules.Presence(&s.value, step, seat, present)
	}
}

func (s *state[S, M, V]) Leave(step game.Step, seat game.Seat) {
	s.rules.Leave(&s.value, step, seat)
}

func (s *state[S, M, V]) Timeout(step game.Step, seat game.Seat) {
	s.rules.Timeout(&s.value, step, seat)
}

func (s *state[S, M, V]) Wake(step game.Step) {
	if s.rules.Wake != nil {
		s.rules.Wake(&s.value, step)
	}
}

func (s *state[S, M, V]) View(table game.Table, seat game.Seat) (json.RawMessage, error) {
	return json.Marshal(s.rules.View(&s.value, table, seat))
}

func (s *state[S, M, V]) Fingerprint() uint64 { return Fingerprint(&s.value) }

func (s *state[S, M, V]) Describe() json.RawMessage { return describe(&s.value) }
