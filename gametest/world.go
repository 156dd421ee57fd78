package gametest

import (
	"encoding/json"
	"runtime/debug"
	"testing"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/settings"
)

// World is a game's screen at one seat of a [Table]. It always has the newest view,
// and its moves are played at once.
type World struct {
	t      testing.TB
	screen anygame.Screen
	// catchUp hands the screen whatever the table has sent since it was last called.
	catchUp func()
	play    func(move json.RawMessage) error
	wait    func(span game.Time)
}

// World opens the game's screen at a seat, or for [game.Spectator].
func (t *Table[S, M, V]) World(seat game.Seat) *World {
	t.t.Helper()
	w := &World{t: t.t, screen: t.game.NewScreen(), wait: t.Wait}
	preferences, err := settings.Resolve(t.game.Preferences, nil)
	t.must(err, "the preferences have a wrong default")
	context := w.screen.Context()
	*context = game.Context{Seat: seat, Theme: game.Dark, Preferences: preferences, Files: map[string][]byte{}}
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
			t.must(w.screen.Update(t.rawView(seat)), "a world could not read this view")
		}
		for ; seenMail < len(t.mail); seenMail++ {
			if mail := t.mail[seenMail]; mail.IsFor(seat) && mail.Data != nil {
				_ = w.play(w.screen.Mail(mail.Data)) // a world only logs a refusal
			}
		}
	}
	defer w.explainPanic()
	w.catchUp()
	return w
}

// Context returns the world's context, for a test to set its theme or preferences.
func (w *World) Context() *game.Context { return w.screen.Context() }

// Press presses keys in turn. It stops at a move that is refused, and returns why.
func (w *World) Press(keys ...game.Key) error {
	w.t.Helper()
	defer w.explainPanic()
	for _, key := range keys {
		w.catchUp()
		if err := w.play(w.screen.Key(key)); err != nil {
			return err
		}
	}
	return nil
}

// Click clicks a cell of the canvas that was last drawn, and returns any refusal.
func (w *World) Click(x, y int) error {
	w.t.Helper()
	defer w.explainPanic()
	w.catchUp()
	return w.play(w.screen.Click(x, y))
}

// Wait is [Table.Wait] with this world ticking.
func (w *World) Wait(span game.Time) {
	w.t.Helper()
	defer w.explainPanic()
	const tick = 50 * game.Millisecond
	w.catchUp()
	for ; span > 0; span -= tick {
		w.wait(min(tick, span))
		w.catchUp()
		_ = w.play(w.screen.Tick()) // a world only logs a refusal
	}
}

// Draw returns the screen as drawn on a canvas of a size. In an 80x24 terminal a game
// gets 80x18.
func (w *World) Draw(width, height int) *game.Canvas {
	w.t.Helper()
	defer w.explainPanic()
	w.catchUp()
	canvas := game.NewCanvas(width, height)
	w.screen.Draw(canvas)
	return canvas
}

func (w *World) controls() []game.Control {
	defer w.explainPanic()
	w.catchUp()
	return w.screen.Controls()
}

// explainPanic fails the test, instead of ending all of them, when the screen panics.
func (w *World) explainPanic() {
	if value := recover(); value != nil {
		w.t.Fatalf("the screen panicked: %v%s\n%s", value, spectatorHint(w.Context().Seat), debug.Stack())
	}
}
