package lobby

import (
	"bytes"

	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/universe/refusal"
	"github.com/universe/universe/internal/universe/session"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/internal/universe/table"
	"github.com/universe/universe/protocol"
)

// Record returns a finished game's record, which anybody may have. An error is a
// [protocol.Refused].
func (l *Lobby) Record(name string) ([]byte, error) {
	saved, err := l.store.Table(name)
	switch {
	case err != nil:
		return nil, refusal.New(protocol.NoTable, "there is no table %.50q", name)
	case saved.Status != protocol.Over:
		return nil, refusal.New(protocol.NotOver, "the game at %s is not over, and its record holds its secrets; the universe's owner can export it", saved.Name())
	}
	record, err := l.store.Record(saved.ID)
	if err != nil {
		return nil, refusal.From(err, protocol.TableBroken)
	}
	return record, nil
}

func (l *Lobby) fetch(s *session.Session, m protocol.Fetch) error {
	if !s.Allowance.Costly.Allow() {
		return refusal.New(protocol.TooFast, "you are fetching records too fast; wait a moment")
	}
	record, err := l.Record(m.Table)
	if err != nil {
		return err
	}
	if len(record) > LargestFetch {
		return refusal.New(protocol.OverLimit, "the record is over %d MiB; get it from the universe's page /records/%s", LargestFetch>>20, m.Table)
	}
	s.Send(protocol.Record{Table: m.Table, Text: string(record)})
	return nil
}

// Import adds a game as a new table, whose seats anybody may claim, and returns its name.
func (t *Teacher) Import(file runner.File) (string, error) {
	var record bytes.Buffer
	if err := file.Write(&record); err != nil {
		return "", err
	}
	saved, done, err := t.directory.reserve(file.Game.Name)
	if err != nil {
		return "", err
	}
	defer done()
	table.DescribeImport(&saved, &file)
	end := bytes.IndexByte(record.Bytes(), '\n') + 1
	change := store.Change{TableID: saved.ID, Table: &saved, Header: record.Bytes()[:end], Events: record.Bytes()[end:]}
	if err := t.journal.Save(change); err != nil {
		return "", err
	}
	t.listing.update(saved)
	return saved.Name(), nil
}
