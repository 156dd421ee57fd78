package store

import "fmt"

// Delete removes tables and their records for good, and gives their room back to the disk,
// even to one that is full. High scores stay. No universe may be using the store.
func (s *Store) Delete(tables []Table) error {
	reserveIn(s.dir).spend(reserveSize)
	defer reserveIn(s.dir).fill()
	if err := s.deleteRows(tables); err != nil {
		return fmt.Errorf("%w, so not everything was deleted; remove a few megabytes of other files, and try again", explainWrite(err))
	}
	s.shrink()
	return nil
}

// deleteRows removes a table before its events. If the program is killed between the two,
// nothing leads to those events, and the next Delete removes them.
func (s *Store) deleteRows(tables []Table) error {
	w := s.writer
	w.emptyWAL()
	if err := w.transaction(func() { s.writeHeads(nil) }); err != nil {
		return err
	}
	s.heads.advance(nil, true, w.lastRow)
	err := w.inSteps(int64(len(tables)), func(from, to int64) {
		for _, t := range tables[from:to] {
			w.exec(`DELETE FROM tables WHERE id = ?`, t.ID)
			w.exec(`DELETE FROM seats WHERE table_id = ?`, t.ID)
			w.exec(`DELETE FROM facts WHERE name = ?`, string(ChatAt(t.ID)))
			w.exec(`DELETE FROM table_games WHERE table_id = ?`, t.ID)
		}
	})
	if err != nil {
		return err
	}
	return w.inSteps(w.lastRow, func(from, to int64) {
		w.exec(`DELETE FROM events WHERE id > ? AND id <= ? AND table_id NOT IN (SELECT id FROM tables)`, from, to)
	})
}

// shrink makes the file smaller. If it cannot, the free pages are still used again.
func (s *Store) shrink() {
	w := s.writer
	w.script(`PRAGMA auto_vacuum = INCREMENTAL; VACUUM`)
	done := w.err == nil
	w.err = nil
	w.emptyWAL()
	if done {
		return
	}
	// VACUUM needs room for a copy of the database, so on a full disk we work in place. Tables
	// that were played at the same time share pages, which are now partly empty. Moving the
	// short rows away and back packs them into fewer pages. Long rows have pages of their own.
	_ = w.inSteps(w.lastRow, func(from, to int64) {
		w.exec(`UPDATE events SET id = id - ?3 WHERE id > ?1 AND id <= ?2 AND octet_length(lines) < 4000`, from, to, w.lastRow+1)
		w.exec(`UPDATE events SET id = id + ? WHERE id < 0`, w.lastRow+1)
	})
	var free int64
	if s.readers.QueryRow(`PRAGMA freelist_count`).Scan(&free) == nil {
		_ = w.inSteps(free, func(from, to int64) { w.script(fmt.Sprintf(`PRAGMA incremental_vacuum(%d)`, to-from)) })
	}
}

// inSteps does the items of a job in one transaction, or in smaller ones if the disk has
// no room for that.
func (w *writer) inSteps(items int64, step func(from, to int64)) error {
	for done, size := int64(0), items; done < items; {
		err := w.transaction(func() { step(done, min(done+size, items)) })
		w.emptyWAL()
		switch {
		case err == nil:
			done += size
		case size == 1:
			return err
		default:
			size /= 2
		}
	}
	return nil
}

// emptyWAL moves the WAL's pages into the database, if it can, and gives back the WAL's room.
func (w *writer) emptyWAL() {
	w.script(`PRAGMA wal_checkpoint(TRUNCATE)`)
	w.err = nil
}
