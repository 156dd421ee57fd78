package turn

import (
	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
)

// pressPlates opens the vault if there is a hero on each of its plates.
func (t *turn) pressPlates() {
	l, h := &t.Level, t.hero
	if l.Tiles.At(h.At) != terrain.Plate || l.Tiles.At(l.Hall.Gate) != terrain.Gate {
		return
	}
	h.Halt()
	for _, friend := range t.Heroes {
		if friend.Active() && friend.At != h.At && l.Tiles.At(friend.At) == terrain.Plate {
			t.openVault()
			t.Announce(t.step, "%s and %s open the vault.", t.step.Name(friend.Seat), t.name())
			return
		}
	}
}

// forceGate is the lone hero's way into a vault. The first push only gives a warning.
func (t *turn) forceGate() bool {
	h, gate := t.hero, t.Level.Hall.Gate
	if pushed := (board.Purpose{To: gate}); h.Purpose != pushed {
		h.Purpose = pushed
		t.stop("Two heroes on the plates open this gate. Push again to force it, and wake its sentries.")
		return false
	}
	for _, plate := range t.Level.Hall.Plates {
		t.Summon(catalogue.Skeleton, plate)
	}
	t.openVault()
	t.Announce(t.step, "%s forces the vault, and its sentries wake.", t.name())
	return true
}

func (t *turn) openVault() {
	l := &t.Level
	t.openDoor(l.Hall.Gate)
	t.Look(t.hero)
	l.Known.Set(l.Hall.Gate, terrain.OpenDoor)
	t.flash(wire.Blast, l.Hall.Gate, 1)
}
