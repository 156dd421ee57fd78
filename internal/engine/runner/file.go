package runner

import (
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
func Read(games Library, r io.Reader) (File, error) {
	content, err := io.ReadAll(io.LimitReader(r, match.LargestRecord+1))
	if err != nil {
		return File{}, err
	}
	if len(content) > match.LargestRecord {
		return File{}, fmt.Errorf("a record can be at most %d MiB", match.LargestRecord>>20)
	}
	for _, g := range games.BuiltIn() {
		if !g.HasImporter {
			continue
		}
		if reply, err := g.callOnce(Request{Import: content}); err != nil {
			return File{}, err
		} else if reply.Saved != nil {
			return playSave(g, *reply.Saved)
		}
	}
	// Windows PowerShell redirects output as UTF-16, and Notepad adds a byte-order mark.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return File{}, fmt.Errorf("the file is not text: %w", err)
	}
	return readLines(games, text)
}

func readLines(games Library, text []byte) (File, error) {
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	lines := bytes.Split(bytes.TrimRight(text, " \t\r\n\x00\x1a"), []byte("\n"))
	var file File
	var m *Match
	for i, line := range lines {
		var err error
		switch line = bytes.TrimSpace(line); {
		case len(line) == 0:
		case m == nil:
			if m, err = file.readHeader(games, line); err == nil {
				defer m.Close()
			}
		case i == len(lines)-1 && isCutOff(line):
			file.Warning = fmt.Sprintf("line %d is cut off; the %d events before it were used", i+1, len(file.Events))
		default:
			err = file.readEvent(m, line)
		}
		if err != nil {
			return File{}, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if m == nil {
		return File{}, errors.New("the file is empty")
	}
	return file.endingAt(m)
}

func isCutOff(line []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

func (f *File) readHeader(games Library, line []byte) (m *Match, err error) {
	if f.Header, err = match.ParseHeader(line); err != nil {
		return nil, err
	}
	if f.Game, err = games.ForRecord(f.Header); err != nil {
		return nil, err
	}
	return f.Game.Reopen(f.Header)
}

func (f *File) readEvent(m *Match, line []byte) error {
	event, err := match.ParseEvent(line)
	if err != nil {
		return err
	}
	f.Events = append(f.Events, event)
	_, err = m.Replay(event)
	return err
}

func (f File) endingAt(m *Match) (File, error) {
	view, err := m.View(game.Spectator)
	f.End, f.LastView = m.Status, view
	return f, err
}

// playSave makes a record by playing another program's saved game.
func playSave(g *Game, saved game.Saved[json.RawMessage]) (File, error) {
	header, err := g.NewHeader(saved.Settings)
	if err != nil {
		return File{}, err
	}
	header.Rolls = saved.Rolls
	m, err := g.Open(header)
	if err != nil {
		return File{}, err
	}
	defer m.Close()
	file := File{Record: match.Record{Header: m.Header}, Game: g}
	for i, player := range saved.Players {
		outcome, err := m.Apply(match.Event{Kind: match.Join, Seat: game.Seat(len(m.Seats)), Name: player.Name, Computer: player.Computer})
		if err != nil {
			return File{}, fmt.Errorf("player %d of the save: %w", i+1, err)
		}
		file.Events = append(file.Events, outcome.Event)
	}
	// Saves have no times. Spacing the moves out lets a review play them at a pace.
	const pace = 600 * game.Millisecond
	for i, move := range saved.Moves {
		outcome, err := m.Apply(match.Event{Kind: match.Move, Time: m.Now + pace, Seat: move.Seat, Move: move.Move, Computer: m.Seat(move.Seat).Computer})
		if err != nil {
			return File{}, fmt.Errorf("move %d of the save: %w", i+1, err)
		}
		file.Events = append(file.Events, outcome.Event)
	}
	return file.endingAt(m)
}
