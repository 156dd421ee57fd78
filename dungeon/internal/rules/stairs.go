package rules

import (
	"fmt"

	"github.com/universe/universe/dungeon/internal/catalogue"
	"github.com/universe/universe/dungeon/internal/terrain"
	"github.com/universe/universe/dungeon/internal/wire"
	"github.com/universe/universe/game"
)

// task is what the team has to do next.
func (s *State) task() wire.Task {
	switch {
	case !s.level.cleared:
		return s.goal
	case s.level.number < s.levels:
		return wire.TakeStairs
	}
	return wire.KillGuardian
}

func (s *State) stairsOpen() bool { return s.task() == wire.TakeStairs }

var orders = map[wire.Task]string{
	wire.Either:       "Kill every monster or collect all the loot",
	wire.KillMonsters: "Kill every monster",
	wire.CollectLoot:  "Collect all the loot",
	wire.Both:         "Kill every monster and collect all the loot",
}

// briefing says what to do next, in a sentence or two.
func (s *State) briefing() string {
	switch task := s.task(); {
	case !s.plan.Rooms:
		return "Kill every monster. Press e to strike all round you; walking onto one hurts."
	case task == wire.TakeStairs:
		return "The stairs are open! Press > to go there."
	case task == wire.KillGuardian:
		return "The guardian has risen! Press > to go to it."
	case s.level.number == s.levels:
		return orders[task] + " to wake the guardian."
	default:
		return orders[task] + " to open the stairs."
	}
}

func (s *State) onLevel() string {
	if !s.plan.Rooms {
		return ""
	}
	return fmt.Sprintf(" on level %d", s.level.number)
}

// advance opens the stairs, starts the descent or ends the game, if this turn caused that.
func (t *turn) advance() {
	l := &t.level
	switch {
	case t.killedGuardian:
		t.payUnclaimed(t.step)
		t.finish(t.step, true, t.step.Name(t.hero.seat)+" slew the guardian"+t.onLevel()+".")
	case t.descends && t.present() == 1:
		t.descend(t.step)
	case t.descends && l.descent == 0:
		l.descent = t.step.Now() + countdown
		t.step.Announce("%s takes the stairs. Everybody follows in %d s.", t.step.Name(t.hero.seat), countdown/game.Second)
	case l.cleared || !l.meets(t.goal):
	case !t.plan.Rooms:
		t.finish(t.step, true, t.step.Name(t.hero.seat)+" killed the last monster.")
	default:
		l.cleared = true
		if l.number == t.levels {
			t.raiseGuardian()
		}
		t.hero.halt()
		t.step.Announce("%s", t.briefing())
	}
}

// raiseGuardian places the guardian. It has more health in a larger team, so that many
// heroes get to strike it.
func (s *State) raiseGuardian() {
	at, _ := s.nearestTile(s.level.Stairs, s.isFree)
	health := catalogue.Guardian.Health(s.level.number)
	s.level.addMonster(catalogue.Guardian, at, health*(s.present()+1)/2)
}

func (t *turn) takeStairs() {
	if t.descends = t.stairsOpen(); t.descends {
		t.hero.halt()
	} else if !t.level.cleared {
		t.say("The stairs are sealed. %s", t.briefing())
	}
}

// descend takes everybody to a new level, with a wing for each hero who is present.
func (s *State) descend(step game.Step) {
	s.payUnclaimed(step)
	s.level = newLevel(s.plan, s.level.number+1, max(1, min(s.present(), s.mostParts())), step.Rand())
	s.flashes = nil
	next := 0
	for _, h := range s.heroes {
		start := s.level.Starts[0]
		if !h.away {
			start = s.level.Starts[next%len(s.level.Starts)]
			next++
		}
		s.release(h)
		if h.fallen() {
			s.raise(step, h, start, 1)
		}
		h.idleSince = step.Now()
		s.place(h, start, 1)
	}
	step.Announce("Level %d. %s", s.level.number, s.briefing())
}

// payUnclaimed gives each hero their share of every chest that the team has found.
func (s *State) payUnclaimed(step game.Step) {
	for _, h := range s.heroes {
		before := h.score
		for _, it := range s.level.items {
			if it.Kind == catalogue.Chest && !h.gone && s.level.known.At(it.At) != terrain.Nothing && s.wants(h, it) {
				h.claim(it)
			}
		}
		if h.score > before {
			step.Tell(h.seat, "Your share of the chests that you did not open: +%d.", h.score-before)
		}
	}
}
