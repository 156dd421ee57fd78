package review

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/transfer"
)

// Record is a record that can be read again and again. A review never holds all of it.
type Record struct {
	// Open returns its JSON Lines from the start, spelt as a universe writes them.
	Open func() io.Reader
	// These are known of a user's file: whether the game is over, and what was left out, if anything.
	Over    bool
	Warning string
}

// Read reads a record or a save from a user's file, and keeps it compressed.
func Read(games runner.Library, source io.Reader) (Record, error) {
	var file runner.File
	text, err := transfer.Compress(func(w io.Writer) (err error) {
		file, err = runner.Copy(w, games, source)
		return err
	})
	if err != nil {
		return Record{}, err
	}
	return Record{Open: text.Open, Over: file.End.Result != nil, Warning: file.Warning}, nil
}

// outline is what is known of a record without playing it.
type outline struct {
	Record
	game   *runner.Game
	header match.Header
	// end counts the events, and opening those that seat the first players.
	end, opening int
	// names has each seat's last name. A seat that the rules added has none here.
	names []string
}

// mostSeats is far more than a table gives out. It bounds the names of a false record.
const mostSeats = 1 << 16

func newOutline(ctx context.Context, games runner.Library, record Record) (outline, error) {
	o := outline{Record: record}
	text := bufio.NewReader(record.Open())
	line, err := readLine(text)
	if err == nil {
		o.header, err = match.ParseHeader(line)
	}
	if err == nil {
		o.game, err = games.ForRecord(o.header)
	}
	for err == nil {
		if line, err = readLine(text); errors.Is(err, io.EOF) {
			return o, nil
		} else if err == nil {
			err = errors.Join(o.add(line), ctx.Err())
		}
	}
	return o, err
}

func (o *outline) add(line []byte) error {
	// Parsing is most of the work, and only an event with a name is of interest.
	if o.end++; !bytes.Contains(line, []byte(`"name":`)) {
		return nil
	}
	event, err := match.ParseEvent(line)
	if err != nil {
		return fmt.Errorf("event %d: %w", o.end, err)
	}
	if event.Kind == match.Join && o.opening == o.end-1 {
		o.opening++
	}
	if event.Name != "" && event.Seat >= 0 && event.Seat < mostSeats {
		o.name(event.Seat, event.Name)
	}
	return nil
}

func (o *outline) name(seat game.Seat, name string) {
	for int(seat) >= len(o.names) {
		o.names = append(o.names, "")
	}
	o.names[seat] = name
}

func (o *outline) nameOf(seat game.Seat) string {
	if int(seat) < len(o.names) && o.names[seat] != "" {
		return o.names[seat]
	}
	return fmt.Sprint("seat ", seat)
}

// readLine returns the next line. The last one need not end in a newline.
func readLine(text *bufio.Reader) ([]byte, error) {
	line, err := text.ReadBytes('\n')
	if len(line) > 0 && errors.Is(err, io.EOF) {
		err = nil
	}
	return line, err
}
