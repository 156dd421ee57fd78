package runner

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
)

// File is a record that was read and found to replay.
type File struct {
	match.Record
	Game *Game
	// End is the match after the last event, and LastView what spectators then see.
	End      match.Status
	LastView json.RawMessage
	// Warning says what was left out, if anything.
	Warning string
}

// Read reads a record, or a save that one of the games can import, and replays it.
// An error names the line and the cause.
func Read(games Library, source io.Reader) (File, error) { return (&reader{games: games}).read(source) }

// Copy is [Read] for a record that may be too long to hold. It keeps no events, but writes
// the record out as a universe would spell it.
func Copy(w io.Writer, games Library, source io.Reader) (File, error) {
	return (&reader{games: games, out: w}).read(source)
}

// reader makes a [File].
type reader struct {
	File
	games Library
	// out, if set, takes the lines in place of Events.
	out io.Writer
	// match is nil until the header has been read.
	match *Match
	// cutOff is what is wrong with the last line, if that is only that it ends early.
	cutOff error
}

func (r *reader) read(source io.Reader) (File, error) {
	limited := &io.LimitedReader{R: source, N: match.LargestRecord + 1}
	err := r.readAny(bufio.NewReader(limited), limited)
	if r.match != nil {
		defer r.match.Close()
	}
	switch {
	case limited.N == 0:
		return File{}, fmt.Errorf("a record can be at most %d MiB", match.LargestRecord>>20)
	case err != nil:
		return File{}, err
	case r.match == nil:
		return File{}, errors.New("the file is empty")
	}
	r.End = r.match.Status
	r.LastView, err = r.match.View(game.Spectator)
	return r.File, err
}

func (r *reader) readAny(source *bufio.Reader, limited *io.LimitedReader) error {
	content, err := source.ReadBytes('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if header, err := match.ParseHeader(content); err == nil && header.Seed != "" {
		return r.readLines(io.MultiReader(bytes.NewReader(content), source))
	}
	// It may be another program's save, which an importer needs whole.
	rest, err := io.ReadAll(source)
	if err != nil || limited.N == 0 {
		return err
	}
	content = append(content, rest...)
	for _, g := range r.games.BuiltIn() {
		if !g.HasImporter {
			continue
		}
		if reply, err := g.callOnce(Request{Import: content}); err != nil {
			return err
		} else if reply.Saved != nil {
			return r.playSave(g, *reply.Saved)
		}
	}
	// Windows PowerShell redirects output as UTF-16, and Notepad adds a byte-order mark.
	return r.readLines(transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(transform.Nop)))
}

func (r *reader) readLines(text io.Reader) error {
	for lines, number, ended := bufio.NewReader(text), 0, false; !ended; {
		line, err := lines.ReadBytes('\n')
		if ended = errors.Is(err, io.EOF); err != nil && !ended {
			return err
		}
		// An old Mac ends its lines with a carriage return alone.
		for line := range bytes.SplitSeq(bytes.TrimRight(line, " \t\r\n\x00\x1a"), []byte("\r")) {
			number++
			if err := r.readLine(number, bytes.TrimSpace(line)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) readLine(number int, line []byte) error {
	if len(line) == 0 {
		return nil
	} else if r.cutOff != nil {
		return r.cutOff // it was not the last line after all
	}
	read := r.readEvent
	if r.match == nil {
		read = r.readHeader
	}
	err := read(line)
	if err == nil {
		return nil
	}
	err = fmt.Errorf("line %d: %w", number, err)
	if r.match == nil || !isCutOff(line) {
		return err
	}
	r.cutOff, r.Warning = err, fmt.Sprintf("line %d is cut off; the %d events before it were used", number, r.match.Events)
	return nil
}

func isCutOff(line []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

func (r *reader) readHeader(line []byte) (err error) {
	if r.Header, err = match.ParseHeader(line); err != nil {
		return err
	}
	if r.Game, err = r.games.ForRecord(r.Header); err != nil {
		return err
	}
	if r.match, err = r.Game.Reopen(r.Header); err != nil {
		return err
	}
	return r.write(r.Header.AppendLine)
}

func (r *reader) readEvent(line []byte) error {
	event, err := match.ParseEvent(line)
	if err == nil {
		_, err = r.match.Replay(event)
	}
	if err != nil {
		return err
	}
	return r.keep(event)
}

func (r *reader) keep(event match.Event) error {
	if r.out == nil {
		r.Events = append(r.Events, event)
	}
	return r.write(event.AppendLine)
}

func (r *reader) write(appendLine func([]byte) ([]byte, error)) error {
	if r.out == nil {
		return nil
	}
	line, err := appendLine(nil)
	if err == nil {
		_, err = r.out.Write(line)
	}
	return err
}

// playSave makes a record by playing another program's saved game.
func (r *reader) playSave(g *Game, saved game.Saved[json.RawMessage]) error {
	header, err := g.NewHeader(saved.Settings)
	if err != nil {
		return err
	}
	header.Rolls = saved.Rolls
	m, err := g.Open(header)
	if err != nil {
		return err
	}
	r.Game, r.Header, r.match = g, m.Header, m
	if err := r.write(r.Header.AppendLine); err != nil {
		return err
	}
	for i, player := range saved.Players {
		if err := r.play(match.Event{Kind: match.Join, Seat: game.Seat(len(m.Seats)), Name: player.Name, Computer: player.Computer}); err != nil {
			return fmt.Errorf("player %d of the save: %w", i+1, err)
		}
	}
	// Saves have no times. Spacing the moves out lets a review play them at a pace.
	const pace = 600 * game.Millisecond
	for i, move := range saved.Moves {
		if err := r.play(match.Event{Kind: match.Move, Time: m.Now + pace, Seat: move.Seat, Move: move.Move, Computer: m.Seat(move.Seat).Computer}); err != nil {
			return fmt.Errorf("move %d of the save: %w", i+1, err)
		}
	}
	return nil
}

func (r *reader) play(event match.Event) error {
	outcome, err := r.match.Apply(event)
	if err != nil {
		return err
	}
	return r.keep(outcome.Event)
}
