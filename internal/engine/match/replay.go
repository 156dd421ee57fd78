package match

import (
	"errors"
	"fmt"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/anygame"
	"github.com/universe/universe/internal/engine/settings"
)

// Restart returns a recorded match as it was before its first event.
func Restart(g *anygame.Game, header Header) (*Match, error) {
	switch {
	case header.Rules > g.Version:
		return nil, fmt.Errorf("the game was played under version %d of the rules of %s, and this program has version %d; upgrade it",
			header.Rules, g.Name, g.Version)
	case header.Rules < 1:
		return nil, errors.New("the header has no rules version")
	case header.Draft != g.Draft:
		return nil, ErrDraft
	}
	// A setting that is newer than the record takes its default.
	resolved, err := settings.Resolve(g.Settings, header.Settings)
	if err != nil {
		return nil, err
	}
	header.Settings = resolved
	m, err := New(g, header)
	if err == nil && m.header.Draws != header.Draws {
		return nil, diverged("drew %d random numbers at the start, where the record has %d", m.header.Draws, header.Draws)
	}
	return m, err
}

// Replay applies a recorded event, and checks that it turns out as it did before.
func (m *Match) Replay(recorded Event) (Effects, error) {
	event := recorded
	m.replaying = true
	effects, err := m.Apply(&event)
	m.replaying = false
	switch {
	case err != nil:
		return Effects{}, fmt.Errorf("the rules refuse this event: %w", err)
	case event.Draws != recorded.Draws:
		return Effects{}, diverged("drew %d random numbers, where the record has %d", event.Draws, recorded.Draws)
	case !sameResult(event.Result, recorded.Result):
		return Effects{}, diverged("did not end the game as the record does")
	}
	return effects, nil
}

// Replay returns the match at the end of a record.
func Replay(g *anygame.Game, record Record) (*Match, error) {
	m, err := Restart(g, record.Header)
	if err != nil {
		return nil, err
	}
	for i, event := range record.Events {
		if _, err := m.Replay(event); err != nil {
			return nil, fmt.Errorf("event %d: %w", i+1, err)
		}
	}
	return m, nil
}

func diverged(format string, args ...any) error {
	return fmt.Errorf("the replay diverged: the rules "+format, args...)
}

// sameResult ignores the wording, which a release may improve.
func sameResult(a, b *game.Result) bool {
	if a == nil || b == nil {
		return a == b
	}
	return slices.EqualFunc(a.Scores, b.Scores, func(a, b game.Score) bool {
		return a.Seat == b.Seat && a.Score == b.Score && a.Won == b.Won
	})
}
