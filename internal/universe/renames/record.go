package renames

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/match"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/mention"
	"github.com/universe/universe/internal/universe/store"
)

// Record is a finished game's record, and what is needed to find the names in it.
type Record struct {
	Table  int64
	Text   *io.SectionReader
	Owners []store.Seat
	// Settings are those that its game declares.
	Settings []game.Setting
}

// edit replaces one line of a record.
type edit struct {
	start, end int64
	line       []byte
}

// Record returns a record as if its players had always had their current names. Playing it
// again then gives news, views and a result with those names. A record may be too long to hold,
// and is read piece by piece, so only the lines that differ are kept.
func (l *List) Record(r Record) (*io.SectionReader, error) {
	names := l.AtTable(r.Owners)
	if names == nil {
		return r.Text, nil
	}
	key := [2]int64{r.Table, r.Text.Size()}
	edits, known := l.edits.Load(key)
	if !known {
		found, err := l.findEdits(r, names)
		if err != nil {
			return nil, err
		}
		edits, _ = l.edits.LoadOrStore(key, found)
	}
	var parts joined
	var at int64
	for _, e := range edits.([]edit) {
		parts = append(parts, io.NewSectionReader(r.Text, at, e.start-at), io.NewSectionReader(bytes.NewReader(e.line), 0, int64(len(e.line))))
		at = e.end
	}
	parts = append(parts, io.NewSectionReader(r.Text, at, r.Text.Size()-at))
	return io.NewSectionReader(parts, 0, parts.size()), nil
}

func (l *List) findEdits(r Record, names *mention.Replacer) (edits []edit, err error) {
	lines := bufio.NewReader(io.NewSectionReader(r.Text, 0, r.Text.Size()))
	for at := int64(0); ; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return edits, nil
		} else if err != nil {
			return nil, err
		}
		edited := line
		if at == 0 {
			edited = editHeader(line, r.Settings, names)
		} else if bytes.Contains(line, []byte(`"name":`)) || bytes.Contains(line, []byte(`"result":`)) {
			edited = l.editEvent(line, r.Owners, names)
		}
		if !bytes.Equal(edited, line) {
			edits = append(edits, edit{at, at + int64(len(line)), edited})
		}
		at += int64(len(line))
	}
}

// editHeader changes the settings that are free text, as one may name a player.
func editHeader(line []byte, declared []game.Setting, names *mention.Replacer) []byte {
	return []byte(names.JSON(string(line), func(key string) bool {
		setting, ok := settings.Find(declared, key)
		return ok && key != settings.Seed && !settings.IsNumber(setting) && len(setting.Choices) == 0
	}))
}

// editEvent never changes a move, since a player may be called "red" or "roll".
func (l *List) editEvent(line []byte, owners []store.Seat, names *mention.Replacer) []byte {
	event, err := match.ParseEvent(line)
	if err != nil {
		return line // whoever replays it will report the damage
	}
	if i := slices.IndexFunc(owners, func(owner store.Seat) bool { return owner.Seat == event.Seat }); i >= 0 {
		event.Name = l.Name(owners[i].Player, event.Name)
	}
	if result := event.Result; result != nil {
		result.Text = names.Text(result.Text)
		for i, score := range result.Scores {
			result.Scores[i].Name = names.Text(score.Name)
		}
	}
	edited, _ := event.AppendLine(nil) // it was JSON a moment ago
	return edited
}

// joined reads its parts as one text.
type joined []*io.SectionReader

func (j joined) size() (size int64) {
	for _, part := range j {
		size += part.Size()
	}
	return size
}

// ReadAt implements [io.ReaderAt]. The section around it keeps reads within the text.
func (j joined) ReadAt(p []byte, offset int64) (n int, err error) {
	for _, part := range j {
		if offset < part.Size() && n < len(p) {
			read, err := part.ReadAt(p[n:], offset)
			if n += read; err != nil && !errors.Is(err, io.EOF) {
				return n, err
			}
		}
		offset = max(offset-part.Size(), 0)
	}
	return n, nil
}
