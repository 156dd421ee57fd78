package gametest

import (
	"encoding"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
)

const changedBeforeRefusal = `the rules changed the state and then refused (%s %s: %v).
A refused event is not recorded, so that change would be lost when the game is loaded.
Make every check first, and change the state only after the last "return err".`

const notDeterministic = `the same events gave a different game: %v.
The universe loads a game by playing its events again, so the rules must always do the same. Look for:
  - global randomness: use step.Rand() or step.Roll(), never the functions of math/rand;
  - map order: "for ... range" over a map goes in a new order each time; sort the keys, or use a slice;
  - the real clock (use step.Now()), or a package variable that a handler changes.`

const changedByView = `Rules.View changed the state.
Views are made whenever somebody looks and are not recorded, so View must only read.`

const viewVaries = `Rules.View gave two different views of one state.
Look for global randomness, or for map order: "for ... range" over a map goes in a new order each time.`

const notExported = `the %s has no exported fields in its type %v, so as JSON it is just {}.
It travels between the universe and the world as JSON: start each field's name with a capital letter.`

const computerRefused = `the computer's move %s was refused: %v.
A Computer is asked after every event, and must report false when it has nothing to do.`

func (t *Table[S, M, V]) mustSuitComputer(refusal error, move json.RawMessage) {
	t.t.Helper()
	if refusal != nil {
		t.t.Fatalf(computerRefused, move, refusal)
	}
}

func spectatorHint(seat game.Seat) string {
	if seat != game.Spectator {
		return ""
	}
	return "\nThis was for a spectator, whose seat is game.Spectator, or -1: check for it before using a seat as an index."
}

// replays is how often a record is played again. A loop over a small map often has the
// same order by chance, so one replay would not find that mistake.
const replays = 12

// checkReplay fails the test unless the record leads to the table's state.
func (t *Table[S, M, V]) checkReplay() {
	t.t.Helper()
	want := anygame.Fingerprint(t.state)
	// A long record has many chances to go wrong in one replay.
	for range max(1, replays/(1+len(t.record.Events)/50)) {
		if t.t.Failed() {
			return
		}
		if _, err := match.Replay(t.game, t.record); err != nil {
			t.t.Errorf(notDeterministic, err)
		} else if anygame.Fingerprint(*t.started) != want {
			t.t.Errorf(notDeterministic, "the state at the end differs")
		}
	}
}

// checkExported fails the test if JSON would drop all of some struct within a T.
func checkExported[T any](t testing.TB, what string) {
	t.Helper()
	if hidden := hiddenStruct(reflect.TypeFor[T](), map[reflect.Type]bool{}); hidden != nil {
		t.Fatalf(notExported, what, hidden)
	}
}

func hiddenStruct(t reflect.Type, seen map[reflect.Type]bool) reflect.Type {
	pointer := reflect.PointerTo(t)
	if seen[t] || pointer.Implements(reflect.TypeFor[json.Marshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return hiddenStruct(t.Elem(), seen)
	case reflect.Struct:
		sent := 0
		for field := range t.Fields() {
			if !field.IsExported() && !field.Anonymous || field.Tag.Get("json") == "-" {
				continue
			}
			sent++
			if hidden := hiddenStruct(field.Type, seen); hidden != nil {
				return hidden
			}
		}
		if sent == 0 && t.NumField() > 0 {
			return t
		}
	default:
	}
	return nil
}
