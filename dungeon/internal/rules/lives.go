package rules

import (
	"cmp"

	"github.com/universe/universe/dungeon/internal/board"
	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/game"
)

const (
	// rescueTime is how long friends have to revive a fallen hero. A hero alone waits for aloneTime.
	rescueTime = 10 * game.Second
	aloneTime  = 2 * game.Second
	// One hero can cost a team at most mostLivesEach. After that, they wait for longWait instead.
	mostLivesEach = 2
	longWait      = 20 * game.Second
)

// allLives counts the team's lives, with those that are spent.
func (t *together) allLives() int {
	usual := t.lives
	if t.mostHeroes > 1 {
		usual += 1 + t.mostHeroes/t.heroesForLife
	}
	return cmp.Or(t.setLives, usual)
}

// costsLife reports whether a hero's return would cost the team a life. In company, nobody can
// spend them all. A friend who is connected counts, even if they are idle.
func (t *together) costsLife(s *State, h *board.Hero) bool {
	hasCompany := s.Count(func(other *board.Hero) bool { return other != h && other.Connected }) > 0
	return !hasCompany || h.LivesSpent < min(mostLivesEach, t.allLives()-1)
}

func (t *together) fall(s *State, step game.Step, h *board.Hero) {
	wait := rescueTime
	switch alone := s.Connected() == 1; {
	case alone && t.livesSpent+1 >= t.allLives():
		t.spendLife(s, step, h)
		return
	case alone:
		wait = aloneTime
	case !t.costsLife(s, h):
		wait = longWait
	}
	h.Returns = step.Now() + wait
	s.Announce(step, "%s was %s.", step.Name(h.Seat), h.Cause)
}

func (t *together) comeBack(s *State, step game.Step, h *board.Hero) {
	if t.costsLife(s, h) {
		t.spendLife(s, step, h)
	}
	if !s.over {
		s.raise(step, h, s.Health)
		h.BeyondHelp = false
		enterHall(s, h)
		step.Tell(h.Seat, "You are back on your feet, in the hall.")
	}
}

func (t *together) spendLife(s *State, step game.Step, h *board.Hero) {
	t.livesSpent++
	h.LivesSpent++
	if left := t.allLives() - t.livesSpent; left > 0 {
		s.Announce(step, "%s returns, which costs a life: %d left.", step.Name(h.Seat), left)
	} else {
		s.finish(step, false, "The last life is spent: "+step.Name(h.Seat)+" was "+h.Cause+s.onLevel()+".")
	}
}

// revive saves the team a life, but nobody can be revived twice in a row.
func (t *together) revive(s *State, step game.Step, h, friend *board.Hero) bool {
	reach, health := 1, (s.Health+3)/4
	if h.Has(catalogue.Medic) {
		reach, health = catalogue.FriendlyReach, s.Health
	}
	if friend.BeyondHelp || friend.At.Distance(h.At) > reach {
		return false
	}
	s.raise(step, friend, health)
	friend.BeyondHelp = true
	return true
}
