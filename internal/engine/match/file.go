package match

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/universe/universe/internal/engine/anygame"
)

// LargestRecord limits a record, in bytes of JSON Lines.
const LargestRecord = 256 << 20

// Write writes a record as JSON Lines: the header, then a line for each event.
func (r Record) Write(w io.Writer) error {
	text, err := r.Header.AppendLine(nil)
	for i := 0; err == nil && i < len(r.Events); i++ {
		text, err = r.Events[i].AppendLine(text)
	}
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

// File is a record that was read and found to replay.
type File struct {
	Record
	Game *anygame.Game
	// End is the match after the last event.
	End *Match
	// Warning says what was left out, if anything.
	Warning string
}

// Read reads a record, or a save that one of the games can import, and replays it.
// An error names the line and the cause.
func Read(games anygame.List, r io.Reader) (File, error) {
	content, err := io.ReadAll(io.LimitReader(r, LargestRecord+1))
	if err != nil {
		return File{}, err
	}
	if len(content) > LargestRecord {
		return File{}, fmt.Errorf("a record can be at most %d MiB", LargestRecord>>20)
	}
	for _, g := range games {
		if g.Importer != nil && g.Importer.Recognises(content) {
			return readSave(g, content)
		}
	}
	// Windows PowerShell redirects output as UTF-16, and Notepad adds a byte-order mark.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return File{}, fmt.Errorf("the file is not text: %w", err)
	}
	return readLines(games, text)
}

func readLines(games anygame.List, text []byte) (File, error) {
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	lines := bytes.Split(bytes.TrimRight(text, " \t\r\n\x00\x1a"), []byte("\n"))
	var file File
	for i, line := range lines {
		var err error
		switch line = bytes.TrimSpace(line); {
		case len(line) == 0:
		case file.End == nil:
			err = file.readHeader(games, line)
		case i == len(lines)-1 && isCutOff(line):
			file.Warning = fmt.Sprintf("line %d is cut off; the %d events before it were used", i+1, len(file.Events))
		default:
			err = file.readEvent(line)
		}
		if err != nil {
			return File{}, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if file.End == nil {
		return File{}, errors.New("the file is empty")
	}
	return file, nil
}

func isCutOff(line []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

func (f *File) readHeader(games anygame.List, line []byte) (err error) {
	if f.Header, err = ParseHeader(line); err != nil {
		return err
	}
	if f.Game, err = games.Find(f.Header.Game); err != nil {
		return err
	}
	f.End, err = Restart(f.Game, f.Header)
	return err
}

func (f *File) readEvent(line []byte) error {
	event, err := ParseEvent(line)
	if err != nil {
		return err
	}
	f.Events = append(f.Events, event)
	_, err = f.End.Replay(event)
	return err
}

// readSave makes a record by playing another program's saved game.
func readSave(g *anygame.Game, content []byte) (file File, err error) {
	defer catch(&err)
	saved, err := g.Importer.Read(content)
	if err != nil {
		return File{}, err
	}
	header, err := NewHeader(g, saved.Settings)
	if err != nil {
		return File{}, err
	}
	header.Rolls = slices.Clone(saved.Rolls)
	m, err := New(g, header)
	if err != nil {
		return File{}, err
	}
	file = File{Record: Record{Header: m.Header()}, Game: g, End: m}
	for i, player := range saved.Players {
		join := m.ComputerJoin(0)
		join.Name, join.Computer = player.Name, player.Computer
		if _, err := m.Apply(&join); err != nil {
			return File{}, fmt.Errorf("player %d of the save: %w", i+1, err)
		}
		file.Events = append(file.Events, join)
	}
	for i, saved := range saved.Moves {
		// Saves have no times. Spacing the moves out lets a review play them at a pace.
		move := Event{Kind: Move, Time: m.now + computerPause, Seat: saved.Seat, Move: saved.Move, Computer: m.IsComputer(saved.Seat)}
		if _, err := m.Apply(&move); err != nil {
			return File{}, fmt.Errorf("move %d of the save: %w", i+1, err)
		}
		file.Events = append(file.Events, move)
	}
	return file, nil
}
