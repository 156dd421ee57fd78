package rules

import (
	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

const reviveReward = 50

// fall deals with a death.
func (s *State) fall(step game.Step, h *board.Hero) {
	h.Health = 0
	s.Release(h)
	if s.Present() > 1 {
		h.Score -= catalogue.DeathPenalty
	}
	s.mode.fall(s, step, h)
}

// raise brings a fallen hero back to life. The caller then finds them a place.
func (s *State) raise(step game.Step, h *board.Hero, health int) {
	h.Health, h.Returns, h.Cause, h.IdleSince = health, 0, "", step.Now()
}

// reviveFriends raises whoever has fallen near a hero who has just acted.
func (s *State) reviveFriends(step game.Step, h *board.Hero) {
	for _, friend := range s.Heroes {
		if friend.Fallen() && s.mode.revive(s, step, h, friend) {
			s.Place(friend, friend.At, 0)
			friend.Score += catalogue.DeathPenalty
			s.AddFlash(step.Now(), wire.Healed, friend.At, 0)
			s.rewardReviving(step, h, friend)
			step.Tell(friend.Seat, "You get your %d points back.", catalogue.DeathPenalty)
		}
	}
}

// rewardReviving gives points for reviving a friend, but only once for each friend on each
// level. Otherwise two players could earn points without end by dying on a trap.
func (s *State) rewardReviving(step game.Step, h, friend *board.Hero) {
	name := step.Name(friend.Seat)
	if friend.RevivedOn == s.Level.Number {
		step.Tell(h.Seat, "You revive %s again.", name)
		step.Tell(friend.Seat, "%s revives you again.", step.Name(h.Seat))
		return
	}
	friend.RevivedOn = s.Level.Number
	h.Score += reviveReward
	h.Revivals++
	s.Announce(step, "%s revives %s (+%d).", step.Name(h.Seat), name, reviveReward)
}
