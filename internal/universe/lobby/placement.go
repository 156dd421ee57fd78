package lobby

import (
	"github.com/universe/universe/internal/engine/settings"
	"github.com/universe/universe/internal/universe/table"
)

// place returns the oldest public table like a plan that suits a newcomer and has not been
// tried, or else a new one. The caller must release it.
func (d *directory) place(p *plan, watch bool, tried map[*table.Table]bool) (*table.Table, error) {
	terms := settings.Format(p.Changed)
	return d.findOrOpen(p, func() (oldest *table.Table) {
		for _, t := range d.loaded {
			sameGame := t.Game.Name == p.Game.Name && t.Game.Digest == p.Game.Digest
			if t.Public && sameGame && t.Terms == terms && (oldest == nil || t.ID < oldest.ID) && !tried[t] && d.suitsLocked(t, watch) {
				oldest = t
			}
		}
		return oldest
	})
}

func (d *directory) suitsLocked(t *table.Table, watch bool) bool {
	o := t.Occupancy()
	// Those on their way count as present, so a class that joins at one moment shares a
	// table. Spectators are company only where no absent person would hold the game up.
	company := o.Present > 0 || d.callers[t] > 0 || o.Watching > 0 && (watch || o.NoPeople)
	return o.InPlay && company && (watch || o.Room)
}
