package universe

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/universe/universe/game"
	"github.com/universe/universe/internal/engine/runner"
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/store"
	"github.com/universe/universe/protocol"
)

// Export writes any table's record, finished or not. An unfinished one holds the secret
// seed, so this is for the universe's owner. It needs no running universe.
func Export(s *store.Store, name string, w io.Writer) error {
	saved, err := s.Table(name)
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("there is no table %q in %s", name, s.Dir())
	}
	var record []byte
	if err == nil {
		record, err = s.Record(saved.ID)
	}
	if err == nil {
		_, err = w.Write(record)
	}
	return err
}

// Record returns a finished game's record, which anybody may have. An error is a
// [protocol.Refused].
func (u *Universe) Record(name string) ([]byte, error) {
	saved, err := u.store.Table(name)
	switch {
	case err != nil:
		return nil, refuse(protocol.NoTable, "there is no table %.50q", name)
	case saved.Status != protocol.Over:
		return nil, refuse(protocol.NotOver, "the game at %s is not over, and its record holds its secrets; the universe's owner can export it", saved.Name())
	}
	// Records can be large, so one is read at a time.
	u.reading.Lock()
	defer u.reading.Unlock()
	record, err := u.store.Record(saved.ID)
	if err != nil {
		return nil, refusal(err, protocol.TableBroken)
	}
	return record, nil
}

func (w *world) fetch(m protocol.Fetch) error {
	if !w.allow.chores.Allow() {
		return refuse(protocol.TooFast, "you are fetching records too fast; wait a moment")
	}
	record, err := w.u.Record(m.Table)
	if err != nil {
		return err
	}
	if len(record) > largestFetch {
		return refuse(protocol.OverLimit, "the record is over %d MiB; get it from the universe's page /records/%s", largestFetch>>20, m.Table)
	}
	w.send(protocol.Record{Table: m.Table, Text: string(record)})
	return nil
}

// Import adds a game as a new table, whose seats anybody may claim, and returns its name.
func (u *Universe) Import(file runner.File) (string, error) {
	var record bytes.Buffer
	if err := file.Write(&record); err != nil {
		return "", err
	}
	// The lock is held until the table is stored, so that nobody opens another by its name.
	u.mu.Lock()
	defer u.mu.Unlock()
	saved, err := u.newTableLocked("", file.Game.Name)
	if err != nil {
		return "", err
	}
	describe(&saved, &file.End)
	saved.Imported, saved.Settings = true, settings.Changed(file.Game.Settings, file.Header.Settings)
	saved.Unclaimed = unclaimedSeats(&file.End, func(game.Seat) bool { return false })
	end := bytes.IndexByte(record.Bytes(), '\n') + 1
	change := store.Change{TableID: saved.ID, Table: &saved, Header: record.Bytes()[:end], Events: record.Bytes()[end:]}
	if err := u.journal.save(change); err != nil {
		return "", err
	}
	u.lobby.list(saved)
	return saved.Name(), nil
}
