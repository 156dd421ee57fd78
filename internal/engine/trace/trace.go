// Package trace draws a record as a sequence diagram, in Mermaid or in plain text.
//
// A record holds only what the worlds did. The universe's answers are found by playing
// it again. This package knows no particular game, and no file or terminal.
package trace

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
)

// Options say what to draw, and how.
type Options struct {
	// Text asks for plain text in place of Mermaid.
	Text bool
	// Views adds the views that follow each event.
	Views bool
	// From and To are the first and the last event, counting from 1. Zero is no limit.
	From, To int
}

// Draw reads a record, or a save that a game can import, and writes its diagram. The
// warning says what had to be left out, and if the diagram is too long for Mermaid.
func Draw(w io.Writer, games runner.Library, r io.Reader, options Options) (warning string, err error) {
	content, err := io.ReadAll(io.LimitReader(r, match.LargestRecord+1))
	if err != nil {
		return "", err
	}
	file, err := read(games, content)
	if err != nil {
		return "", err
	}
	if err := options.check(len(file.Events)); err != nil {
		return "", err
	}
	d, err := newDiagram(file, options)
	if err != nil {
		return "", err
	}
	out := bufio.NewWriter(w)
	if options.Text {
		d.writeText(out)
	} else if tooLong := d.writeMermaid(out); tooLong != "" {
		file.Warning = strings.TrimPrefix(file.Warning+"; "+tooLong, "; ")
	}
	return file.Warning, out.Flush()
}

func (o Options) check(events int) error {
	switch {
	case o.From < 0 || o.To < 0:
		return errors.New("events are counted from 1")
	case o.To != 0 && o.To < o.From:
		return fmt.Errorf("the range runs backwards, from event %d to event %d", o.From, o.To)
	case o.From > events:
		return fmt.Errorf("there is no event %d: the record has %d", o.From, events)
	}
	return nil
}

// read returns a file with no Game if the record's rules are not to be had, because
// they are in another program or have been edited since.
func read(games runner.Library, content []byte) (runner.File, error) {
	file, replayErr := runner.Read(games, bytes.NewReader(content))
	if replayErr == nil {
		return file, nil
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	lines := bytes.FieldsFunc(bytes.TrimSpace(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 || len(content) > match.LargestRecord {
		return file, replayErr
	}
	header, err := match.ParseHeader(lines[0])
	if _, missing := games.ForRecord(header); err != nil || missing == nil && !errors.Is(replayErr, match.ErrDraft) {
		return file, replayErr
	}
	file.Header = header
	file.Warning = fmt.Sprintf("this program lacks the rules that this game of %.40q was played under, so the universe's mail and views are left out", header.Game)
	for _, line := range lines[1:] {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		event, err := match.ParseEvent(line)
		if err != nil {
			return file, fmt.Errorf("event %d: %w", len(file.Events)+1, err)
		}
		file.Events = append(file.Events, event)
	}
	return file, nil
}
