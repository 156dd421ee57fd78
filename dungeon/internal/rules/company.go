package rules

import (
	"slices"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/game"
)

// Join adds a new hero. The level grows by a part for them, unless it has reached its limit.
func (s *State) Join(step game.Step, seat game.Seat) error {
	// A hero who joins late gets the weapon and armour that the earlier levels offered.
	h := &hero{seat: seat, health: s.health, gear: catalogue.BestGear(s.level.number - 1)}
	s.heroes = append(s.heroes, h)
	s.place(h, s.makeEntrance(step), 1)
	if seat > 0 && !step.IsComputer(seat) {
		step.Announce("%s enters the dungeon.", step.Name(seat))
	}
	step.Tell(seat, "%s", s.briefing())
	step.Begin()
	step.SetRoom(s.seated() < s.seats)
	s.Presence(step, seat, true)
	return nil
}

// makeEntrance returns where the newest hero starts, and adds a part if it needs one.
func (s *State) makeEntrance(step game.Step) terrain.Point {
	l, seated := &s.level, s.seated()
	switch {
	case l.cleared:
		return l.Stairs
	case s.plan.Fixed && seated > 1:
		open := slices.DeleteFunc(slices.Collect(l.Tiles.Bounds().Points()), func(p terrain.Point) bool { return !l.Tiles.At(p).IsClear() })
		return open[step.Rand().IntN(len(open))]
	case seated > len(l.Starts) && len(l.Starts) < s.mostParts():
		l.stock(s.plan, l.Extend(s.plan, l.number, step.Rand()))
	}
	return l.Starts[min(seated, len(l.Starts))-1]
}

// Presence is called when a player's connection drops or comes back.
func (s *State) Presence(step game.Step, seat game.Seat, present bool) {
	h := s.heroes[seat]
	h.connected = present
	if !present {
		s.withdraw(h)
	} else {
		s.markPresent(step, h)
	}
	if present && s.connected() == 2 {
		for _, h := range s.heroes { // a hero who was alone does not count as idle
			h.idleSince = step.Now()
		}
	}
	s.setAlarm(step)
}

// Leave is called when a player gives up their seat. The hero is kept unchanged, so leaving
// and rejoining does not heal them.
func (s *State) Leave(step game.Step, seat game.Seat) {
	s.heroes[seat].gone = true
	s.Presence(step, seat, false)
	step.SetRoom(s.seated() < s.seats)
	step.Announce("%s leaves the dungeon.", step.Name(seat))
}

// Rejoin gives a player their hero back.
func (s *State) Rejoin(step game.Step, seat game.Seat) error {
	s.heroes[seat].gone = false
	s.Presence(step, seat, true)
	step.SetRoom(s.seated() < s.seats)
	return nil
}

// withdraw marks a hero away.
func (s *State) withdraw(h *hero) {
	h.away = true
	s.release(h)
}

// markPresent records that a player is here, and brings their hero back if it was away.
func (s *State) markPresent(step game.Step, h *hero) {
	if h.away && s.level.hasMonster.Holds(h.at) {
		s.place(h, h.at, 0)
	} else if h.away {
		s.look(h)
	}
	h.away, h.idleSince = false, step.Now()
}

// release frees a hero's monsters and drops their pending action.
func (s *State) release(h *hero) {
	h.pending = nil
	h.halt()
	for _, m := range s.level.monsters {
		if m.hunts == h.seat {
			m.hunt(nobody)
		}
	}
}
