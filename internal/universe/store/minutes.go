package store

import (
	"slices"
	"time"
)

// An event has only its game time, but a report needs its date. Rows of events are numbered in
// the order of their commits. So it is enough to note the first row of each minute in which there
// are any, and a move nearly always writes nothing for it.

// importedMinute marks the rows of an imported record, which were not played here.
const importedMinute = -1

// writeMinute dates the rows of a commit, and returns their minute in Unix seconds.
func (w *writer) writeMinute(firstRow int64, changes []*Change) int64 {
	minute := time.Now().Unix() / 60 * 60
	if slices.ContainsFunc(changes, func(c *Change) bool { return c.Header != nil && c.Table.Imported }) {
		minute = importedMinute
	}
	if minute != w.minute {
		w.exec(`INSERT OR REPLACE INTO minutes VALUES (?, ?)`, firstRow, minute)
	}
	return minute
}
