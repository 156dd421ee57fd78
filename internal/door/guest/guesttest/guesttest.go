// Package guesttest starts a pool for the tests of a door, with a game that shows exactly
// what reaches it.
package guesttest

import (
	"cmp"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/door/guest"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe"
	"github.com/universe/universe/internal/universe/universetest"
)

// Start returns the pool of a universe with two games: echo, which fits an upright
// phone, and broad, which is the same but needs 80 columns.
func Start(t testing.TB, config universe.Config, limits guest.Limits) *guest.Pool {
	t.Helper()
	log := cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.Games = runner.List{echo(t, "echo", true), echo(t, "broad", false)}
	return guest.NewPool(universetest.Start(t, config), limits, log)
}

// AwaitGuests waits until a pool holds a number of guests.
func AwaitGuests(t testing.TB, pool *guest.Pool, want int) {
	t.Helper()
	for timeout := time.After(time.Minute); pool.Guests() != want; {
		select {
		case <-timeout:
			t.Fatalf("there are %d guests, want %d", pool.Guests(), want)
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// The keys that echo does more with than show them.
const (
	// Fatal makes the screen panic.
	Fatal = "!"
	// Endless makes the screen hang until the test ends.
	Endless = "~"
	// Final ends the game.
	Final = "."
)

// Hanging gets a value when the [Endless] key has begun to hang.
var Hanging = make(chan struct{}, 1)

// Specimen is a row that echo draws in red on blue, for a test of the painting.
const Specimen = "──▀▀██教室e\u0301"

// moves are what each seat has sent lately, in order.
type moves = map[game.Seat]string

// echo draws a line like "Ann@0: left e click3,4" for each seat, and its canvas's size.
func echo(t testing.TB, name string, narrow bool) *runner.Game {
	type world = game.World[struct{}, []string]
	return runner.Compiled(game.Game[moves, string, []string, struct{}]{
		Name: name, Title: name,
		Instructions: game.Instructions{Controls: []game.Control{
			{Keys: []game.Key{game.KeyUp, game.KeyLeft, game.KeyDown, game.KeyRight}, Does: "move"},
			{Keys: []game.Key{"e"}, Does: "<i>echo"},
		}},
		Rules: game.Rules[moves, string, []string]{
			Start: func(s *moves, _ game.Step) error { *s = moves{}; return nil },
			Join:  func(_ *moves, step game.Step, _ game.Seat) error { step.Begin(); step.SetRoom(true); return nil },
			Move: func(s *moves, step game.Step, seat game.Seat, move string) error {
				if move == Final {
					step.Finish("The end.")
				}
				all := (*s)[seat] + " " + move
				(*s)[seat] = all[max(len(all)-36, 0):]
				return nil
			},
			View: func(s *moves, table game.Table, _ game.Seat) (lines []string) {
				for seat := range game.Seat(table.Seats()) {
					lines = append(lines, fmt.Sprintf("%s@%d:%s", table.Name(seat), seat, (*s)[seat]))
				}
				return lines
			},
		},
		Screen: game.Screen[struct{}, string, []string]{
			Narrow: narrow,
			Draw: func(w *world, c *game.Canvas) {
				columns, _ := c.Size()
				c.Text(0, 0, Specimen, game.Style{FG: game.RGB(255, 0, 0), BG: game.RGB(0, 0, 255)})
				c.Text(0, 1, fmt.Sprintf("seat %d has %d columns", w.Seat, columns), game.Style{})
				for i, line := range w.View {
					c.Text(0, 2+i, line, game.Style{})
				}
			},
			Key: func(w *world, key game.Key) (string, bool) {
				switch key {
				case Fatal:
					panic("the fatal key")
				case Endless:
					Hanging <- struct{}{}
					<-t.Context().Done()
				}
				if w.Repeat && w.Pictures { // a terminal only guesses
					return string(key) + "+", true
				}
				return string(key), true
			},
			Click: func(w *world, x, y int) (string, bool) {
				if w.LongPress {
					return "long", true
				}
				return fmt.Sprintf("click%d,%d", x, y), true
			},
		},
	})
}
