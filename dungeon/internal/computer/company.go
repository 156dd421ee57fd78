package computer

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
)

// isCalm reports whether no monster is near.
func (s situation) isCalm() bool {
	return s.count(func(m *wire.Monster) bool { return m.Distance(s.You.Point) <= catalogue.NoticeDistance }) == 0
}

// keepUp follows the group's leader, who is its first hero on their feet. That is usually a
// person, since computers sit down after people.
func (s situation) keepUp() (wire.Move, bool) {
	const near = 2 // tiles
	i := slices.IndexFunc(s.Heroes, func(h wire.Hero) bool { return h.Wing == s.You.Wing && h.Status == wire.Playing })
	if i < 0 || !s.IsShared() || s.Goal.Task == wire.KillGuardian || !s.isCalm() || s.skipsTactic() {
		return wire.Move{}, false
	}
	leader := s.Heroes[i].Point
	return wire.Move{Key: wire.Travel, To: &leader}, leader.Distance(s.You.Point) > near
}

// pressPlate stands on a plate of the vault, if this hero is the nearest to it and a friend is
// near the other. It waits there until the vault opens, or the friend goes away.
func (s situation) pressPlate() (wire.Move, bool) {
	const near = 12 // tiles
	if s.Vault == nil || s.Goal.Task == wire.KillGuardian || s.Vault.Gate.Distance(s.You.Point) > 2*near || !s.isCalm() {
		return wire.Move{}, false
	}
	free := slices.DeleteFunc(slices.Clone(s.Heroes), func(h wire.Hero) bool {
		return h.Status != wire.Playing || h.Distance(s.Vault.Plates[1]) > near
	})
	if len(free) < len(s.Vault.Plates) {
		return wire.Move{}, false
	}
	for _, plate := range s.Vault.Plates {
		nearest := slices.MinFunc(free, func(a, b wire.Hero) int { return a.Steps(plate) - b.Steps(plate) })
		if nearest.Seat == s.You.Seat && s.You.Point == plate {
			return wire.Move{Key: wire.Strike}, true
		} else if nearest.Seat == s.You.Seat {
			return wire.Move{Key: wire.Travel, To: &plate}, s.Map.At(plate) == terrain.Plate && !s.skipsTactic()
		}
		free = slices.DeleteFunc(free, func(h wire.Hero) bool { return h.Seat == nearest.Seat })
	}
	return wire.Move{}, false
}

// scatter walks to the nearest edge of the known map that no earlier seat is near.
func (s situation) scatter() (wire.Move, bool) {
	const elbowRoom = 10 // tiles
	if s.Goal.Task == wire.KillGuardian || !s.isCalm() || s.You.Seat == 0 {
		return wire.Move{}, false
	}
	isWay := func(p terrain.Point) bool { return s.Map.At(p).IsClear() || s.Map.At(p) == terrain.Door }
	var search terrain.Search
	edge, ok := search.Find(terrain.Around(s.You.Point, 2*elbowRoom), s.You.Point, isWay, func(p terrain.Point) bool {
		return p != s.You.Point && isWay(p) && s.Map.At(p) != terrain.Scorched && // which may hide a trap
			slices.ContainsFunc(terrain.Directions[:], func(d terrain.Point) bool { return s.Map.At(p.Add(d)) == terrain.Nothing }) &&
			!slices.ContainsFunc(s.Heroes, func(h wire.Hero) bool { return h.Seat < s.You.Seat && h.Distance(p) < elbowRoom })
	})
	return wire.Move{Key: wire.Travel, To: &edge}, ok && !s.skipsTactic()
}
