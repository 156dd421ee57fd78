// Package board is the dungeon's state: a level, and the heroes and monsters on it. It answers
// questions about them, and moves them about. It knows no event and no version of the rules.
package board

import (
	"fmt"

	"github.com/universe/universe/dungeon/internal/generate"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Board is everything in one run.
type Board struct {
	Options
	Level  Level
	Heroes []*Hero // by seat
	// Flashes are the recent effects to show on the map, oldest first.
	Flashes    []Flash
	flashCount int
	// News has the last few lines that were announced.
	News []string

	eye    terrain.Eye    `gametest:"-"`
	Search terrain.Search `gametest:"-"`
}

// Options are the settings that a turn needs to know.
type Options struct {
	Plan           generate.Plan
	Health, Levels int
	Goal           wire.Task
	// Teamwork makes heroes fight side by side: a monster stays busy with the friend whom it
	// hunts, gear is found for everybody, and no monster can be trampled.
	Teamwork bool
}

// Count returns the number of heroes that pass a test.
func (b *Board) Count(is func(*Hero) bool) int {
	n := 0
	for _, h := range b.Heroes {
		if is(h) {
			n++
		}
	}
	return n
}

// Seated counts the heroes whose players have not given up their seats.
func (b *Board) Seated() int { return b.Count(func(h *Hero) bool { return !h.Gone }) }

// Present counts the heroes who are not away.
func (b *Board) Present() int { return b.Count(func(h *Hero) bool { return !h.Away }) }

// Connected counts the heroes whose players are connected, even if they are idle.
func (b *Board) Connected() int { return b.Count(func(h *Hero) bool { return h.Connected }) }

// Announce writes a line in everybody's log, and keeps it for the projector.
func (b *Board) Announce(step game.Step, format string, args ...any) {
	const kept = 4
	line := fmt.Sprintf(format, args...)
	b.News = append(b.News[max(0, len(b.News)+1-kept):], line)
	step.Announce("%s", line)
}

// Flash is an effect on the map, and the time until which views have it.
type Flash struct {
	wire.Flash
	Until game.Time
}

// AddFlash shows an effect on the map.
func (b *Board) AddFlash(now game.Time, effect wire.Effect, at terrain.Point, amount int) {
	const (
		life = 300 * game.Millisecond // long enough to be in at least one view that is sent
		most = 100                    // the limit holds even if moves come very fast
	)
	for len(b.Flashes) >= most || len(b.Flashes) > 0 && b.Flashes[0].Until < now {
		b.Flashes = b.Flashes[1:]
	}
	b.flashCount++
	b.Flashes = append(b.Flashes, Flash{wire.Flash{ID: b.flashCount, Effect: effect, Point: at, Amount: amount}, now + life})
}
