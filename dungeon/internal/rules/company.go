package rules

import (
	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/game"
)

// Join adds a new hero. The level may grow for them.
func (s *State) Join(step game.Step, seat game.Seat) error {
	// A hero who joins late gets the weapon and armour that the earlier levels offered.
	h := &board.Hero{Seat: seat, Health: s.Health, Gear: catalogue.BestGear(s.Level.Number - 1)}
	s.Heroes = append(s.Heroes, h)
	s.mode.admit(s, step, h)
	s.mode.offerGifts(s, step, h)
	if seat > 0 && !step.IsComputer(seat) {
		step.Announce("%s enters the dungeon.", step.Name(seat))
	}
	step.Tell(seat, "%s", s.Briefing())
	step.Begin()
	step.SetRoom(s.Seated() < s.seats)
	s.Presence(step, seat, true)
	return nil
}

// Presence is called when a player's connection drops or comes back.
func (s *State) Presence(step game.Step, seat game.Seat, present bool) {
	h := s.Heroes[seat]
	h.Connected = present
	if !present {
		s.withdraw(h)
	} else {
		s.markPresent(step, h)
	}
	if present && s.Connected() == 2 {
		for _, h := range s.Heroes { // a hero who was alone does not count as idle
			h.IdleSince = step.Now()
		}
	}
	s.setAlarm(step)
}

// Leave is called when a player gives up their seat. The hero is kept unchanged, so leaving
// and rejoining does not heal them.
func (s *State) Leave(step game.Step, seat game.Seat) {
	s.Heroes[seat].Gone = true
	s.Presence(step, seat, false)
	step.SetRoom(s.Seated() < s.seats)
	step.Announce("%s leaves the dungeon.", step.Name(seat))
}

// Rejoin gives a player their hero back.
func (s *State) Rejoin(step game.Step, seat game.Seat) error {
	s.Heroes[seat].Gone = false
	s.Presence(step, seat, true)
	step.SetRoom(s.Seated() < s.seats)
	return nil
}

// withdraw marks a hero away.
func (s *State) withdraw(h *board.Hero) {
	h.Away = true
	s.Release(h)
}

// markPresent records that a player is here, and brings their hero back if it was away.
func (s *State) markPresent(step game.Step, h *board.Hero) {
	if h.Away && s.Level.HasMonster.Holds(h.At) {
		s.Place(h, h.At, 0)
	} else if h.Away {
		s.Look(h)
	}
	h.Away, h.IdleSince = false, step.Now()
}
