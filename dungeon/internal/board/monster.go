package board

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// Nobody is the seat hunted by a monster that hunts no hero. Such a monster is called free.
const Nobody game.Seat = -1

// Monster is one monster on the level.
type Monster struct {
	Kind               catalogue.Monster
	At                 terrain.Point
	Health, FullHealth int
	Hunts              game.Seat
	WoundedBy          []game.Seat
	Asleep, WindingUp  bool
	// Rest counts the turns before an archer has reloaded, or a slow monster steps again.
	Rest int
	// Stolen is the loot that a thief is fleeing with.
	Stolen int
	// Stunned and Baited count the turns that the monster will miss. Bait is where that lies.
	Stunned, Baited int
	Bait            terrain.Point
	// Phase is above 0 for a guardian that fights in phases. IsGuard marks those that shield it.
	Phase   catalogue.Phase
	IsGuard bool
}

// Hunt makes the monster hunt a seat. An attack that it had prepared for another hero is cancelled.
func (m *Monster) Hunt(seat game.Seat) {
	if m.Hunts != seat {
		m.Hunts, m.WindingUp, m.Asleep = seat, false, false
	}
}

// IsFreeOr reports whether a monster is free, or already hunts a seat.
func (m *Monster) IsFreeOr(seat game.Seat) bool { return m.Hunts == Nobody || m.Hunts == seat }

// IsBusy reports whether a monster is fighting one of a hero's friends, and will not turn from them.
func (b *Board) IsBusy(m *Monster, h *Hero) bool {
	return b.Teamwork && !m.IsFreeOr(h.Seat) && b.Heroes[m.Hunts].At.Distance(m.At) <= catalogue.NoticeDistance
}

// IsExposed reports whether a monster can neither dodge nor counter a hero's strike.
func (b *Board) IsExposed(m *Monster, h *Hero) bool {
	return m.Stunned > 0 || m.Baited > 0 || b.IsBusy(m, h)
}

// IsShielded reports whether a monster is a guardian that has guards left.
func (l *Level) IsShielded(m *Monster) bool { return m.Phase > 0 && l.Guards() > 0 }

// Intent returns what a player can see of a monster's next action.
func (l *Level) Intent(m *Monster) wire.Intent {
	switch archer := m.Kind == catalogue.Archer; {
	case l.IsShielded(m):
		return wire.Shielded
	case m.Phase > 0:
		return wire.Standing
	case m.Stunned > 0:
		return wire.Stunned
	case m.Baited > 0:
		return wire.Baited
	case m.Asleep:
		return wire.Asleep
	case m.Stolen > 0:
		return wire.Fleeing
	case archer && m.WindingUp:
		return wire.Aiming
	case archer && m.Rest > 0:
		return wire.Reloading
	case m.WindingUp:
		return wire.WindingUp
	}
	return ""
}

// Guardian returns the guardian, once it has risen.
func (l *Level) Guardian() *Monster {
	if l.Cleared { // so most turns need not search
		for _, m := range slices.Backward(l.Monsters) {
			if m.Kind == catalogue.Guardian {
				return m
			}
		}
	}
	return nil
}

// Guards counts the monsters that shield the guardian.
func (l *Level) Guards() int {
	n := 0
	for _, m := range l.Monsters {
		if m.IsGuard {
			n++
		}
	}
	return n
}

// Quarry returns what to strike next in the last fight: the guard nearest to a tile, or else the
// guardian. Before that fight it is nil.
func (l *Level) Quarry(from terrain.Point) *Monster {
	quarry := l.Guardian()
	if quarry == nil {
		return nil
	}
	for _, m := range l.Monsters {
		if m.IsGuard && (!quarry.IsGuard || m.At.Steps(from) < quarry.At.Steps(from)) {
			quarry = m
		}
	}
	return quarry
}

// Summon adds a monster on the free tile nearest to another. It returns nil if there is none.
func (b *Board) Summon(kind catalogue.Monster, near terrain.Point) *Monster {
	at, ok := b.NearestTile(near, b.IsFree)
	if !ok {
		return nil
	}
	return b.Level.AddMonster(kind, at, b.Level.healthOf(kind))
}
