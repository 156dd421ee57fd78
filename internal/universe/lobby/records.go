package lobby

import (
	"bytes"
	"errors"
	"io"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/network/transfer"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/renames"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table/summary"
	"github.com/universe/universe/protocol"
)

// Record opens a finished game's record, which anybody may have. An error is a
// [protocol.Refused].
func (l *Lobby) Record(name string) (*io.SectionReader, error) {
	saved, err := l.store.Table(name)
	switch {
	case err != nil:
		return nil, refusal.New(protocol.NoTable, "there is no table %.50q", name)
	case saved.Status != protocol.Over:
		return nil, refusal.New(protocol.NotOver, "the game at %s is not over, and its record holds its secrets; the universe's owner can export it", saved.Name())
	}
	record, err := l.store.PortableRecord(saved)
	if err == nil {
		record, err = l.withCurrentNames(saved, record)
	}
	if err != nil {
		return nil, refusal.From(err, protocol.TableBroken)
	}
	return record, nil
}

func (l *Lobby) withCurrentNames(saved store.Table, text *io.SectionReader) (*io.SectionReader, error) {
	owners, err := l.store.Seats(saved.ID)
	lost := l.listing.renames()
	if err != nil || lost.AtTable(owners) == nil {
		return text, err
	}
	record := renames.Record{Table: saved.ID, Text: text, Owners: owners}
	if g, missing := l.directory.games.Games().Version(saved.Game, saved.Digest, nil); missing == nil {
		record.Settings = g.Settings
	}
	return lost.Record(record)
}

// fetch sends a record in one message, for worlds that do not download in pieces.
func (l *Lobby) fetch(s *session.Session, m protocol.Fetch) error {
	if !s.Allowance.Costly.Allow() {
		return refusal.New(protocol.TooFast, "you are fetching records too fast; wait a moment")
	}
	record, err := l.Record(m.Table)
	if err != nil {
		return err
	}
	if record.Size() > LargestFetch {
		return refusal.New(protocol.OverLimit, "the record is over %d MiB; get it from the universe's page /records/%s", LargestFetch>>20, m.Table)
	}
	s.Allowance.AwaitDownload(record.Size())
	s.SendRecord(m.Table, record)
	return nil
}

// download sends one piece of a file.
func (l *Lobby) download(s *session.Session, m protocol.Download) error {
	if m.Offset == 0 && !s.Allowance.Costly.Allow() {
		return refusal.New(protocol.TooFast, "you are fetching files too fast; wait a moment")
	}
	file, err := l.file(m.Kind, m.Name)
	if err != nil {
		return err
	}
	piece, err := transfer.Cut(file, m)
	if errors.Is(err, store.ErrDamaged) {
		return refusal.From(err, protocol.TableBroken)
	} else if err == nil {
		s.Allowance.AwaitDownload(uncompressedSize(piece))
		s.Send(piece)
	}
	return err
}

func (l *Lobby) file(kind protocol.FileKind, name string) (*io.SectionReader, error) {
	switch kind {
	case protocol.RecordFile:
		return l.Record(name)
	case protocol.GameFile:
		compressed, err := l.store.GameFile(name)
		if err != nil {
			return nil, refusal.New(protocol.NoGame, "the version %.64q of a packed game cannot be read here: %v", name, err)
		}
		return io.NewSectionReader(bytes.NewReader(compressed), 0, int64(len(compressed))), nil
	}
	return nil, refusal.New(protocol.BadMessage, "there are no files of the kind %.40q", kind)
}

// Import adds a game as a new table, whose seats anybody may claim, and returns its name.
func (t *Orders) Import(file runner.File) (string, error) {
	// The store keeps a packed game's file once, not in each record.
	var games *store.GameChange
	if compressed := file.Header.File; compressed != nil {
		games, file.Header.File = &store.GameChange{File: &store.GameFile{Digest: file.Game.Digest, Compressed: compressed}}, nil
	}
	var record bytes.Buffer
	if err := file.Write(&record); err != nil {
		return "", err
	}
	saved, done, err := t.directory.reserve(file.Game.Name)
	if err != nil {
		return "", err
	}
	defer done()
	summary.DescribeImport(&saved, &file)
	saved.Digest = file.Game.Digest
	end := bytes.IndexByte(record.Bytes(), '\n') + 1
	change := store.Change{TableID: saved.ID, Table: &saved, Header: record.Bytes()[:end], Events: record.Bytes()[end:], Games: games}
	if err := t.journal.Save(change); err != nil {
		return "", err
	}
	t.listing.update(saved)
	return saved.Name(), nil
}
