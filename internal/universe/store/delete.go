package store

// Delete removes tables and their records for good, and gives their space back to
// the disk. High scores stay. No universe may be using the store.
func (s *Store) Delete(tables []Table) error {
	w := s.writer
	err := w.transaction(func() {
		s.writeHeads(nil)
		for _, t := range tables {
			w.exec(`DELETE FROM tables WHERE id = ?`, t.ID)
			w.exec(`DELETE FROM seats WHERE table_id = ?`, t.ID)
		}
		w.exec(`DELETE FROM events WHERE table_id NOT IN (SELECT id FROM tables)`)
	})
	if err != nil {
		return explainWrite(err)
	}
	s.heads.advance(nil, true, w.lastRow)
	// Without room for this, the freed pages are still used again.
	w.script(`VACUUM`)
	w.err = nil
	return nil
}
