package rules

import (
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// fall deals with a death.
func (s *State) fall(step game.Step, h *hero) {
	h.health = 0
	s.release(h)
	if s.present() > 1 {
		h.score -= catalogue.DeathPenalty
	}
	if s.count((*hero).active) == 0 {
		s.finish(step, false, step.Name(h.seat)+" was "+h.cause+s.onLevel()+".")
		return
	}
	h.returns = step.Now() + s.returnDelay
	step.Announce("%s was %s.", step.Name(h.seat), h.cause)
}

// raise brings a fallen hero back to life, on a safe tile near the given one.
func (s *State) raise(step game.Step, h *hero, near terrain.Point, distance int) {
	h.health, h.returns, h.cause, h.idleSince = s.health, 0, "", step.Now()
	s.place(h, near, distance)
}

// reviveFriends raises whoever has fallen beside the hero.
func (t *turn) reviveFriends() {
	for _, friend := range t.heroes {
		if t.plan.Rooms && friend.fallen() && !friend.away && friend.at.Distance(t.hero.at) <= 1 {
			t.raise(t.step, friend, friend.at, 0)
			friend.score += catalogue.DeathPenalty
			t.flash(wire.Healed, friend.at, 0)
			t.rewardReviving(friend)
			t.step.Tell(friend.seat, "%s revives you, and you get your %d points back.", t.step.Name(t.hero.seat), catalogue.DeathPenalty)
		}
	}
}

const reviveReward = 50

// rewardReviving gives points for reviving a friend, but only once for each friend on each
// level. Otherwise two players could earn points without end by dying on a trap.
func (t *turn) rewardReviving(friend *hero) {
	name := t.step.Name(friend.seat)
	if friend.revivedOn == t.level.number {
		t.say("You revive %s again.", name)
		return
	}
	friend.revivedOn = t.level.number
	t.hero.score += reviveReward
	t.say("You revive %s (+%d).", name, reviveReward)
}
