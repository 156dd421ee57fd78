package universe

import (
	"cmp"
	"time"

	"github.com/universe/universe/internal/engine/settings"
)

// rematchGrace is how long a successor keeps seats for the old table's company.
const rematchGrace = time.Minute

// outlook is how a table looks to a newcomer who named none. Unlike its line in the
// lobby it may be ahead of the disk, so it is never shown.
type outlook struct {
	// inPlay is false once the table is over or paused.
	inPlay, room bool
	// seats are those held, present the people in them who are here, and watching the rest.
	seats, present, watching int
	// unpeopled is true until a person sits down.
	unpeopled bool
}

// place returns the oldest public table like a plan that suits a newcomer and is not
// passed over, or else a new one. The caller must release it.
func (u *Universe) place(p *plan, watch bool, passedOver map[*table]bool) (*table, error) {
	terms := settings.Format(p.changed)
	u.mu.Lock()
	defer u.mu.Unlock()
	var oldest *table
	for _, t := range u.tables {
		if t.public && t.game == p.game && t.terms == terms && (oldest == nil || t.id < oldest.id) && !passedOver[t] && t.suitsLocked(watch) {
			oldest = t
		}
	}
	if oldest == nil {
		return u.openLocked("", p)
	}
	oldest.callers++
	return oldest, nil
}

func (t *table) suitsLocked(watch bool) bool {
	o := t.outlook
	// Those on their way count as present, so a class that joins at one moment shares a
	// table. Spectators are company only where no absent person would hold the game up.
	company := o.present > 0 || t.callers > 0 || o.watching > 0 && (watch || o.unpeopled)
	return o.inPlay && company && (watch || o.room && !t.isKeptForRematchLocked())
}

// isKeptForRematchLocked reports whether a newcomer would take the seat of somebody who
// is still looking at the result of the game before.
func (t *table) isKeptForRematchLocked() bool {
	if t.origin == nil || time.Since(t.origin.asked) > rematchGrace {
		return false
	}
	old, size := t.u.tables[t.origin.follows], t.origin.seats()
	return old != nil && size > 0 && t.outlook.seats+old.outlook.present >= size
}

// seats returns the size of a full table, or 0 if the game does not say.
func (p *plan) seats() int { return cmp.Or(p.settings.Int(settings.Players), p.game.Seats) }
