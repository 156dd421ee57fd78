package gametest

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/settings"
)

// The size of a game's canvas in an 80x24 terminal.
const usualWidth, usualHeight = 80, 18

// World is a game's screen at one seat of a [Table]. It always has the newest view,
// and its moves are played at once.
type World struct {
	t      testing.TB
	screen anygame.Screen
	// catchUp hands the screen whatever the table has sent since it was last called.
	catchUp func()
	play    func(move json.RawMessage) error
	wait    func(span game.Time)
	// hints are the likely causes of a panic at this seat.
	hints string
}

// World opens the game's screen at a seat, or for [game.Spectator].
func (t *Table[S, M, V]) World(seat game.Seat) *World {
	t.t.Helper()
	w := &World{t: t.t, screen: t.game.NewScreen(), wait: t.Wait, hints: spectatorHint(seat) + hiddenFieldHint[V]()}
	preferences, err := settings.Resolve(t.game.Preferences, nil)
	t.must(err, "the preferences have a wrong default")
	context := w.screen.Context()
	*context = game.Context{
		Seat: seat, Theme: game.Dark, Preferences: preferences, Files: map[string][]byte{},
		Held: map[game.Key]bool{}, MouseX: -1, MouseY: -1, Width: usualWidth, Height: usualHeight,
	}
	w.play = func(move json.RawMessage) error {
		if move == nil || seat == game.Spectator {
			return nil
		}
		return t.apply(match.Event{Kind: match.Move, Seat: seat, Move: move})
	}
	seenEvents, seenMail := int64(-1), 0
	w.catchUp = func() {
		context.Now, context.Clock, context.Result = t.now, t.now, t.Result()
		if seenEvents != t.match.Events() {
			seenEvents = t.match.Events()
			var err error
			view := t.rawView(seat)
			w.call(func() { err = w.screen.Update(view) })
			t.must(err, "a world could not read this view")
		}
		for ; seenMail < len(t.mail); seenMail++ {
			if mail := t.mail[seenMail]; mail.IsFor(seat) && mail.Data != nil {
				_ = w.input(func() json.RawMessage { return w.screen.Mail(mail.Data) }) // a world only logs a refusal
			}
		}
	}
	w.catchUp()
	return w
}

// Context returns the world's context, for a test to set its theme, its preferences, the
// keys that are held or the mouse's position.
func (w *World) Context() *game.Context { return w.screen.Context() }

// Press presses keys in turn. It stops at a move that is refused, and returns why.
func (w *World) Press(keys ...game.Key) error {
	w.t.Helper()
	for _, key := range keys {
		w.catchUp()
		if err := w.input(func() json.RawMessage { return w.screen.Key(key) }); err != nil {
			return err
		}
	}
	return nil
}

// Click clicks a cell of the canvas that was last drawn, and returns any refusal.
func (w *World) Click(x, y int) error {
	w.t.Helper()
	w.catchUp()
	w.Context().MouseX, w.Context().MouseY = x, y
	return w.input(func() json.RawMessage { return w.screen.Click(x, y) })
}

// Wait is [Table.Wait] with this world ticking.
func (w *World) Wait(span game.Time) {
	w.t.Helper()
	const tick = 50 * game.Millisecond
	w.catchUp()
	for ; span > 0; span -= tick {
		w.wait(min(tick, span))
		w.catchUp()
		_ = w.input(w.screen.Tick) // a world only logs a refusal
	}
}

// Draw returns the screen as drawn on a canvas of a size. In an 80x24 terminal a game
// gets 80x18.
func (w *World) Draw(width, height int) *game.Canvas {
	w.t.Helper()
	w.catchUp()
	canvas := game.NewCanvas(width, height)
	w.Context().Width, w.Context().Height = canvas.Size()
	w.call(func() { w.screen.Draw(canvas) })
	return canvas
}

func (w *World) controls() (controls []game.Control) {
	w.catchUp()
	w.call(func() { controls = w.screen.Controls() })
	return controls
}

// input calls one of the screen's handlers, and plays its move.
func (w *World) input(handler func() json.RawMessage) error {
	w.t.Helper()
	var move json.RawMessage
	w.call(func() { move = handler() })
	return w.play(move)
}

// call fails the test, instead of ending all of them, when the screen panics.
func (w *World) call(handler func()) {
	w.t.Helper()
	if panicked, ok := errors.AsType[*match.Panic](callInTime(w.t, handler)); ok {
		w.t.Fatalf("the screen panicked: %s%s\n%s", panicked.Value, w.hints, panicked.Stack)
	}
}
