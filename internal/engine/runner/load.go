package runner

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/universe/universe/internal/engine/match"
)

// ErrRecordFails is wrapped by [Game.Load] when a line does not replay.
var ErrRecordFails = errors.New("its record fails")

// Load builds a match from a record that a universe has stored. After each batch of events it
// calls played, whose error ends the work. For a file that somebody brings, see [Read].
func (g *Game) Load(record io.Reader, played func(*Match, []Outcome) error) (*Match, error) {
	lines := bufio.NewReader(record)
	first, err := lines.ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var m *Match
	header, err := match.ParseHeader(first)
	if err == nil {
		m, err = g.Reopen(header)
	}
	if err != nil {
		return nil, failsAtLine(1, err)
	}
	if err := m.replayLines(lines, played); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

func (m *Match) replayLines(lines *bufio.Reader, played func(*Match, []Outcome) error) error {
	batch := make([]match.Event, 0, ReplayBatch)
	for ended := false; !ended; {
		line, err := lines.ReadBytes('\n')
		if ended = errors.Is(err, io.EOF); err != nil && !ended {
			return err
		}
		if len(line) > 0 {
			event, err := match.ParseEvent(line)
			if err != nil {
				return failsAtLine(int(m.Events)+len(batch)+2, err)
			}
			batch = append(batch, event)
		}
		if len(batch) < cap(batch) && !ended {
			continue
		}
		outcomes, err := m.Replay(batch...)
		if err != nil {
			return failsAtLine(int(m.Events)+2, err)
		}
		if err := played(m, outcomes); err != nil {
			return err
		}
		batch = batch[:0]
	}
	return nil
}

func failsAtLine(line int, err error) error {
	return fmt.Errorf("%w at line %d: %w", ErrRecordFails, line, err)
}
