package gametest

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
)

// This file finds the fields that JSON leaves out of a move or a view.

const notExported = `the %s has no exported fields in its type %v, so as JSON it is just {}.
It travels between the universe and the world as JSON: start each field's name with a capital letter.`

const lostFromMove = `the move's field %s is not exported, so it reaches the rules as zero.
A move travels as JSON: start the field's name with a capital letter. If it is not meant to travel, tag it json:"-".`

const lostFromView = `the %s needs the view's field %s, which is not exported, so it arrives as zero.
A view travels as JSON: start the field's name with a capital letter.`

// hiddenFields are the parts of a type that JSON leaves out.
type hiddenFields struct {
	// names has each unexported field, like "view.turn".
	names []string
	// whole is a struct that loses all its fields, if there is one.
	whole reflect.Type
	seen  map[reflect.Type]bool
}

func hiddenIn[T any]() hiddenFields {
	hidden := hiddenFields{seen: map[reflect.Type]bool{}}
	hidden.search(reflect.TypeFor[T]())
	return hidden
}

func (h hiddenFields) list() string { return strings.Join(h.names, " or ") }

func (h *hiddenFields) search(t reflect.Type) {
	pointer := reflect.PointerTo(t)
	if h.seen[t] || pointer.Implements(reflect.TypeFor[json.Marshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return
	}
	h.seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		h.search(t.Elem())
	case reflect.Struct:
		sent := 0
		for field := range t.Fields() {
			switch {
			case field.Tag.Get("json") == "-" || field.Name == "_":
			case field.IsExported() || field.Anonymous:
				sent++
				h.search(field.Type)
			default:
				h.names = append(h.names, strings.TrimPrefix(t.Name()+"."+field.Name, "."))
			}
		}
		if sent == 0 && t.NumField() > 0 {
			h.whole = t
		}
	default:
	}
}

// checkExported fails the test if JSON would drop all of some struct within a T.
func checkExported[T any](t testing.TB, what string) {
	t.Helper()
	if whole := hiddenIn[T]().whole; whole != nil {
		t.Fatalf(notExported, what, whole)
	}
}

func checkMoveFields[M any](t testing.TB) {
	t.Helper()
	if hidden := hiddenIn[M](); hidden.names != nil {
		t.Fatalf(lostFromMove, hidden.list())
	}
}

// hiddenFieldHint is a sentence to add to the report of a panic.
func hiddenFieldHint[V any]() string {
	if hidden := hiddenIn[V](); hidden.names != nil {
		return fmt.Sprintf("\nIf a screen or a computer read the view's field %s, it got zero: JSON leaves out unexported fields.", hidden.list())
	}
	return ""
}

// hiddenFieldCheck returns a table's checkHidden. A view may keep a secret in an unexported
// field on purpose. So it is a mistake only if the screen or the computer would do something
// else with the view that the rules made than with the one that arrives.
func hiddenFieldCheck[S, M, V, L any](t *Table[S, M, V], g game.Game[S, M, V, L]) func(game.Seat) {
	hidden := hiddenIn[V]()
	return func(seat game.Seat) {
		t.t.Helper()
		if hidden.names == nil || !t.Begun() {
			return
		}
		// The rules' own view may share memory with the state, so it is made from a copy.
		copied, err := match.Replay(t.game, t.record)
		if err != nil {
			return // checkReplay explains that
		}
		made, context := g.Rules.View(*t.started, copied, seat), *t.World(seat).Context()
		compare := func(reader string, use func(view V) string) {
			t.t.Helper()
			try := func(view V) (outcome string) {
				_ = callInTime(t.t, func() { outcome = use(view) }) // a panic is an outcome too
				return outcome
			}
			// The second try shows that a difference is not just chance.
			if arrived := try(t.View(seat)); arrived == try(t.View(seat)) && arrived != try(made) {
				t.t.Fatalf(lostFromView, reader, hidden.list())
			}
		}
		compare("screen", func(view V) string { return useScreen(g, game.World[L, V]{View: view, Context: context}) })
		if g.Computer != nil && seat != game.Spectator {
			compare("computer", func(view V) string { return describeMove(g.Computer(view, seat, rand.New(rand.NewPCG(1, 1)))) })
		}
	}
}

// useScreen draws a new screen and presses its keys, and sums up what it did.
func useScreen[S, M, V, L any](g game.Game[S, M, V, L], w game.World[L, V]) string {
	if g.Screen.Update != nil {
		g.Screen.Update(&w, *new(V))
	}
	canvas := game.NewCanvas(usualWidth, usualHeight)
	g.Screen.Draw(&w, canvas)
	summary := fmt.Sprint(anygame.Fingerprint(canvas))
	for _, control := range g.Instructions.Controls {
		for i := 0; i < len(control.Keys) && g.Screen.Key != nil; i++ {
			summary += describeMove(g.Screen.Key(&w, control.Keys[i]))
		}
	}
	return summary
}

func describeMove[M any](move M, ok bool) string {
	if !ok {
		return "no move"
	}
	return fmt.Sprint(anygame.Fingerprint(&move))
}
